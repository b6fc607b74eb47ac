// Any other game: its diagram, and a button for each move.

import { html } from "./elements.js";

/** @import { DiagramState, Intents } from "./types.js" */

export class DiagramBoard {
  element = html("div", { class: "diagram" });
  #intents;

  /** @param {Intents} intents */
  constructor(intents) {
    this.#intents = intents;
  }

  /** @param {DiagramState} state */
  show(state) {
    const buttons = state.choices.map(({ move, title }) => {
      const button = html("button", { type: "button", class: move === state.hint ? "primary" : "" }, title);
      button.addEventListener("click", () => this.#intents.play(move));
      return button;
    });
    this.element.replaceChildren(html("pre", {}, state.picture.text), ...buttons);
  }

  async animate() {}
}
