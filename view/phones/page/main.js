// Shows whichever of the lobby, the table and a notice the host's latest state calls for, and the rules.

import { byId, html, redraw, words } from "./elements.js";
import { Link } from "./link.js";
import { Lobby } from "./lobby.js";
import { Table } from "./table.js";

/** @import { State } from "./types.js" */

const link = new Link();
const lobby = new Lobby(link, () => setMending(false));
const table = new Table(link);
/** @type {State | null} */ let latest = null;
let isMending = false; // a seated guest is in the lobby, to change their name or seat

/** @param {string} id */
function showOnly(id) {
  if (!byId(id).hidden) return;
  for (const screen of document.querySelectorAll("main")) screen.hidden = screen.id !== id;
  byId("about").hidden = id === "notice";
  scrollTo(0, 0);
  byId(id).querySelector("h1")?.focus({ preventScroll: true });
}

/** @param {State} state */
function show(state) {
  if (!latest && state.seat === null && !state.name) lobby.returnToSeat();
  latest = state;
  isMending &&= state.seat !== null;
  if (state.seat !== null) table.receive(state);
  if (state.seat === null || isMending) lobby.show(state);
  byId("aim").textContent = state.aim;
  redraw(byId("rules"), state.rules, () =>
    state.rules.flatMap(([title, text]) => [html("dt", {}, title), html("dd", {}, text)]),
  );
  showOnly(state.seat === null || isMending ? "lobby" : "table");
}

/** @param {boolean} wanted */
function setMending(wanted) {
  isMending = wanted;
  if (!latest) return;
  if (wanted) lobby.begin(latest.name);
  show(latest);
}

byId("mend").addEventListener("click", () => setMending(true));
byId("to-rules").addEventListener("click", () => {
  byId("about").scrollIntoView();
  byId("about-title").focus({ preventScroll: true });
});

link
  .follow(show, (online) => {
    byId("offline").hidden = online;
  })
  .then((farewell) => {
    byId("notice-title").textContent = document.title = words.no_link;
    byId("notice-text").textContent = farewell;
    byId("offline").hidden = true;
    showOnly("notice");
  });
