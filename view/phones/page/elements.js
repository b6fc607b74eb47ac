// Making and finding elements. Text only ever goes in as text.

/** @import { Intents, Seat } from "./types.js" */
/** @typedef {Record<string, string | number>} Attributes */
/** @typedef {Node | string | false | null} Child */

/** The page's words, in the host's language. @type {Record<string, string>} */
export const words = JSON.parse(document.body.dataset.words ?? "{}");

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children.filter((child) => child !== false && child !== null));
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} T
 * @param {T} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * Make a shape a button, for keyboards and screen readers too.
 * @param {SVGElement} shape
 * @param {string} label
 * @param {() => void} onPress
 */
export function asButton(shape, label, onPress) {
  shape.addEventListener("click", (event) => {
    event.stopPropagation();
    onPress();
  });
  shape.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    const board = shape.ownerSVGElement;
    onPress();
    // The press may have redrawn the board, and the focus must not be lost with the old shapes.
    const buttons = [...(board?.querySelectorAll("g[role=button]") ?? [])];
    const twin = buttons.find((button) => button.getAttribute("aria-label") === label);
    if (twin instanceof SVGElement) twin.focus();
  });
  return filled(shape, { role: "button", tabindex: 0, "aria-label": label }, []);
}

/**
 * @param {Seat} seat
 * @param {number} radius
 * @param {string} fill
 */
export function symbol(seat, radius, fill) {
  return svg("use", { href: `#${seat.symbol}`, fill, transform: `scale(${radius / 100})` });
}

/**
 * @param {Seat} seat
 * @param {number} radius
 */
export function marble(seat, radius) {
  return svg(
    "g",
    {},
    svg("circle", { r: radius, fill: seat.colour }),
    svg("circle", { r: radius, fill: "url(#shading)" }),
    symbol(seat, radius * 0.46, seat.ink),
  );
}

/** @param {Seat} seat */
export function marbleIcon(seat) {
  return svg("svg", { class: "icon", viewBox: "-50 -50 100 100", "aria-hidden": "true" }, marble(seat, 48));
}

/**
 * @param {Seat[]} seats
 * @param {string | null} name
 */
export function seatNamed(seats, name) {
  return /** @type {Seat} */ (seats.find((seat) => seat.seat === name));
}

/**
 * For a move that cannot be tapped on a board.
 * @param {{ move: string, title: string }} choice
 * @param {string | null} hint
 * @param {Intents} intents
 */
export function moveButton({ move, title }, hint, intents) {
  const button = html("button", { type: "button", class: move === hint ? "primary" : "" }, title);
  button.addEventListener("click", () => intents.play(move));
  return button;
}

/** @param {number} milliseconds */
export function pause(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}
