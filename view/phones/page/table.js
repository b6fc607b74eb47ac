// A seat at the table: the banner, the board, the other seats, and the buttons that the host allows.

import { BlocksBoard } from "./blocks.js";
import { CheckersBoard } from "./checkers.js";
import { byId, html, marbleIcon, redraw, seatNamed, words } from "./elements.js";
import { DiagramBoard, GridBoard } from "./grid.js";
import { announce, callToMove, celebrate, REDUCED_MOTION, wakeSpeaker } from "./signals.js";
import { TriadBoard } from "./triad.js";

/** @import { Link } from "./link.js" */
/** @import { Board, Intents, Kind, Seat, SeatState } from "./types.js" */

/** @type {Record<Kind, new (intents: Intents) => Board>} */
const BOARDS = {
  checkers: CheckersBoard,
  triad: TriadBoard,
  blocks: BlocksBoard,
  grid: GridBoard,
  diagram: DiagramBoard,
};
const CATCHING_UP = 0.55; // the tempo while more moves wait
const LETTERS_UNDER_HEADLINE = 70; // more, and they take the headline's place

export class Table {
  #link;
  /** @type {Board | null} */ #board = null;
  /** @type {SeatState | null} */ #shown = null;
  /** @type {SeatState | null} */ #latest = null;
  #drawing = false;
  #sending = ""; // the request under way, so that a double tap sends one
  #complaint = ""; // about the position shown

  /** @param {Link} link */
  constructor(link) {
    this.#link = link;
    byId("undo").addEventListener("click", () => this.#send("undo", this.#place()));
    for (const action of ["hint", "leave", "return", "rematch"])
      byId(action).addEventListener("click", () => this.#send(action));
  }

  /** @param {SeatState} state */
  async receive(state) {
    this.#latest = state;
    if (this.#drawing) return;
    this.#drawing = true;
    try {
      while (this.#latest !== this.#shown) await this.#advanceTo(this.#latest);
    } finally {
      this.#drawing = false;
    }
  }

  /** @param {SeatState} state */
  async #advanceTo(state) {
    const before = this.#shown;
    const isNew = before?.title !== state.title || before.seat !== state.seat;
    if (!before) wakeSpeaker();
    if (!this.#board || isNew) {
      this.#board = new BOARDS[state.picture.kind]({
        play: (move) => this.#send("move", { move, ...this.#place() }),
        say: (text) => {
          this.#say(text);
          announce(text);
        },
      });
      byId("board").replaceChildren(this.#board.element);
    } else if (!document.hidden && !REDUCED_MOTION.matches) {
      await this.#animate(this.#board, before, state);
    }
    if (before?.visit !== state.visit || before.detail !== state.detail) this.#complaint = "";
    this.#shown = state;
    this.#board.show(state);
    this.#showBanner(state);
    this.#showTools(state);
    showStanding(state);
    announceChanges(isNew ? null : before, state);
    if (state.choices.length > 0 && (isNew || before.visit !== state.visit || !before.choices.length))
      callToMove();
    if (state.won && before && !before.won) celebrate(state.seats);
  }

  /**
   * The moves between two states, if the later one tells them all.
   * @param {Board} board
   * @param {SeatState} before
   * @param {SeatState} state
   */
  async #animate(board, before, state) {
    const moves = state.recent.filter((move) => move.step >= before.step);
    if (moves[0]?.step !== before.step) return;
    board.show({ ...before, choices: [], hint: null });
    byId("banner").classList.remove("turn");
    for (const move of moves) {
      byId("news").textContent = move.words;
      await board.animate(move, move === moves.at(-1) && state === this.#latest ? 1 : CATCHING_UP);
    }
  }

  /** @param {SeatState} state */
  #showBanner(state) {
    byId("mover").replaceChildren(marbleIcon(seatNamed(state.seats, state.subject)));
    byId("game").textContent = state.title;
    byId("headline").textContent = state.headline;
    byId("news").textContent = state.recent.at(-1)?.words ?? state.aim;
    byId("banner").classList.toggle("turn", state.choices.length > 0);
    byId("table").classList.toggle("over", state.over);
    byId("table").dataset.step = String(state.step);
    document.title = `${state.headline} – Plyground`;
    this.#say(this.#complaint);
  }

  /** @param {SeatState} state */
  #showTools(state) {
    for (const [id, can] of Object.entries({ hint: state.can_hint, undo: state.can_undo })) {
      byId(id).hidden = can === null || state.over || state.stood_in;
      byId(id).toggleAttribute("disabled", !can);
    }
    byId("return").hidden = !state.stood_in;
    byId("return").classList.toggle("primary", !state.over);
    byId("rematch").hidden = !state.rematch || state.stood_in;
    byId("rematch").toggleAttribute("disabled", !!state.rematch?.asked);
    byId("mend").textContent = state.name ? words.mend : words.give_name;
    byId("leave").hidden = state.stood_in || state.over;
  }

  /**
   * Under the headline. With no text, the host's words come back.
   * @param {string} text
   */
  #say(text) {
    const state = this.#shown;
    const detail = text || (state ? detailOf(state) : "");
    byId("detail").textContent = detail;
    byId("banner").classList.toggle("wordy", !state?.over && detail.length > LETTERS_UNDER_HEADLINE);
  }

  /** Names the position that was tapped, so that the host can refuse a tap that comes late or twice. */
  #place() {
    return { step: this.#shown?.step, visit: this.#shown?.visit };
  }

  /**
   * @param {string} action
   * @param {object} [wish]
   */
  async #send(action, wish) {
    const key = JSON.stringify([action, wish]);
    if (this.#sending === key) return;
    this.#sending = key;
    this.#complaint = "";
    const visit = this.#shown?.visit;
    try {
      await this.#link.send(action, wish);
    } catch (error) {
      if (this.#shown?.visit === visit) this.#complaint = /** @type {Error} */ (error).message;
      this.#say(this.#complaint);
      announce(this.#complaint);
    }
    this.#sending = "";
  }
}

/** @param {SeatState} state */
function detailOf(state) {
  return state.rematch?.words || (state.stood_in && !state.over ? words.stood_in : state.detail);
}

/**
 * Each new move, and then the banner, unless all it says is that somebody else is to move.
 * @param {SeatState | null} before
 * @param {SeatState} state
 */
function announceChanges(before, state) {
  const moves = before ? state.recent.filter(({ step }) => step >= before.step) : state.recent.slice(-1);
  const isCalled = state.choices.length > 0 && before?.visit !== state.visit;
  const isNews =
    state.headline !== before?.headline && (!before || state.over || state.subject === state.seat);
  announce(
    !!before && state.step < before.step && words.set_back,
    ...moves.map((move) => move.words),
    (isCalled || isNews) && state.headline,
    (!before || detailOf(before) !== detailOf(state)) && detailOf(state),
  );
}

/** @param {SeatState} state */
function showStanding(state) {
  const seats = state.over ? [...state.seats].sort((a, b) => (a.place ?? 9) - (b.place ?? 9)) : state.seats;
  byId("seats").replaceChildren(...seats.map((seat) => seatChip(seat, state)));
  redraw(byId("scoreboard"), state.scoreboard, () => state.scoreboard.map((line) => html("li", {}, line)));
}

/**
 * @param {Seat} seat
 * @param {SeatState} state
 */
function seatChip(seat, state) {
  const bar = html("span", { class: "bar" });
  bar.style.setProperty("--share", `${100 * (seat.progress ?? 0)}%`);
  bar.style.setProperty("--colour", seat.colour);
  return html(
    "li",
    {
      "aria-current": String(seat.seat === state.to_move),
      class: state.winners.includes(seat.seat) ? "won" : "",
    },
    marbleIcon(seat),
    html("b", {}, seat.seat === state.seat && !state.late ? words.you : seat.title),
    html("small", {}, seat.status),
    seat.progress !== null && bar,
  );
}
