// Shows whichever of the lobby, the table and a notice the host's latest state calls for.

import { byId, words } from "./elements.js";
import { Link } from "./link.js";
import { Lobby, returnToSeat } from "./lobby.js";
import { Table } from "./table.js";

/** @param {string} id */
function showOnly(id) {
  for (const screen of document.querySelectorAll("main")) screen.hidden = screen.id !== id;
}

async function main() {
  const link = new Link();
  const lobby = new Lobby(link);
  const table = new Table(link);
  let isFirst = true;
  const farewell = await link.follow(
    (state) => {
      showOnly(state.seat === null ? "lobby" : "table");
      if (state.seat !== null) {
        table.receive(state);
      } else {
        if (isFirst && !state.name) returnToSeat();
        lobby.show(state);
      }
      isFirst = false;
    },
    (online) => {
      byId("offline").hidden = online;
    },
  );
  showOnly("notice");
  byId("offline").hidden = true;
  byId("notice-title").textContent = document.title = words.no_link;
  byId("notice-text").textContent = farewell;
}

main();
