// Typing a name and taking a seat.

import { byId, html, marbleIcon, words } from "./elements.js";

/** @import { Link } from "./link.js" */
/** @import { LobbyState, Seat } from "./types.js" */

export class Lobby {
  #link;
  #name = /** @type {HTMLInputElement} */ (byId("name"));
  #joining = false;

  /** @param {Link} link */
  constructor(link) {
    this.#link = link;
    this.#name.value = recall("name");
    this.#name.addEventListener("keydown", (event) => event.key === "Enter" && this.#name.blur());
  }

  /** @param {LobbyState} state */
  show(state) {
    document.title = `${state.title} – Plyground`;
    byId("game").textContent = state.title;
    byId("naming").hidden = Boolean(state.name);
    byId("no-seat").hidden = state.seats.some((seat) => seat.free);
    byId("free-seats").replaceChildren(...state.seats.map((seat) => this.#button(seat)));
  }

  /** @param {Seat} seat */
  #button(seat) {
    const button = html(
      "button",
      { type: "button", "data-seat": seat.seat },
      marbleIcon(seat),
      html("b", {}, seat.title),
      html("small", {}, seat.free ? seat.player : words.taken),
    );
    button.disabled = !seat.free;
    button.addEventListener("click", () => this.#join(seat.seat));
    return button;
  }

  /** @param {string} seat */
  async #join(seat) {
    if (this.#joining) return;
    this.#joining = true;
    byId("problem").textContent = "";
    try {
      const { link } = await this.#link.send("join", { name: this.#name.value, seat });
      remember("name", this.#name.value);
      remember("link", link);
      if (link !== location.pathname) location.replace(link);
    } catch (error) {
      byId("problem").textContent = /** @type {Error} */ (error).message;
      if (!this.#name.value.trim()) this.#name.focus();
    }
    this.#joining = false;
  }
}

/** Someone who has closed the page scans the code again, and finds their own seat. */
export async function returnToSeat() {
  const link = recall("link");
  const reply = link ? await fetch(`${link}/state`).catch(() => null) : null;
  if (reply?.ok && link !== location.pathname) location.replace(link);
}

/** @param {string} key */
function recall(key) {
  try {
    return localStorage.getItem(key) ?? "";
  } catch {
    return ""; // the browser is set to store nothing
  }
}

/**
 * @param {string} key
 * @param {string} value
 */
function remember(key, value) {
  try {
    localStorage.setItem(key, value);
  } catch {
    // the link in the address bar still leads back
  }
}
