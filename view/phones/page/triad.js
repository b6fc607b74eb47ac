// The Triad table, upright: the other hand above the cells, and one's own below.

import { html, marble, pause, seatNamed, svg, symbol, words } from "./elements.js";
import { Spots } from "./taps.js";

/** @import { Card, Intents, Seat, Spot, TriadPicture, TriadState } from "./types.js" */
/** @typedef {{ x: number, y: number, scale: number }} Place */
/** @typedef {TriadState["recent"][number]} Motion */

const MIDDLE = 176;
const LIFT = 9;
const FLIGHT_MS = 380;
const FLIP_MS = 420;
const DRAWN_MS = 1500; // for seeing a drawn round, before Sudden Death clears it
const LETTERS_THAT_FIT = 52;

// A card, about the origin
const OUTLINE = { x: -50, y: -57, width: 100, height: 114, rx: 8 };
const FACE = { x: -47.8, y: -54.8, width: 95.6, height: 109.6, rx: 6.2 };
const HEART = -8;
const RANK_SPOTS = [
  [0, HEART - 31],
  [32, HEART],
  [0, HEART + 31],
  [-32, HEART],
];
const ACE = 10;
const LETTERS_ON_CARD = 13;

/** @type {(cell: number) => Place} */
const cellPlace = (cell) => ({
  x: MIDDLE + 90 * ((cell % 3) - 1),
  y: 150 + 102 * Math.floor(cell / 3),
  scale: 0.85,
});
/** @type {(index: number, isOwn: boolean) => Place} */
const handPlace = (index, isOwn) =>
  isOwn
    ? { x: MIDDLE + 68 * (index - 2), y: 459, scale: 0.645 }
    : { x: MIDDLE + 58 * (index - 2), y: 41, scale: 0.53 };
/** @type {(place: Place) => string} */
const transform = ({ x, y, scale }) => `translate(${x}px, ${y}px) scale(${scale})`;

export class TriadBoard {
  #art = svg("g", { "aria-hidden": "true" });
  #table = svg("svg", { viewBox: "0 0 352 506" }, this.#art);
  #spots = new Spots(this.#table);
  element = html("div", { class: "triad" }, this.#table);
  #intents;
  #state = /** @type {TriadState} */ ({});
  #picture = /** @type {TriadPicture} */ ({});
  /** @type {number | null} */ #chosen = null;
  /** By cell. @type {SVGElement[]} */ #placed = [];

  /** @param {Intents} intents */
  constructor(intents) {
    this.#intents = intents;
    this.#table.append(this.#spots.element);
  }

  /** @param {TriadState} state */
  show(state) {
    const playable = new Set(state.choices.map(({ card }) => card));
    const hint = state.choices.find(({ move }) => move === state.hint);
    if (state.visit !== this.#state.visit || !playable.size)
      this.#chosen = playable.size === 1 ? [...playable][0] : null;
    if (hint && state.hint !== this.#state.hint) this.#chosen = hint.card;
    this.#state = state;
    this.#draw(state.picture, state.recent);
  }

  /**
   * @param {Motion} motion
   * @param {number} tempo
   */
  async animate(motion, tempo) {
    const { seat, card, cell, flips, after } = motion;
    const cells = this.#picture.cells.map((old, index) => (index === cell ? after.cells[cell] : old));
    this.#draw({ ...after, cells }, []);
    const flight = [handPlace(card, seat === this.#state.seat), cellPlace(cell)].map((place) => ({
      transform: transform(place),
    }));
    this.#art.append(this.#placed[cell]);
    await this.#placed[cell].animate(flight, { duration: FLIGHT_MS * tempo, easing: "ease-in-out" }).finished;
    /** @param {string[]} widths */
    const turn = (widths) => {
      const frames = widths.map((width) => ({ transform: `scaleX(${width})` }));
      const cards = flips.map((flip) => this.#placed[flip.cell].firstElementChild);
      return Promise.all(cards.map((each) => each?.animate(frames, (FLIP_MS * tempo) / 2).finished));
    };
    await turn(["1", "0"]);
    this.#draw(after, [motion]);
    await turn(["0", "1"]);
    const isDrawn = after.cells.every(({ card }) => card) && after.sides[0].score === after.sides[1].score;
    if (isDrawn) await pause(DRAWN_MS * tempo);
  }

  /**
   * @param {TriadPicture} picture
   * @param {Motion[]} recent Their flips are marked, each with its cause.
   */
  #draw(picture, recent) {
    this.#picture = picture;
    const squeezed = picture.rules.length > LETTERS_THAT_FIT && {
      textLength: 332,
      lengthAdjust: "spacingAndGlyphs",
    };
    const moves = recent.filter(({ after }) => after.round === picture.round);
    const flips = new Map(moves.flatMap(({ flips }) => flips.map((flip) => [flip.cell, flip])));
    this.#placed = picture.cells.map((_cell, index) => this.#drawCell(index, moves.at(-1)?.cell === index));
    this.#art.replaceChildren(
      svg("text", { x: MIDDLE, y: 87, class: "rules", ...squeezed }, picture.rules),
      ...this.#placed,
      ...[...flips.values()].map(drawCause),
      ...picture.sides.flatMap((side) => this.#drawSide(side)),
    );
    this.#spots.show(this.#listSpots());
    this.element.querySelector("select")?.remove();
  }

  /** @param {TriadPicture["sides"][number]} side */
  #drawSide({ seat, score, hand }) {
    const { choices, seats } = this.#state;
    const [isOwn, owner] = [seat === this.#state.seat, seatNamed(seats, seat)];
    const tally = at(
      { x: isOwn ? 22 : 330, y: isOwn ? 356 : 116, scale: 1 },
      marble(owner, 11),
      svg("text", { y: 30, class: "score" }, String(score)),
    );
    const cards = hand.map((card, index) => {
      const place = handPlace(index, isOwn);
      if (!card) return at(place, svg("rect", { ...OUTLINE, class: "gap" }));
      const isChosen = isOwn && index === this.#chosen;
      const shape = at({ ...place, y: place.y - (isChosen ? LIFT : 0) }, drawCard(card, owner));
      if (isChosen) shape.append(svg("rect", { ...OUTLINE, class: "chosen" }));
      shape.classList.toggle("barred", isOwn && choices.length > 0 && !this.#canPlay(index));
      return shape;
    });
    return [tally, ...cards];
  }

  /**
   * @param {number} index
   * @param {boolean} isLatest
   */
  #drawCell(index, isLatest) {
    const { element, card, owner } = this.#picture.cells[index];
    const shape = at(cellPlace(index));
    if (card) {
      shape.append(drawCard(card, seatNamed(this.#state.seats, owner)));
      if (isLatest) shape.append(svg("rect", { ...OUTLINE, class: "latest" }));
      if (element) shape.append(svg("g", { class: "covered" }, badge(element, -32, 25)));
      return shape;
    }
    const open = this.#openAt(index);
    const isHinted = open.some(({ move }) => move === this.#state.hint);
    shape.append(
      svg("rect", { ...OUTLINE, class: `cell ${open.length ? "open" : ""} ${isHinted ? "hinted" : ""}` }),
    );
    if (element) shape.append(svg("g", { transform: "scale(1.7)" }, badge(element, 0, 0)));
    return shape;
  }

  /** One's own hand, then the cells, then the other hand. */
  #listSpots() {
    const { choices, seat, seats } = this.#state;
    const { barred, cells, sides } = this.#picture;
    const [own, other] = sides[0].seat === seat ? sides : [...sides].reverse();
    const hand = own.hand.flatMap((card, index) => {
      if (!card) return [];
      const isBarred = barred && choices.length > 0 && !this.#canPlay(index);
      const label = isBarred ? `${card.label}. ${barred}` : card.label;
      const press = () =>
        this.#canPlay(index) ? this.#choose(index) : this.#intents.say(isBarred ? barred : "");
      return {
        ...spotAt(handPlace(index, true), `card-${index}`, label),
        press,
        chosen: index === this.#chosen,
      };
    });
    const board = cells.map(({ label, card, covers }, index) => ({
      ...spotAt(cellPlace(index), `cell-${index}`, label),
      press: () => {
        if (card) this.#intents.say(covers || (choices.length ? words.cell_taken : ""));
        else if (choices.length) this.#place(this.#openAt(index));
      },
    }));
    const name = seatNamed(seats, other.seat).title;
    const rivals = other.hand.flatMap((card, index) =>
      card ? spotAt(handPlace(index, false), `rival-${index}`, `${name}: ${card.label}`) : [],
    );
    return [...hand, ...board, ...rivals];
  }

  /** @param {number} card */
  #canPlay(card) {
    return this.#state.choices.some((choice) => choice.card === card);
  }

  /** @param {number} cell */
  #openAt(cell) {
    return this.#state.choices.filter((choice) => choice.cell === cell && choice.card === this.#chosen);
  }

  /** @param {number} card */
  #choose(card) {
    this.#chosen = card;
    this.#intents.say("");
    this.show(this.#state);
  }

  /**
   * There are several choices only if the position does not say what the card is.
   * @param {TriadState["choices"]} choices
   */
  #place(choices) {
    if (choices.length === 0) return this.#intents.say(words.choose_card);
    if (choices.length === 1) return this.#intents.play(choices[0].move);
    const options = choices.map(({ move, title }) => new Option(title, move));
    const list = html(
      "select",
      { "aria-label": words.which_card },
      new Option(words.which_card, ""),
      ...options,
    );
    list.addEventListener("change", () => list.value && this.#intents.play(list.value));
    this.element.querySelector("select")?.remove();
    this.element.append(list);
    this.#intents.say(words.which_card);
  }
}

/**
 * @param {Place} place
 * @param {SVGElement[]} shapes
 */
function at({ x, y, scale }, ...shapes) {
  return svg("g", { transform: `translate(${x} ${y}) scale(${scale})` }, ...shapes);
}

/**
 * @param {Place} place
 * @param {string} key
 * @param {string} label
 * @returns {Spot}
 */
function spotAt({ x, y, scale }, key, label) {
  return { key, label, x, y, width: OUTLINE.width * scale, height: OUTLINE.height * scale };
}

/**
 * An arrow from the card that took it, clear of the ranks, and the cause in place of its name.
 * @param {Motion["flips"][number]} flip
 */
function drawCause({ cell, source, cause }) {
  const [from, to] = [cellPlace(source), cellPlace(cell)];
  const degrees = (180 / Math.PI) * Math.atan2(to.y - from.y, to.x - from.x);
  const [x, y] = from.y === to.y ? [(from.x + to.x) / 2, to.y - 25] : [to.x + 20, (from.y + to.y) / 2 + 3];
  return svg(
    "g",
    { class: "cause" },
    at({ ...to, y: to.y + 39, scale: 0.78 }, pill(cause, "rule")),
    svg("path", {
      d: "M-5-6 6 0-5 6z",
      class: "rule arrow",
      transform: `translate(${x} ${y}) rotate(${degrees})`,
    }),
  );
}

/**
 * Its emblem is a compass rose whose points are as long as its ranks.
 * @param {Card} card
 * @param {Seat} owner
 */
function drawCard(card, owner) {
  return svg(
    "g",
    { class: "card" },
    svg("rect", { ...OUTLINE, y: OUTLINE.y + 2.5, class: "shadow" }),
    svg("rect", { ...OUTLINE, class: "gilt" }),
    svg("rect", { ...FACE, fill: owner.colour }),
    svg("rect", { ...FACE, fill: "url(#card-shading)" }),
    card.ranks.length ? face(card) : back(),
    svg("g", { transform: "translate(-35 -42)" }, symbol(owner, 6, "#fff")),
  );
}

/**
 * @param {string} kind
 * @param {number} x
 * @param {number} y
 */
function badge(kind, x, y) {
  return svg("use", { href: `#${kind}`, transform: `translate(${x} ${y}) scale(.82)` });
}

/**
 * @param {string} text
 * @param {string} className
 */
function pill(text, className) {
  const width = 14 + 7.6 * text.length;
  return svg(
    "g",
    { class: `pill ${className}` },
    svg("rect", { x: -width / 2, y: -10, width, height: 20, rx: 10 }),
    svg("text", {}, text),
  );
}

/** @param {Card} card */
function face({ ranks, kind, name, modifier }) {
  const rose = ranks.map((rank, side) =>
    svg(
      "g",
      { transform: `translate(0 ${HEART}) rotate(${90 * side})` },
      svg("path", { d: `M0 0-4-4 0 ${-5 - 1.3 * rank}z`, class: "lit" }),
      svg("path", { d: `M0 0 4-4 0 ${-5 - 1.3 * rank}z`, class: "gilt" }),
    ),
  );
  const numbers = ranks.map((rank, side) =>
    svg(
      "g",
      { transform: `translate(${RANK_SPOTS[side].join(" ")})`, class: "rank" },
      svg("circle", { r: 13.5 }),
      svg("text", {}, rank === ACE ? "A" : String(rank)),
    ),
  );
  const letters = [...name];
  const title =
    letters.length > LETTERS_ON_CARD ? `${letters.slice(0, LETTERS_ON_CARD - 1).join("")}…` : name;
  const change = modifier > 0 ? pill(`+${modifier}`, "up") : pill(`−${-modifier}`, "down");
  return svg(
    "g",
    {},
    ...rose,
    ...numbers,
    name !== "" && svg("rect", { x: -46, y: 39, width: 92, height: 14, rx: 4.5, class: "band" }),
    svg("text", { y: 46, class: "name" }, title),
    kind !== "" && badge(kind, 34, -41),
    modifier !== 0 && svg("g", { transform: "translate(31 25)" }, change),
  );
}

function back() {
  const petals = [0, 30, 60, 90, 120, 150].map((angle) =>
    svg("ellipse", { rx: 41, ry: 17, transform: `rotate(${angle})` }),
  );
  return svg("g", { class: "back" }, ...petals, svg("circle", { r: 17 }), svg("text", {}, "?"));
}
