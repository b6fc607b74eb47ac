// Typing a name and taking a seat, or changing either.

import { byId, html, marbleIcon, redraw, words } from "./elements.js";

/** @import { Link } from "./link.js" */
/** @import { State } from "./types.js" */

export class Lobby {
  #link;
  #onDone;
  #name = /** @type {HTMLInputElement} */ (byId("name"));
  #state = /** @type {State} */ ({});
  #sending = false;

  /**
   * @param {Link} link
   * @param {() => void} onDone
   */
  constructor(link, onDone) {
    this.#link = link;
    this.#onDone = onDone;
    this.begin("");
    this.#name.addEventListener("keydown", (event) => event.key === "Enter" && this.#name.blur());
    byId("done").addEventListener("click", () => this.#take(this.#state.seat));
  }

  /** @param {string} name */
  begin(name) {
    this.#name.value = name || recall("name");
    byId("problem").textContent = "";
  }

  /** @param {State} state */
  show(state) {
    this.#state = state;
    const isSeated = state.seat !== null;
    const mayChoose = state.seat === null || state.can_reseat;
    if (!isSeated) document.title = `${state.title} – Plyground`;
    byId("lobby-title").textContent = isSeated ? words.mend : words.welcome;
    byId("lobby-game").textContent = state.title;
    byId("naming").hidden = !isSeated && Boolean(state.name);
    byId("done").hidden = !isSeated;
    const isFull = !isSeated && !state.seats.some((seat) => seat.free);
    byId("no-seat").textContent = isFull ? words.no_seat : mayChoose ? "" : words.seat_fixed;
    const offers = state.seats.map((seat) => ({
      seat: { ...seat, status: "", progress: null },
      note: seat.seat === state.seat ? words.you : seat.free ? seat.player : words.taken,
      isOpen: seat.seat === state.seat || (seat.free && mayChoose),
    }));
    redraw(byId("free-seats"), offers, () =>
      offers.map(({ seat, note, isOpen }) => {
        const parts = [marbleIcon(seat), html("b", {}, seat.title), html("small", {}, note)];
        const button = html("button", { type: "button", "data-seat": seat.seat }, ...parts);
        button.disabled = !isOpen;
        button.addEventListener("click", () => this.#take(seat.seat));
        return button;
      }),
    );
  }

  /** Someone who has closed the page scans the code again, and finds their own seat. */
  async returnToSeat() {
    const path = recall("link");
    const reply = path && path !== location.pathname ? await fetch(`${path}/state`).catch(() => null) : null;
    if (reply?.ok) this.#link.switchTo(path);
  }

  /** @param {string | null} seat */
  async #take(seat) {
    if (this.#sending) return;
    this.#sending = true;
    byId("problem").textContent = "";
    const [name, old] = [this.#name.value, this.#state];
    try {
      if (old.seat === null) {
        const { link } = await this.#link.send("join", { name, seat });
        remember("link", link);
        this.#link.switchTo(link);
      } else {
        if (name !== old.name) await this.#link.send("rename", { name });
        if (seat !== old.seat) await this.#link.send("reseat", { seat });
        this.#onDone();
      }
      remember("name", name);
    } catch (error) {
      byId("problem").textContent = /** @type {Error} */ (error).message;
      if (!name.trim()) this.#name.focus();
    }
    this.#sending = false;
  }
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
