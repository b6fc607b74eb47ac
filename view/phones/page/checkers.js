// The star. A tap goes to the nearest thing that can be tapped, so it need not land on the hole.
// One that falls between two is not guessed at, since a move is final: the board is magnified there instead.

import { asButton, marble, seatNamed, svg, symbol, words } from "./elements.js";

/** @import { CheckersState, Intents, Point, Seat } from "./types.js" */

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
  #intents;
  #state = /** @type {CheckersState} */ ({});
  #table = ""; // what the woodwork was drawn for
  #chosen = "";
  /** @type {DOMMatrix | null} */ #magnification = null;
  /** By hole. @type {Map<string, SVGElement>} */ #pieces = new Map();
  /** By hole, what a tap there does. @type {Map<string, () => void>} */ #targets = new Map();

  /** @param {Intents} intents */
  constructor(intents) {
    this.#intents = intents;
    this.#lens.append(this.#woodwork, this.#trails, this.#marbles, this.#marks);
    this.element.append(this.#lens);
    this.element.addEventListener("click", (event) => this.#tap(event), { capture: true });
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

  /** @param {MouseEvent} event */
  #tap(event) {
    if (!event.detail) return; // a screen reader's, which names its target
    event.stopPropagation();
    const spot = new DOMPoint(event.clientX, event.clientY)
      .matrixTransform(this.element.getScreenCTM()?.inverse())
      .matrixTransform(this.#magnification?.inverse());
    /** @param {string} hole */
    const distance = (hole) => Math.hypot(this.#point(hole)[0] - spot.x, this.#point(hole)[1] - spot.y);
    const [nearest, next] = [...this.#targets.keys()].sort((a, b) => distance(a) - distance(b));
    const isNear = nearest && distance(nearest) < REACH;
    const wouldMove = [nearest, next].some((hole) => !this.#pieces.has(hole));
    if (isNear && next && wouldMove && !this.#magnification && distance(next) - distance(nearest) < DOUBT) {
      return this.#magnify(spot);
    }
    this.#magnify(null);
    if (isNear) this.#targets.get(nearest)?.();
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
    this.#targets.clear();
    /** @type {(hole: string, label: string, onPress: () => void, ...shapes: SVGElement[]) => SVGElement} */
    const target = (hole, label, onPress, ...shapes) => {
      this.#targets.set(hole, onPress);
      const group = this.#at(hole, svg("circle", { r: UNIT / 2, class: "target" }), ...shapes);
      return asButton(group, label.replace("{hole}", hole), onPress);
    };
    const starts = [...new Set(choices.map(({ route }) => route[0]))].map((hole) => {
      const ring = svg("circle", { r: MARBLE + 5, class: this.#chosen ? "target" : "movable" });
      const lifted = [svg("circle", { r: 58, class: "chosen" }), marble(own, 52)];
      return target(
        hole,
        words.marble,
        () => this.#choose(hole),
        ...(hole === this.#chosen ? lifted : [ring]),
      );
    });
    const ends = open.map(({ move, route }) =>
      target(
        route[route.length - 1],
        words.destination,
        () => this.#intents.play(move),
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
