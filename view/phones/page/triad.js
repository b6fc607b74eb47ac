// The Triad table, upright: the other hand above the cells, and one's own below.

import { badge, drawCard, OUTLINE, pill } from "./cards.js";
import { asButton, html, marble, pause, seatNamed, svg, words } from "./elements.js";

/** @import { Card, Intents, TriadPicture, TriadState } from "./types.js" */
/** @typedef {{ x: number, y: number, scale: number }} Spot */

const MIDDLE = 176;
const LIFT = 9;
const FLIGHT_MS = 380;
const FLIP_MS = 420;
const RULE_MS = 700; // for reading the name of the rule that took a card
const LETTERS_THAT_FIT = 52;

/** @type {(cell: number) => Spot} */
const cellSpot = (cell) => ({
  x: MIDDLE + 90 * ((cell % 3) - 1),
  y: 150 + 102 * Math.floor(cell / 3),
  scale: 0.85,
});
/** @type {(index: number, isOwn: boolean) => Spot} */
const handSpot = (index, isOwn) =>
  isOwn
    ? { x: MIDDLE + 68 * (index - 2), y: 459, scale: 0.645 }
    : { x: MIDDLE + 58 * (index - 2), y: 41, scale: 0.53 };
/** @type {(spot: Spot) => string} */
const transform = ({ x, y, scale }) => `translate(${x}px, ${y}px) scale(${scale})`;

export class TriadBoard {
  #table = svg("svg", { viewBox: "0 0 352 506" });
  element = html("div", { class: "triad" }, this.#table);
  #intents;
  #state = /** @type {TriadState} */ ({});
  #picture = /** @type {TriadPicture} */ ({});
  /** @type {number | null} */ #chosen = null;
  /** By cell. @type {SVGElement[]} */ #placed = [];

  /** @param {Intents} intents */
  constructor(intents) {
    this.#intents = intents;
  }

  /** @param {TriadState} state */
  show(state) {
    const playable = new Set(state.choices.map(({ card }) => card));
    const hint = state.choices.find(({ move }) => move === state.hint);
    if (state.visit !== this.#state.visit || !playable.size)
      this.#chosen = playable.size === 1 ? [...playable][0] : null;
    if (hint && state.hint !== this.#state.hint) this.#chosen = hint.card;
    this.#state = state;
    this.#draw(state.picture);
  }

  /**
   * @param {TriadState["recent"][number]} motion
   * @param {number} tempo
   */
  async animate({ seat, card, cell, flips, after }, tempo) {
    const before = this.#picture;
    this.#draw({
      ...after,
      cells: before.cells.map((old, index) => (index === cell ? after.cells[cell] : old)),
    });
    const flight = [handSpot(card, seat === this.#state.seat), cellSpot(cell)].map((spot) => ({
      transform: transform(spot),
    }));
    this.#table.append(this.#placed[cell]);
    await this.#placed[cell].animate(flight, { duration: FLIGHT_MS * tempo, easing: "ease-in-out" }).finished;
    if (!flips.length) return;
    /** @param {string[]} widths */
    const turn = (widths) => {
      const frames = widths.map((width) => ({ transform: `scaleX(${width})` }));
      const cards = flips.map((flip) => this.#placed[flip.cell].firstElementChild);
      return Promise.all(cards.map((each) => each?.animate(frames, (FLIP_MS * tempo) / 2).finished));
    };
    await turn(["1", "0"]);
    this.#draw(after);
    const named = flips.filter(({ rule }) => rule);
    this.#table.append(
      ...named.map((flip) => at({ ...cellSpot(flip.cell), scale: 1.15 }, pill(flip.rule, "rule"))),
    );
    await turn(["0", "1"]);
    if (named.length) await pause(RULE_MS * tempo);
  }

  /** @param {TriadPicture} picture */
  #draw(picture) {
    this.#picture = picture;
    const squeezed = picture.rules.length > LETTERS_THAT_FIT && {
      textLength: 332,
      lengthAdjust: "spacingAndGlyphs",
    };
    this.#placed = picture.cells.map((_cell, index) => this.#drawCell(index));
    this.#table.replaceChildren(
      svg("text", { x: MIDDLE, y: 87, class: "rules", ...squeezed }, picture.rules),
      ...this.#placed,
      ...picture.sides.flatMap((side) => this.#drawSide(side)),
    );
    this.element.querySelector("select")?.remove();
  }

  /** @param {TriadPicture["sides"][number]} side */
  #drawSide({ seat, score, hand }) {
    const isOwn = seat === this.#state.seat;
    const owner = seatNamed(this.#state.seats, seat);
    const tally = at(
      { x: isOwn ? 22 : 330, y: isOwn ? 356 : 116, scale: 1 },
      marble(owner, 11),
      svg("text", { y: 30, class: "score" }, String(score)),
    );
    const cards = hand.map((card, index) => {
      const spot = handSpot(index, isOwn);
      if (!card) return at(spot, svg("rect", { ...OUTLINE, class: "gap" }));
      return isOwn
        ? this.#drawOwn(card, index)
        : labelled(at(spot, drawCard(card, owner)), `${owner.title}: ${card.label}`);
    });
    return [tally, ...cards];
  }

  /**
   * @param {Card} card
   * @param {number} index
   */
  #drawOwn(card, index) {
    const { choices, seat, seats } = this.#state;
    const spot = handSpot(index, true);
    const isChosen = index === this.#chosen;
    const shape = at({ ...spot, y: spot.y - (isChosen ? LIFT : 0) }, drawCard(card, seatNamed(seats, seat)));
    if (isChosen) shape.append(svg("rect", { ...OUTLINE, class: "chosen" }));
    if (!choices.some((choice) => choice.card === index)) {
      shape.classList.toggle("barred", choices.length > 0);
      return labelled(shape, card.label);
    }
    shape.dataset.card = String(index);
    return asButton(shape, card.label, () => {
      this.#chosen = index;
      this.#intents.say("");
      this.#draw(this.#picture);
    });
  }

  /** @param {number} index */
  #drawCell(index) {
    const { choices, hint, recent, seats } = this.#state;
    const { label, element, card, owner } = this.#picture.cells[index];
    if (card) {
      const seat = seatNamed(seats, owner);
      const shape = at(cellSpot(index), drawCard(card, seat));
      if (recent.at(-1)?.cell === index) shape.append(svg("rect", { ...OUTLINE, class: "latest" }));
      return labelled(shape, `${label}, ${seat.title}: ${card.label}`);
    }
    const open = choices.filter((choice) => choice.cell === index && choice.card === this.#chosen);
    const look = open.some(({ move }) => move === hint)
      ? "cell open hinted"
      : open.length
        ? "cell open"
        : "cell";
    const shape = at(cellSpot(index), svg("rect", { ...OUTLINE, class: look }));
    if (element) shape.append(svg("g", { transform: "scale(1.7)" }, badge(element, 0, 0)));
    shape.dataset.cell = String(index);
    return choices.length ? asButton(shape, label, () => this.#place(open)) : labelled(shape, label);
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
    this.element.replaceChildren(this.#table, list);
  }
}

/**
 * @param {Spot} spot
 * @param {SVGElement[]} shapes
 */
function at({ x, y, scale }, ...shapes) {
  return svg("g", { transform: `translate(${x} ${y}) scale(${scale})` }, ...shapes);
}

/**
 * @param {SVGElement} shape
 * @param {string} label
 */
function labelled(shape, label) {
  shape.setAttribute("role", "img");
  shape.setAttribute("aria-label", label);
  return shape;
}
