/** The keys for real dice. Each face goes to the server at once, which puts the roll together. */
/** @import {Board} from "./types.js" */
import { send } from "./connection.js";
import { paint } from "./dice.js";
import { allow, make, part } from "./dom.js";
import { isStillTapping } from "./guard.js";
import { tellProblem } from "./notices.js";

/** @type {Board?} */
let board = null;
let interrupted = -Infinity; // when a face was last refused
/** @type {number[]} the faces that have been refused since the finger last rested */
let refused = [];

/** @param {Board} shown */
export function drawKeypad(shown) {
  board = shown;
  for (const key of part("keypad").children) allow(key, board.wants_face);
}

/** Takes no more faces until the finger has rested. Once one face is missing, those that follow
 * it would make rolls that nobody threw: 3 4, 5 6, 6 2 without the 5 has a 6 6. */
export function interruptKeypad() {
  interrupted = performance.now();
}

/** @param {number} face */
export function enter(face) {
  const isInterrupted = isStillTapping(interrupted);
  if (!isInterrupted && board?.wants_face && send({ do: "Face", at: board.at, face })) {
    refused = [];
    return;
  }
  interruptKeypad();
  refused = isInterrupted ? [...refused, face] : [face];
  const advice = isInterrupted ? "Look at the dice, and go on from there." : "No roll is due from you.";
  tellProblem(`That ${refused.join(" ")} was not entered. ${advice}`);
}

for (let face = 1; face <= 6; face++) {
  const key = make("button", { class: "die", "aria-label": `Enter a ${face}` });
  paint(key, face);
  key.onclick = () => enter(face);
  part("keypad").append(key);
}
