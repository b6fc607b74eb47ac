// How a finger, a key or a screen reader presses a place on a board.

import { filled, svg, words } from "./elements.js";

/** @import { Spot } from "./types.js" */

const DOUBLE_TAP_MS = 500;
const DOUBLE_TAP_PIXELS = 40;

// A click does not say where the finger was: Chromium shifts it onto a target nearby. The pointer does.
/** @type {PointerEvent | null} */ let finger = null;
/** The last tap that asked something of the host. @type {PointerEvent | null} */ let spent = null;

addEventListener("pointerdown", (event) => (finger = event.width > 0 ? event : null), true); // VoiceOver's has no size
addEventListener("pointercancel", () => (finger = null), true);
addEventListener("click", () => (finger = null)); // once every listener has had it
addEventListener("keydown", () => (finger = null), true);
addEventListener(
  "click",
  (event) => {
    if (!event.detail) finger = null; // a screen reader's, which names its target
    if (!finger || !spent || finger.timeStamp - spent.timeStamp > DOUBLE_TAP_MS) return;
    const apart = Math.hypot(finger.clientX - spent.clientX, finger.clientY - spent.clientY);
    if (apart >= DOUBLE_TAP_PIXELS) return;
    event.stopPropagation();
    finger = null;
  },
  true,
);

/** If this tap is the first of a double tap, the second must not press whatever is there by then. */
export function spendTap() {
  spent = finger;
}

/** The unseen layer over a board's picture. A spot keeps its element, and so the focus, as the board changes. */
export class Spots {
  element = svg("g", { class: "spots" });
  #board;
  /** By key. @type {Map<string, Spot>} */ #spots = new Map();
  /** @type {Map<string, SVGElement>} */ #shapes = new Map();

  /**
   * @param {SVGSVGElement} board
   * @param {(point: DOMPoint) => void} [onFinger] By default, a finger presses the spot that it is on.
   */
  constructor(board, onFinger = (point) => this.#under(point)?.press?.()) {
    this.#board = filled(board, { role: "group", "aria-label": words.board, tabindex: -1 }, []);
    /** @param {Event} event */
    const pressTarget = ({ target }) =>
      this.#spots.get(/** @type {SVGElement} */ (target).dataset.spot ?? "")?.press?.();
    board.addEventListener("click", (event) => {
      if (!finger) return pressTarget(event);
      onFinger(new DOMPoint(finger.clientX, finger.clientY).matrixTransform(board.getScreenCTM()?.inverse()));
    });
    board.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      pressTarget(event);
    });
  }

  /** @param {Spot[]} spots In the order in which they are read. */
  show(spots) {
    const hadFocus = this.element.contains(document.activeElement);
    this.#spots = new Map(spots.map((spot) => [spot.key, spot]));
    for (const [key, shape] of this.#shapes) {
      if (this.#spots.has(key)) continue;
      shape.remove();
      this.#shapes.delete(key);
    }
    for (const [index, { key, label, x, y, width, height, press, chosen }] of spots.entries()) {
      const shape = this.#shapes.get(key) ?? svg("rect", { "data-spot": key });
      this.#shapes.set(key, shape);
      filled(shape, { x: x - width / 2, y: y - height / 2, width, height, "aria-label": label }, []);
      filled(shape, press ? { role: "button", tabindex: 0 } : { role: "img", tabindex: -1 }, []);
      if (press && chosen !== undefined) shape.setAttribute("aria-pressed", String(chosen));
      else shape.removeAttribute("aria-pressed");
      const occupant = this.element.children[index] ?? null;
      if (occupant !== shape) this.element.insertBefore(shape, occupant);
    }
    if (hadFocus && !this.element.contains(document.activeElement))
      this.#board.focus({ preventScroll: true });
  }

  /** @param {DOMPoint} point */
  #under(point) {
    return [...this.#spots.values()].find(
      ({ x, y, width, height }) => Math.abs(point.x - x) <= width / 2 && Math.abs(point.y - y) <= height / 2,
    );
  }
}
