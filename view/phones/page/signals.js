// Reaching someone who is not looking: a chime, a vibration, words for a screen reader, and confetti.

import { byId, html, pause } from "./elements.js";

/** @import { Seat } from "./types.js" */

export const REDUCED_MOTION = matchMedia("(prefers-reduced-motion: reduce)");
const CHIME_HERTZ = [659, 880];
const START_MS = 1500; // a speaker that takes longer is waiting for a tap
const REST_MS = 1000;
const SENTENCES_KEPT = 12;
const CONFETTI = 60;

/** @type {AudioContext | null} */ let speaker = null;
let isAllowed = false;
let resting = 0;

// Browsers allow sound only after a tap on the page, and an iPhone asks again after a call or a locked screen.
addEventListener("click", allowSound, { capture: true });
document.addEventListener("visibilitychange", () => document.hidden || wakeSpeaker());
byId("allow-sound").addEventListener("click", chime);

function allowSound() {
  if (isAllowed) return;
  speaker?.close(); // one that was interrupted may never run again
  speaker = null;
  wakeSpeaker();
}

/** The speaker, if it may sound; otherwise the page asks for a tap. It rests soon after, to spare the battery. */
export async function wakeSpeaker() {
  if (!speaker) {
    const made = new AudioContext();
    made.onstatechange = () => made === speaker && String(made.state) === "interrupted" && setAllowed(false);
    speaker = made;
  }
  const asked = speaker;
  clearTimeout(resting);
  await Promise.race([asked.resume().catch(() => {}), pause(START_MS)]);
  if (asked !== speaker) return null;
  setAllowed(asked.state === "running");
  if (!isAllowed) return null;
  clearTimeout(resting);
  resting = setTimeout(() => asked.suspend(), REST_MS);
  return asked;
}

/** @param {boolean} allowed */
function setAllowed(allowed) {
  isAllowed = allowed;
  byId("allow-sound").hidden = allowed;
}

async function chime() {
  const sounding = await wakeSpeaker();
  if (!sounding) return;
  for (const [index, frequency] of CHIME_HERTZ.entries()) {
    const start = sounding.currentTime + 0.12 * index;
    const [tone, volume] = [new OscillatorNode(sounding, { frequency }), new GainNode(sounding)];
    volume.gain.setValueAtTime(0.12, start).exponentialRampToValueAtTime(0.001, start + 0.4);
    tone.connect(volume).connect(sounding.destination);
    tone.start(start);
    tone.stop(start + 0.4);
  }
}

export function callToMove() {
  navigator.vibrate?.([70, 60, 70]);
  chime();
}

/** @param {(string | false | undefined)[]} sentences For a screen reader, which reads them in turn. */
export function announce(...sentences) {
  const log = byId("spoken");
  for (const sentence of sentences) if (sentence) log.append(html("p", {}, sentence));
  while (log.childElementCount > SENTENCES_KEPT) log.firstElementChild?.remove();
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
