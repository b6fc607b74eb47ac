// The line to the host: it follows the game by long polling, and comes back after any break.

import { words } from "./elements.js";
import { spendTap } from "./taps.js";

/** @import { State } from "./types.js" */

const POLL_MS = 26_000; // longer than the host holds a poll
const REPLY_MS = 12_000;
const RETRY_MS = 1000;
const DEAD = 404;

export class Link {
  #path = location.pathname.replace(/\/$/, "");
  #version = "";
  #wake = () => {};

  /**
   * It ends only when the link is dead, with the host's words for that.
   * @param {(state: State) => void} onState
   * @param {(online: boolean) => void} onOnline
   * @returns {Promise<string>}
   */
  async follow(onState, onOnline) {
    // A phone that has slept may be waiting on a connection that is long gone.
    document.addEventListener("visibilitychange", () => document.hidden || this.#refresh());
    for (const event of ["online", "pageshow"]) addEventListener(event, () => this.#refresh());
    for (;;) {
      const reply = await this.#poll();
      if (reply === "woken") continue;
      if (reply?.status === DEAD) return reply.body.error;
      onOnline(reply?.status === 200);
      if (reply?.status === 200) {
        this.#version = reply.body.version;
        onState(reply.body);
      } else {
        this.#version = "";
        await new Promise((resolve) => {
          this.#wake = () => resolve(null);
          setTimeout(resolve, RETRY_MS);
        });
      }
    }
  }

  /**
   * The host's reply, or an Error whose message is fit to show.
   * @param {string} action
   * @param {object} wish
   */
  async send(action, wish = {}) {
    spendTap();
    const options = {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify(wish),
    };
    const reply = await request(`${this.#path}/${action}`, options, new AbortController(), REPLY_MS);
    if (!reply?.body.version || reply.body.version !== this.#version) this.#refresh();
    if (reply?.status !== 200) throw new Error(reply?.body.error ?? words.not_sent);
    return reply.body;
  }

  /**
   * Follow another link from now on. Loading its page instead would lose the tap that allows sound.
   * @param {string} path
   */
  switchTo(path) {
    this.#path = path;
    history.replaceState(null, "", path);
    this.#refresh();
  }

  #refresh() {
    this.#version = "";
    this.#wake();
  }

  async #poll() {
    const stop = new AbortController();
    let woken = false;
    this.#wake = () => {
      woken = true;
      stop.abort();
    };
    const reply = await request(
      `${this.#path}/state?after=${this.#version}`,
      {},
      stop,
      this.#version ? POLL_MS : REPLY_MS,
    );
    return woken ? "woken" : reply;
  }
}

/**
 * Null if no answer came.
 * @param {string} url
 * @param {RequestInit} options
 * @param {AbortController} stop
 * @param {number} patience
 */
async function request(url, options, stop, patience) {
  const timer = setTimeout(() => stop.abort(), patience);
  try {
    const response = await fetch(url, { ...options, signal: stop.signal });
    return { status: response.status, body: await response.json() };
  } catch {
    return null;
  } finally {
    clearTimeout(timer);
  }
}
