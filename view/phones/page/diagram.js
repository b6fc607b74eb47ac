// Any other game: its diagram, and a button for each move.

import { html, moveButton } from "./elements.js";

/** @import { DiagramState, Intents } from "./types.js" */

export class DiagramBoard {
  element = html("div", { class: "diagram moves" });
  #intents;

  /** @param {Intents} intents */
  constructor(intents) {
    this.#intents = intents;
  }

  /** @param {DiagramState} state */
  show(state) {
    const buttons = state.choices.map((choice) => moveButton(choice, state.hint, this.#intents));
    this.element.replaceChildren(html("pre", {}, state.picture.text), ...buttons);
  }

  async animate() {}
}
