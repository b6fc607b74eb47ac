// What the host sends. view/text/briefing.py and pictures.py write it.

export type Point = [number, number];

export type Kind = "checkers" | "triad" | "blocks" | "grid" | "diagram";

export interface Seat {
  seat: string;
  title: string;
  colour: string;
  ink: string;
  symbol: string;
  player: string;
  status: string;
  progress: number | null;
  place: number | null;
  free: boolean;
}

interface Common {
  version: string;
  title: string;
  aim: string;
  /** Each rule's title, and what it means. */
  rules: [string, string][];
  seats: Seat[];
  /** The guest's own. */
  name: string;
}

export interface LobbyState extends Common {
  seat: null;
}

/** `P` is the game's picture, `C` what is tapped for a move, and `M` how a move is animated. */
export interface SeatState<P = { kind: Kind }, C = unknown, M = unknown> extends Common {
  visit: string;
  step: number;
  seat: string;
  to_move: string | null;
  over: boolean;
  winners: string[];
  won: boolean;
  /** The seat's place was won by somebody else, before this guest took it. */
  late: boolean;
  /** The seat whose marble stands beside the headline. */
  subject: string;
  headline: string;
  detail: string;
  picture: P;
  choices: (C & { move: string; title: string })[];
  recent: (M & { step: number; seat: string; words: string })[];
  hint: string | null;
  /** Null where the host does not allow it. */
  can_hint: boolean | null;
  can_undo: boolean | null;
  can_reseat: boolean;
  stood_in: boolean;
  /** Null until the game is over. */
  rematch: { asked: boolean; words: string } | null;
  scoreboard: string[];
}

export type State = LobbyState | SeatState;

export interface Board {
  element: Element;
  show(state: SeatState): void;
  /** Play a move on what is shown. `tempo` multiplies its length. */
  animate(motion: SeatState["recent"][number], tempo: number): Promise<void>;
}

export interface Intents {
  play(move: string): void;
  say(text: string): void;
}

/** A place on a board that a screen reader names, about `x` and `y`. With `press`, it is a button. */
export interface Spot {
  key: string;
  label: string;
  x: number;
  y: number;
  width: number;
  height: number;
  press?: () => void;
  chosen?: boolean;
}

export interface CheckersPicture {
  kind: "checkers";
  holes: Record<string, Point>;
  goals: Record<string, string[]>;
  marbles: Record<string, string[]>;
}

export type CheckersState = SeatState<CheckersPicture, { route: string[] }, { route: string[] }>;

export interface Card {
  /** Empty if the card is face down. */
  ranks: number[];
  kind: string;
  name: string;
  modifier: number;
  label: string;
}

export interface TriadPicture {
  kind: "triad";
  rules: string;
  round: number;
  /** Why some of one's cards cannot be played, if that is so. */
  barred: string;
  sides: { seat: string; score: number; hand: (Card | null)[] }[];
  cells: { label: string; element: string; card: Card | null; owner: string | null; covers: string }[];
}

interface Placement {
  card: number;
  cell: number;
}

export type TriadState = SeatState<
  TriadPicture,
  Placement,
  Placement & { flips: { cell: number; source: number; cause: string }[]; after: TriadPicture }
>;

export interface BlocksPicture {
  kind: "blocks";
  size: number[];
  label: string;
}

export interface Cut {
  axis: number;
  /** Of the side that stays. */
  length: number;
}

export type BlocksState = SeatState<BlocksPicture, Cut, Cut & { after: BlocksPicture }>;

/** A row from the top, and a column. */
export type Cell = [number, number];

export interface GridPicture {
  kind: "grid";
  rows: (string | null)[][];
  gravity: boolean;
  winning: Cell[];
}

/** `cells` are tapped in turn: where a new piece goes, or a piece and then where it goes. */
export type GridState = SeatState<GridPicture, { cells: Cell[] }, { cells: Cell[]; after: GridPicture }>;

export type DiagramState = SeatState<{ kind: "diagram"; text: string }>;
