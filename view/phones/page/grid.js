// Games with no board of their own: pieces on a grid, as in tic-tac-toe and plug-ins, or else a diagram.

import { fill, html, marble, redraw, seatNamed, svg, words } from "./elements.js";
import { Spots } from "./taps.js";

/** @import { Cell, DiagramState, GridPicture, GridState, Intents, Seat, SeatState, Spot } from "./types.js" */

const UNIT = 100; // of a cell
const MOVE_MS = 320;
const TILE = { x: -45.5, y: -45.5, width: 91, height: 91, rx: 10 };
const HOLE = { x: -42, y: -42, width: 84, height: 84, rx: 42 };
/** @type {Map<string, string>} */
const MARKS = new Map([
  ["x", "M-22-22 22 22M22-22-22 22"],
  ["o", "M24.5 0A24.5 24.5 0 1 0 24.5.1"],
]);

/** @type {(a: Cell | null | undefined, b: Cell | null | undefined) => boolean} */
const same = (a, b) => String(a ?? "") === String(b ?? "");

export class DiagramBoard {
  #text = html("pre");
  #buttons = html("div", { class: "moves" });
  element = html("div", { class: "diagram" }, this.#text, this.#buttons);
  #intents;

  /** @param {Intents} intents */
  constructor(intents) {
    this.#intents = intents;
  }

  /** @param {DiagramState} state */
  show({ picture, choices, hint }) {
    this.#text.textContent = picture.text;
    offer(this.#buttons, choices, hint, this.#intents);
  }

  async animate() {}
}

/** With gravity, a tap anywhere in a column will do. */
export class GridBoard {
  #art = svg("g", { "aria-hidden": "true" });
  #table = svg("svg", {}, this.#art);
  #spots = new Spots(this.#table);
  #buttons = html("div", { class: "moves" });
  element = html("div", { class: "grid" }, this.#table, this.#buttons);
  #intents;
  #state = /** @type {GridState} */ ({});
  /** @type {Cell | null} */ #picked = null;
  /** By cell, as text. @type {Map<string, SVGElement>} */ #pieces = new Map();

  /** @param {Intents} intents */
  constructor(intents) {
    this.#intents = intents;
    this.#table.append(this.#spots.element);
  }

  /** @param {GridState} state */
  show(state) {
    if (state.visit !== this.#state.visit || !state.choices.length) this.#picked = null;
    this.#state = state;
    this.#draw(state.picture, state.recent.at(-1)?.cells ?? []);
  }

  /**
   * @param {GridState["recent"][number]} motion
   * @param {number} tempo
   */
  async animate({ cells, after }, tempo) {
    this.#draw(after, []);
    const end = cells.at(-1);
    const piece = this.#pieces.get(String(end));
    if (!end || !piece) return;
    const [row, column] = cells.length > 1 ? cells[0] : [-1, end[1]];
    const travel = `translate(${UNIT * (column - end[1])}px, ${UNIT * (row - end[0])}px)`;
    const from = cells.length > 1 || after.gravity ? travel : "scale(0)";
    const timing = { duration: MOVE_MS * tempo, easing: after.gravity ? "ease-in" : "ease-out" };
    if (piece.parentElement) this.#art.append(piece.parentElement);
    await piece.animate([{ transform: from }, { transform: "none" }], timing).finished;
  }

  /**
   * @param {GridPicture} picture
   * @param {Cell[]} latest
   */
  #draw(picture, latest) {
    const { rows, gravity } = picture;
    const [width, height] = [UNIT * rows[0].length, UNIT * rows.length];
    const rim = 6 + 0.02 * Math.max(width, height);
    const corner = -UNIT / 2 - rim;
    this.#table.setAttribute("viewBox", `${corner} ${corner} ${width + 2 * rim} ${height + 2 * rim}`);
    this.#table.classList.toggle("falling", gravity);
    this.#pieces.clear();
    const cells = rows.flatMap((seats, row) =>
      seats.map((_seat, column) => /** @type {Cell} */ ([row, column])),
    );
    this.#art.replaceChildren(...cells.map((cell) => this.#drawCell(picture, cell, latest)));
    this.#spots.show(cells.map((cell) => this.#spot(picture, cell)));
    this.#offer(this.#state.choices.filter(({ cells }) => !cells.length));
  }

  /**
   * @param {GridPicture} picture
   * @param {Cell} cell
   * @param {Cell[]} latest
   */
  #drawCell({ rows, gravity, winning }, cell, latest) {
    const { choices, hint, seats } = this.#state;
    const [row, column] = cell;
    const outline = gravity ? HOLE : TILE;
    const shape = svg(
      "g",
      { transform: `translate(${UNIT * column} ${UNIT * row})` },
      svg("rect", { ...outline, class: "tile" }),
    );
    const advised = this.#picked ? [this.#picked] : (choices.find(({ move }) => move === hint)?.cells ?? []);
    const [ring] = Object.entries({ winning, advised, last: winning.length ? [] : latest })
      .filter(([_look, cells]) => cells.some((each) => same(each, cell)))
      .map(([look]) => svg("rect", { ...outline, class: `ring ${look}` }));
    const owner = rows[row][column] && seatNamed(seats, rows[row][column]);
    if (ring) shape.append(ring);
    if (owner) this.#pieces.set(String(cell), shape.appendChild(drawPiece(owner, gravity)));
    if (this.#endingAt(cell).length) shape.append(svg("circle", { r: 7, class: "dot" }));
    return shape;
  }

  /**
   * @param {GridPicture} picture
   * @param {Cell} cell
   * @returns {Spot}
   */
  #spot({ rows }, cell) {
    const [row, column] = cell;
    const [place, owner] = [fill(words.cell, { row: row + 1, column: column + 1 }), rows[row][column]];
    return {
      key: String(cell),
      label: owner ? `${place}: ${seatNamed(this.#state.seats, owner).title}` : place,
      x: UNIT * column,
      y: UNIT * row,
      width: UNIT,
      height: UNIT,
      press: () => this.#tap(cell),
      chosen: same(cell, this.#picked) || undefined,
    };
  }

  /** @param {Cell} tapped */
  #tap(tapped) {
    const { choices, picture } = this.#state;
    if (!choices.length) return;
    const landing = choices.find(({ cells }) => cells.length === 1 && cells[0][1] === tapped[1])?.cells[0];
    const cell = (picture.gravity && landing) || tapped;
    const open = this.#endingAt(cell);
    if (open.length === 1) return this.#intents.play(open[0].move);
    if (open.length > 1) {
      this.#offer(open);
      return this.#intents.say(words.which_move);
    }
    const isMovable = choices.some(({ cells }) => cells.length > 1 && same(cells[0], cell));
    this.#picked = isMovable && !same(cell, this.#picked) ? cell : null;
    if (isMovable) this.#intents.say(this.#picked ? words.where_to : "");
    else this.#intents.say(whyNot(picture, cell));
    this.show(this.#state);
  }

  /** @param {Cell} cell */
  #endingAt(cell) {
    return this.#state.choices.filter(
      ({ cells }) => same(cells.at(-1), cell) && same(cells.at(-2), this.#picked),
    );
  }

  /** @param {GridState["choices"]} choices */
  #offer(choices) {
    offer(this.#buttons, choices, this.#state.hint, this.#intents);
  }
}

/**
 * A button for each move that cannot be tapped on a board.
 * @param {Element} row
 * @param {SeatState["choices"]} choices
 * @param {string | null} hint
 * @param {Intents} intents
 */
function offer(row, choices, hint, intents) {
  redraw(row, [choices, hint], () =>
    choices.map(({ move, title }) => {
      const button = html("button", { type: "button", class: move === hint ? "primary" : "" }, title);
      button.addEventListener("click", () => intents.play(move));
      return button;
    }),
  );
}

/**
 * @param {GridPicture} picture
 * @param {Cell} cell
 */
function whyNot({ rows, gravity }, [row, column]) {
  if (gravity && rows[0][column]) return words.column_full;
  return rows[row][column] ? words.cell_taken : words.not_there;
}

/**
 * A marble; or, for a seat called x or o, that mark.
 * @param {Seat} seat
 * @param {boolean} gravity
 */
function drawPiece(seat, gravity) {
  const mark = !gravity && MARKS.get(seat.seat);
  return mark
    ? svg("path", { d: mark, class: "mark", stroke: seat.colour })
    : marble(seat, gravity ? 39 : 37);
}
