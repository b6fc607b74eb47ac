// The star. A tap goes to the nearest thing that can be tapped, so it need not land on the hole.
// One that falls between two is not guessed at, since a move is final: the board is magnified there instead.

import { fill, marble, seatNamed, svg, symbol, words } from "./elements.js";
import { Spots } from "./taps.js";

/** @import { CheckersState, Intents, Point, Seat, Spot } from "./types.js" */

const UNIT = 100; // between neighbouring holes
const MARBLE = 42;
const REACH = 95; // of a tap
const DOUBT = 30; // a tap must be this much nearer to one target than to the next
const MAGNIFIED = 2;
const HOP_MS = 230;

export class CheckersBoard {
  element = svg("svg", { class: "checkers", viewBox: "-676 -784 1352 1568" });
  #lens = svg("g", { class: "lens" });
  #woodwork = svg("g");
  #trails = svg("g", { class: "trails" });
  #marbles = svg("g");
  #marks = svg("g");
  #spots = new Spots(this.element, (point) => this.#tap(point));
  #intents;
  #state = /** @type {CheckersState} */ ({});
  #table = ""; // what the woodwork was drawn for
  #chosen = "";
  /** @type {DOMMatrix | null} */ #magnification = null;
  /** By hole. @type {Map<string, SVGElement>} */ #pieces = new Map();
  /** @type {Spot[]} */ #targets = [];

  /** @param {Intents} intents */
  constructor(intents) {
    this.#intents = intents;
    const art = svg("g", { "aria-hidden": "true" }, this.#woodwork, this.#trails, this.#marbles, this.#marks);
    this.#lens.append(art, this.#spots.element);
    this.element.append(this.#lens);
  }

  /** @param {CheckersState} state */
  show(state) {
    const hint = state.choices.find((choice) => choice.move === state.hint);
    if (state.visit !== this.#state.visit || !state.choices.length) {
      this.#chosen = "";
      this.#magnify(null);
    }
    if (hint && state.hint !== this.#state.hint) this.#chosen = hint.route[0];
    this.#state = state;
    this.#drawWoodwork();
    this.#trails.replaceChildren(
      ...state.recent.map(({ route, seat }) => this.#trail(route, this.#seat(seat))),
    );
    this.#drawMarbles();
    this.#drawMarks();
  }

  /**
   * @param {CheckersState["recent"][number]} motion
   * @param {number} tempo
   */
  async animate({ route }, tempo) {
    const [start, end] = [route[0], route[route.length - 1]];
    const piece = this.#pieces.get(start);
    if (!piece) return;
    const points = route.map((hole) => this.#point(hole));
    /** @type {(x: number, y: number, scale: number) => Keyframe} */
    const frame = (x, y, scale) => ({ transform: `translate(${x}px, ${y}px) scale(${scale})` });
    const frames = points.flatMap(([x, y], index) => {
      const next = points[index + 1];
      return next
        ? [frame(x, y, 1), frame((x + next[0]) / 2, (y + next[1]) / 2 - 18, 1.35)]
        : [frame(x, y, 1)];
    });
    this.#marbles.append(piece);
    this.#pieces.delete(start);
    this.#pieces.set(end, piece);
    delete piece.dataset.seat; // so that it is drawn anew, without its animation
    await piece.animate(frames, { duration: HOP_MS * tempo * (route.length - 0.6), fill: "forwards" })
      .finished;
  }

  /** @param {DOMPoint} point */
  #tap(point) {
    const finger = point.matrixTransform(this.#magnification?.inverse());
    /** @param {Spot} spot */
    const distance = ({ x, y }) => Math.hypot(x - finger.x, y - finger.y);
    const [nearest, next] = [...this.#targets].sort((a, b) => distance(a) - distance(b));
    const isNear = nearest && distance(nearest) < REACH;
    const doubt = this.#magnification ? DOUBT / MAGNIFIED : DOUBT;
    if (isNear && next && distance(next) - distance(nearest) < doubt) {
      const wouldMove = [nearest, next].some(({ key }) => !this.#pieces.has(key));
      if (wouldMove) return this.#magnification ? undefined : this.#magnify(finger);
    }
    this.#magnify(null);
    if (isNear) nearest.press?.();
    else this.#choose("");
  }

  /** @param {DOMPoint | null} spot It stays under the finger. */
  #magnify(spot) {
    if (spot || this.#magnification) this.#intents.say(spot ? words.which_hole : "");
    this.#magnification = spot && new DOMMatrix().scale(MAGNIFIED, MAGNIFIED, 1, spot.x, spot.y);
    this.#lens.style.transform = String(this.#magnification ?? "");
  }

  /** @param {string} hole */
  #choose(hole) {
    this.#chosen = hole === this.#chosen ? "" : hole;
    this.#drawMarks();
  }

  /** Only those that have moved, to spare an old phone. */
  #drawMarbles() {
    const { marbles } = this.#state.picture;
    for (const [hole, piece] of this.#pieces) {
      if (marbles[piece.dataset.seat ?? ""]?.includes(hole)) continue;
      piece.remove();
      this.#pieces.delete(hole);
    }
    const shadow = { cx: 4, cy: 7, r: MARBLE, class: "shadow" };
    for (const [seat, holes] of Object.entries(marbles)) {
      for (const hole of holes.filter((each) => !this.#pieces.has(each))) {
        const piece = this.#at(hole, svg("circle", shadow), marble(this.#seat(seat), MARBLE));
        piece.dataset.seat = seat;
        this.#pieces.set(hole, this.#marbles.appendChild(piece));
      }
    }
  }

  #drawMarks() {
    const { choices, hint, picture, seat } = this.#state;
    const own = this.#seat(seat);
    const open = choices.filter(({ route }) => route[0] === this.#chosen);
    const starts = [...new Set(choices.map(({ route }) => route[0]))].map((hole) =>
      hole === this.#chosen
        ? this.#at(hole, svg("circle", { r: 58, class: "chosen" }), marble(own, 52))
        : this.#at(hole, svg("circle", { r: MARBLE + 5, class: this.#chosen ? "target" : "movable" })),
    );
    const ends = open.map(({ move, route }) =>
      this.#at(
        route[route.length - 1],
        svg("circle", {
          r: 37,
          class: move === hint ? "destination hinted" : "destination",
          stroke: own.colour,
        }),
        svg("circle", { r: 17, fill: own.colour }),
      ),
    );
    const advised = (this.#chosen ? open : choices).filter(({ move }) => move === hint);
    const advice = advised.map(({ route }) => svg("path", { d: this.#arcs(route), class: "advice" }));
    const rivals = Object.entries(picture.marbles).flatMap(([name, holes]) => (name === seat ? [] : holes));
    const dots = this.#chosen ? rivals.map((hole) => `M${this.#point(hole).join(" ")}h0`) : [];
    const veil = svg("path", { d: dots.join(""), class: "veil", "stroke-width": 2 * MARBLE + 2 });
    this.#trails.style.visibility = this.#chosen ? "hidden" : "";
    this.#marks.replaceChildren(veil, ...advice, ...starts, ...ends);
    const spots = this.#listSpots(open);
    this.#targets = spots.filter(({ press }) => press);
    this.#spots.show(spots);
  }

  /**
   * One's own marbles from the front, the chosen one followed by its furthest moves first; then the others'.
   * @param {CheckersState["choices"]} open
   */
  #listSpots(open) {
    const { choices, picture, seat, seats } = this.#state;
    /** @type {(hole: string, label: string, press?: () => void) => Spot} */
    const spot = (hole, label, press) => {
      const [x, y] = this.#point(hole);
      return { key: hole, label, x, y, width: 2 * MARBLE, height: 2 * MARBLE, press };
    };
    /** @type {(a: Spot, b: Spot) => number} */
    const frontFirst = (a, b) => a.y - b.y || a.x - b.x;
    const own = picture.marbles[seat].map((hole) => {
      const label = fill(picture.goals[seat].includes(hole) ? words.marble_in_goal : words.marble, { hole });
      const canMove = choices.some(({ route }) => route[0] === hole);
      return {
        ...spot(hole, label, canMove ? () => this.#choose(hole) : undefined),
        chosen: hole === this.#chosen,
      };
    });
    const ends = open.map(({ move, route, title }) =>
      spot(route[route.length - 1], title, () => this.#intents.play(move)),
    );
    const rivals = seats
      .filter((each) => each.seat !== seat)
      .flatMap((rival) =>
        picture.marbles[rival.seat].map((hole) => spot(hole, fill(words.rival, { name: rival.title, hole }))),
      );
    return [
      ...own.sort(frontFirst).flatMap((each) => (each.chosen ? [each, ...ends.sort(frontFirst)] : each)),
      ...rivals,
    ];
  }

  #drawWoodwork() {
    const { picture, seat, seats } = this.#state;
    const table = JSON.stringify([picture.goals, seats.map(({ colour }) => colour)]);
    if (table === this.#table) return;
    this.#table = table;
    this.#pieces.clear();
    this.#marbles.replaceChildren();
    const holes = Object.keys(picture.holes);
    const points = holes.map((hole) => this.#point(hole));
    const grooves = points.flatMap(([x, y], index) =>
      points
        .slice(index + 1)
        .filter(([x2, y2]) => Math.hypot(x2 - x, y2 - y) < 1.1 * UNIT)
        .map(([x2, y2]) => `M${x} ${y} ${x2} ${y2}`),
    );
    const star = "M0-693 600 346H-600zM0 693-600-346H600z";
    const own = this.#seat(seat);
    const goal = { points: corners(picture.goals[seat].map((hole) => this.#point(hole))).join(" ") };
    const marks = Object.entries(picture.goals).flatMap(([name, goalHoles]) =>
      goalHoles.map((hole) => this.#at(hole, symbol(this.#seat(name), 14, this.#seat(name).colour))),
    );
    this.#woodwork.replaceChildren(
      svg("path", { d: star, class: "rim" }),
      svg("path", { d: star, class: "inlay" }),
      svg("polygon", { ...goal, class: "goal-edge", stroke: own.colour }),
      svg("polygon", { ...goal, class: "goal" }),
      svg("polygon", { ...goal, class: "goal-tint", fill: own.colour, stroke: own.colour }),
      svg("path", { d: grooves.join(""), class: "grooves" }),
      ...points.map(([cx, cy]) => svg("circle", { cx, cy, r: 24, class: "hole" })),
      ...marks,
      svg("rect", { x: 150, y: -712, width: 210, height: 76, rx: 38, fill: own.colour }),
      svg("text", { x: 255, y: -674, class: "goal-label", fill: own.ink }, words.goal),
    );
  }

  /**
   * @param {string[]} route
   * @param {Seat} seat
   */
  #trail(route, seat) {
    const [cx, cy] = this.#point(route[0]);
    return svg(
      "g",
      { stroke: seat.colour },
      svg("path", { d: this.#arcs(route) }),
      svg("circle", { cx, cy, r: 32 }),
    );
  }

  /**
   * Each hop bows to one side of the marble that it passes.
   * @param {string[]} route
   */
  #arcs(route) {
    const [first, ...rest] = route.map((hole) => this.#point(hole));
    const arcs = rest.map(([x, y], index) => {
      const [x0, y0] = rest[index - 1] ?? first;
      const length = Math.hypot(x - x0, y - y0);
      return length < 1.1 * UNIT
        ? `L${x} ${y}`
        : `A${length * 0.62} ${length * 0.62} 0 0 ${x > x0 ? 1 : 0} ${x} ${y}`;
    });
    return `M${first.join(" ")}${arcs.join("")}`;
  }

  /**
   * @param {string} hole
   * @param {SVGElement[]} shapes
   */
  #at(hole, ...shapes) {
    return svg("g", { transform: `translate(${this.#point(hole).join(" ")})` }, ...shapes);
  }

  /**
   * @param {string} hole
   * @returns {Point}
   */
  #point(hole) {
    const [x, y] = this.#state.picture.holes[hole];
    return [Math.round(x * UNIT), Math.round(y * UNIT)];
  }

  /** @param {string} name */
  #seat(name) {
    return seatNamed(this.#state.seats, name);
  }
}

/**
 * Of a triangle of holes that points up.
 * @param {Point[]} points
 */
function corners(points) {
  const across = [...points].sort((a, b) => a[0] - b[0]);
  return [across[0], across[across.length - 1], [...points].sort((a, b) => a[1] - b[1])[0]];
}
