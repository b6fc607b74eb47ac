// What the host sends. model/phones/briefing.py and pictures.py write it.

export type Point = [number, number];

export type Kind = "checkers" | "triad" | "grid" | "diagram";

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

export interface LobbyState {
  version: string;
  seat: null;
  title: string;
  name: string;
  seats: Seat[];
}

/** `P` is the game's picture, `C` what is tapped for a move, and `M` how a move is animated. */
export interface SeatState<P = { kind: Kind }, C = unknown, M = unknown> {
  version: string;
  visit: string;
  step: number;
  seat: string;
  to_move: string | null;
  over: boolean;
  winners: string[];
  title: string;
  /** The seat whose marble stands beside the headline. */
  subject: string;
  headline: string;
  detail: string;
  seats: Seat[];
  picture: P;
  choices: (C & { move: string })[];
  recent: (M & { step: number; seat: string })[];
  hint: string | null;
  /** Null where the host does not allow it. */
  can_hint: boolean | null;
  can_undo: boolean | null;
  stood_in: boolean;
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
  sides: { seat: string; score: number; hand: (Card | null)[] }[];
  cells: { label: string; element: string; card: Card | null; owner: string | null }[];
}

interface Placement {
  card: number;
  cell: number;
  title: string;
}

export type TriadState = SeatState<
  TriadPicture,
  Placement,
  Placement & { flips: { cell: number; rule: string }[]; after: TriadPicture }
>;

/** A row from the top, and a column. */
export type Cell = [number, number];

export interface GridPicture {
  kind: "grid";
  rows: (string | null)[][];
  gravity: boolean;
  winning: Cell[];
}

/** `cells` are tapped in turn: where a new piece goes, or a piece and then where it goes. */
export type GridState = SeatState<
  GridPicture,
  { title: string; cells: Cell[] },
  { cells: Cell[]; after: GridPicture }
>;

export type DiagramState = SeatState<{ kind: "diagram"; text: string }, { title: string }>;
