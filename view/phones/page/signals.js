// Catching the eye of someone who is watching the television.

import { html } from "./elements.js";

/** @import { Seat } from "./types.js" */

export const REDUCED_MOTION = matchMedia("(prefers-reduced-motion: reduce)");
const CHIME_HERTZ = [659, 880];
const CONFETTI = 60;

/** Browsers allow sound and vibration only once the page has been tapped. @type {AudioContext | null} */
let speaker = null;
addEventListener("click", allowSound, { capture: true, once: true });

/** It is suspended between chimes, to spare the battery. */
async function allowSound() {
  speaker = new AudioContext();
  await speaker.resume();
  await speaker.suspend();
}

/** A chime too, since an iPhone does not vibrate for a page. */
export async function callToMove() {
  if (!speaker) return;
  navigator.vibrate?.([70, 60, 70]);
  await speaker.resume();
  for (const [index, frequency] of CHIME_HERTZ.entries()) {
    const start = speaker.currentTime + 0.12 * index;
    const [tone, volume] = [new OscillatorNode(speaker, { frequency }), new GainNode(speaker)];
    volume.gain.setValueAtTime(0.12, start).exponentialRampToValueAtTime(0.001, start + 0.4);
    tone.connect(volume).connect(speaker.destination);
    tone.start(start);
    tone.stop(start + 0.4);
    if (index === CHIME_HERTZ.length - 1) tone.onended = () => speaker?.suspend();
  }
}

/** @param {Seat[]} seats The confetti has their colours. */
export function celebrate(seats) {
  if (REDUCED_MOTION.matches || document.hidden) return;
  for (let index = 0; index < CONFETTI; index++) {
    const flake = html("span", { class: "confetti" });
    flake.style.background = seats[index % seats.length].colour;
    flake.style.left = `${100 * Math.random()}%`;
    document.body.append(flake);
    const [drift, turns] = [120 * Math.random() - 60, 2 + 3 * Math.random()];
    const fall = { transform: `translate(${drift}px, 105vh) rotate3d(1, 0.6, 0.4, ${turns}turn)` };
    const timing = { duration: 1600 + 1200 * Math.random(), delay: 700 * Math.random(), easing: "ease-in" };
    flake.animate([{ transform: "translate(0, 0) rotate3d(1, 0.6, 0.4, 0turn)" }, fall], timing).onfinish =
      () => flake.remove();
  }
}
