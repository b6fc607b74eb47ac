// A card, 100 by 114 units about the origin. Its emblem is a compass rose whose points are as long as its ranks.

import { svg, symbol } from "./elements.js";

/** @import { Card, Seat } from "./types.js" */

export const OUTLINE = { x: -50, y: -57, width: 100, height: 114, rx: 8 };
const FACE = { x: -47.8, y: -54.8, width: 95.6, height: 109.6, rx: 6.2 };
const HEART = -8;
const RANK_SPOTS = [
  [0, HEART - 31],
  [32, HEART],
  [0, HEART + 31],
  [-32, HEART],
];
const ACE = 10;
const LETTERS_THAT_FIT = 13;

/**
 * @param {Card} card
 * @param {Seat} owner
 */
export function drawCard(card, owner) {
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
export function badge(kind, x, y) {
  return svg("use", { href: `#${kind}`, transform: `translate(${x} ${y}) scale(.82)` });
}

/**
 * @param {string} text
 * @param {string} className
 */
export function pill(text, className) {
  const width = 12 + 8 * text.length;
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
    letters.length > LETTERS_THAT_FIT ? `${letters.slice(0, LETTERS_THAT_FIT - 1).join("")}…` : name;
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
