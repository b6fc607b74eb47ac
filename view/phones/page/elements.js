// Making and finding elements. Text only ever goes in as text.

/** @import { Seat } from "./types.js" */
/** @typedef {Record<string, string | number>} Attributes */
/** @typedef {Node | string | false | null} Child */

/** The page's words, in the host's language. @type {Record<string, string>} */
export const words = JSON.parse(document.body.dataset.words ?? "{}");

/**
 * @param {string} sentence
 * @param {Attributes} values What its {braces} stand for.
 */
export function fill(sentence, values) {
  return sentence.replace(/\{(\w+)\}/g, (_braces, name) => String(values[name]));
}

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
export function filled(element, attributes, children) {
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

/** @type {WeakMap<Element, string>} */
const drawn = new WeakMap();

/**
 * Only if `data` has changed, since a finger or a screen reader may be on one of the old children.
 * @param {Element} parent
 * @param {unknown} data
 * @param {() => Node[]} draw
 */
export function redraw(parent, data, draw) {
  const text = JSON.stringify(data);
  if (drawn.get(parent) !== text) parent.replaceChildren(...draw());
  drawn.set(parent, text);
}

/**
 * @param {Seat} seat
 * @param {number} radius
 * @param {string} colour
 */
export function symbol(seat, radius, colour) {
  return svg("use", { href: `#${seat.symbol}`, fill: colour, transform: `scale(${radius / 100})` });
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

/** @param {number} milliseconds */
export function pause(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}
