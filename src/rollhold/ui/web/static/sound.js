/** Short sounds, made on the spot. */
import { part, say } from "./dom.js";
import { recall, remember } from "./memory.js";

/** Each is some notes, in hertz. */
const TUNES = {
  roll: [190, 150, 210, 170],
  stop: [440, 550],
  turn: [660, 880],
  loss: [260, 200],
  disaster: [300, 240, 190, 140, 100],
  triumph: [520, 660, 780, 1040],
};

/** @type {AudioContext?} */
let audio = null;

/** @param {keyof TUNES} name @param {number} [delay] in seconds */
export function sound(name, delay = 0) {
  if (!audio || recall("muted")) return;
  const length = name === "roll" ? 0.05 : 0.1;
  for (const [number, pitch] of TUNES[name].entries()) {
    const [note, loudness] = [audio.createOscillator(), audio.createGain()];
    const start = audio.currentTime + delay + number * length;
    note.type = "triangle";
    note.frequency.value = pitch;
    loudness.gain.setValueAtTime(0.2, start);
    loudness.gain.exponentialRampToValueAtTime(0.01, start + length);
    note.connect(loudness).connect(audio.destination);
    note.start(start);
    note.stop(start + length);
  }
}

const label = () => say("sound", recall("muted") ? "Unmute" : "Mute");

// A browser allows sound only after a tap or a key.
for (const kind of ["click", "keydown"]) {
  addEventListener(kind, () => (audio ??= new AudioContext()).resume());
}
part("sound").onclick = () => {
  remember("muted", recall("muted") ? "" : "yes");
  label();
};
label();
