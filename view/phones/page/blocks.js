// The block, with x running down to the right, y down to the left, and z up.
// The first tap on a line or a length shows the piece that would fall, and a second makes the cut.

import { fill, html, redraw, seatNamed, svg, words } from "./elements.js";
import { Spots } from "./taps.js";

/** @import { BlocksPicture, BlocksState, Cut, Intents, Point } from "./types.js" */
/** @typedef {Cut & { at: number }} Slice A cut, and where it is drawn: either end of the block may fall. */

const AXES = "xyz";
const ACROSS = Math.sqrt(3) / 2;
const [WIDTH, HEIGHT] = [352, 300];
const LARGEST_CUBE = 56;
const THINNEST = 1 / 14; // of the longest side; a thinner block is drawn out of scale
const CLOSEST_LINES = 5; // closer than this, a side's lines are left out
const REACH = 18; // of a tap
const SHADES = ["#0005", "#0002", "#fff3"]; // by the axis that a face looks along
const FALL_MS = 450;

/** @type {(place: number[], axis: number, value: number) => number[]} */
const withValue = (place, axis, value) => place.map((old, index) => (index === axis ? value : old));
/** @type {(a: Cut | null | undefined, b: Cut) => boolean} */
const same = (a, b) => a?.axis === b.axis && a.length === b.length;

export class BlocksBoard {
  #art = svg("g", { "aria-hidden": "true" });
  #table = svg("svg", { viewBox: `${-WIDTH / 2} ${-HEIGHT / 2} ${WIDTH} ${HEIGHT}` }, this.#art);
  #spots = new Spots(this.#table, (point) => this.#tap(point));
  #rows = html("div");
  element = html("div", { class: "blocks" }, this.#table, this.#rows);
  #intents;
  #state = /** @type {BlocksState} */ ({});
  #size = [1, 1, 1];
  /** By axis, the length of a cube's edge as drawn. */ #units = [1, 1, 1];
  /** @type {Slice | null} */ #chosen = null;

  /** @param {Intents} intents */
  constructor(intents) {
    this.#intents = intents;
    this.#table.append(this.#spots.element);
  }

  /** @param {BlocksState} state */
  show(state) {
    const hint = state.choices.find(({ move }) => move === state.hint);
    if (state.visit !== this.#state.visit || !state.choices.length) this.#chosen = null;
    if (hint && state.hint !== this.#state.hint) this.#chosen = { ...hint, at: hint.length };
    this.#state = state;
    this.#fit(state.picture);
    this.#draw(this.#chosen, state.to_move ?? state.subject);
    redraw(this.#rows, state.choices, () => [0, 1, 2].flatMap((axis) => this.#row(axis)));
    for (const [index, button] of this.#rows.querySelectorAll("button").entries()) {
      button.classList.toggle("primary", same(this.#chosen, state.choices[index]));
    }
  }

  /**
   * @param {BlocksState["recent"][number]} motion
   * @param {number} tempo
   */
  async animate({ axis, length, seat, after }, tempo) {
    this.#draw({ axis, length, at: length }, seat);
    const fallen = {
      transform: `translate(${[40, -40, 60][axis]}px, ${axis === 2 ? -30 : 110}px)`,
      opacity: 0,
    };
    const timing = { duration: FALL_MS * tempo, easing: "ease-in" };
    await this.#art.querySelector(".falls")?.animate([{ transform: "none", opacity: 1 }, fallen], timing)
      .finished;
    this.#fit(after);
  }

  /** @param {BlocksPicture} picture */
  #fit({ size, label }) {
    const drawn = size.map((side) => Math.max(side, THINNEST * Math.max(...size)));
    const [x, y, z] = drawn;
    const zoom = Math.min(
      (0.68 * WIDTH) / (ACROSS * (x + y)),
      (0.82 * HEIGHT) / ((x + y) / 2 + z),
      LARGEST_CUBE,
    );
    this.#size = size;
    this.#units = drawn.map((length, axis) => (zoom * length) / size[axis]);
    this.#spots.show([{ key: "block", label, x: 0, y: 0, width: WIDTH, height: HEIGHT }]);
  }

  /**
   * @param {Slice | null} slice
   * @param {string} seat The block has its colour.
   */
  #draw(slice, seat) {
    const [size, low, { colour }] = [this.#size, [0, 0, 0], seatNamed(this.#state.seats, seat)];
    const [x, y, z] = size;
    const labels = [
      [[x / 2, y, 0], -22, 18],
      [[x, y / 2, 0], 22, 18],
      [[x, 0, z / 2], 30, 0],
    ].map(([place, dx, dy], axis) => {
      const [left, top] = this.#point(/** @type {number[]} */ (place));
      return svg("text", { x: left + Number(dx), y: top + Number(dy) }, `${AXES[axis]} = ${size[axis]}`);
    });
    if (!slice) return this.#art.replaceChildren(this.#box(low, size, colour), ...labels);
    const { axis, at, length } = slice;
    const pieces = [
      this.#box(low, withValue(size, axis, at), colour),
      this.#box(withValue(low, axis, at), size, colour),
    ];
    pieces[at === length ? 1 : 0].classList.add("falls");
    const knife = svg("polyline", { points: this.#line(low, size, axis, at).join(" "), class: "knife" });
    this.#art.replaceChildren(...pieces, ...(slice === this.#chosen ? [knife] : []), ...labels);
  }

  /**
   * @param {number[]} low
   * @param {number[]} high
   * @param {string} colour
   */
  #box(low, high, colour) {
    const faces = SHADES.flatMap((shade, axis) => {
      const far = this.#point(withValue(low, axis, high[axis]));
      const points = [far, ...this.#line(low, high, axis, high[axis])].join(" ");
      return [
        svg("polygon", { points, fill: colour }),
        svg("polygon", { points, fill: shade, stroke: "#0009" }),
      ];
    });
    const lines = this.#slices()
      .filter(({ axis, at }) => low[axis] < at && at < high[axis])
      .map(({ axis, at }) => `M${this.#line(low, high, axis, at).join(" ")}`);
    return svg("g", {}, ...faces, svg("path", { d: lines.join(""), class: "lines" }));
  }

  /** The cuts that have a line. @returns {Slice[]} */
  #slices() {
    return this.#size.flatMap((side, axis) =>
      Array.from({ length: this.#units[axis] < CLOSEST_LINES ? 0 : side - 1 }, (_none, index) => ({
        axis,
        at: index + 1,
        length: Math.max(index + 1, side - index - 1),
      })),
    );
  }

  /**
   * Where a plane meets the two faces of a box that it crosses in view.
   * @param {number[]} low
   * @param {number[]} high
   * @param {number} axis
   * @param {number} at
   */
  #line(low, high, axis, at) {
    const corner = withValue(high, axis, at);
    const [first, last] = [(axis + 1) % 3, (axis + 2) % 3].map((along) =>
      withValue(corner, along, low[along]),
    );
    return [first, corner, last].map((place) => this.#point(place));
  }

  /**
   * @param {number[]} place
   * @returns {Point}
   */
  #point(place) {
    const [x, y, z] = place.map((value, axis) => (value - this.#size[axis] / 2) * this.#units[axis]);
    return [ACROSS * (x - y), (x + y) / 2 - z];
  }

  /** @param {number} axis */
  #row(axis) {
    const cuts = this.#state.choices.filter((choice) => choice.axis === axis);
    const buttons = cuts.map(({ length, move, title }) => {
      const button = html(
        "button",
        { type: "button", "aria-label": title, "data-spot": move },
        String(length),
      );
      button.addEventListener("click", () => this.#choose({ axis, length, at: length }));
      return button;
    });
    const name = html("b", { "aria-hidden": "true" }, `${AXES[axis]} →`);
    return cuts.length ? html("div", { class: "cuts" }, name, ...buttons) : [];
  }

  /** @param {DOMPoint} finger */
  #tap(finger) {
    /** @param {Slice} slice */
    const distance = ({ axis, at }) => {
      const [first, corner, last] = this.#line([0, 0, 0], this.#size, axis, at);
      return Math.min(distanceTo(finger, first, corner), distanceTo(finger, corner, last));
    };
    const [nearest] = this.#slices().sort((a, b) => distance(a) - distance(b));
    this.#choose(nearest && distance(nearest) < REACH ? nearest : null);
  }

  /** @param {Slice | null} slice */
  #choose(slice) {
    const choice = this.#state.choices.find((each) => same(slice, each));
    if (choice && same(this.#chosen, choice)) return this.#intents.play(choice.move);
    this.#chosen = choice ? slice : null;
    this.#intents.say(choice ? fill(words.cut_again, { cut: choice.title }) : "");
    this.show(this.#state);
  }
}

/**
 * Of a point from a stretch of line.
 * @param {DOMPoint} point
 * @param {Point} start
 * @param {Point} end
 */
function distanceTo(point, [x0, y0], [x1, y1]) {
  const [dx, dy] = [x1 - x0, y1 - y0];
  const share = Math.min(1, Math.max(0, ((point.x - x0) * dx + (point.y - y0) * dy) / (dx * dx + dy * dy)));
  return Math.hypot(point.x - x0 - share * dx, point.y - y0 - share * dy);
}
