/** The keys for real dice, and what to say about the taps that the server does not have yet. */
/** @import {Board, Die, Receipt} from "./types.js" */
/** @import {Tap} from "./taps.js" */
import { faceKeys } from "./dice.js";
import { allow, part } from "./dom.js";
import { tellProblem } from "./notices.js";
import { addTap, hearOfTaps, waitingTaps } from "./taps.js";

const LOOKING = 2000; // ms for which a finger must rest, after a tap has been dropped

let interrupted = -Infinity; // when a tap was last dropped
/** @type {Tap[]} those that have been dropped since the finger last rested */
let dropped = [];

const isInterrupted = () => performance.now() - interrupted < LOOKING;

/** @param {Board} board @param {(face: number) => void} tapped */
export function drawKeypad(board, tapped) {
  part("keypad").querySelectorAll("button").forEach((key, place) => {
    allow(key, board.wants_face || waitingTaps().length);
    key.onclick = () => tapped(place + 1);
  });
}

/** Takes a tap, unless one has just been dropped. Those that follow a missing face would make rolls
 * that nobody threw: 3 4, 5 6, 6 2 without the 5 has a 6 6.
 * @param {Tap} tap @param {Board} board */
export function takeTap(tap, board) {
  if (isInterrupted()) return tellDropped([tap], board);
  if (typeof tap === "number" && !board.wants_face && !waitingTaps().length) {
    return tellDropped([tap], board, "No roll is due from you.");
  }
  tellDropped(addTap(tap, board), board);
}

/** @param {Board} board @param {Receipt?} receipt @param {string} problem the server's, if any */
export function hearOfKeys(board, receipt, problem) {
  const taps = hearOfTaps(board, receipt);
  tellDropped(board.doubt && taps[0] === "stop" ? taps.slice(1) : taps, board, problem);
}

/** @param {Tap[]} taps @param {Board} board */
function tellDropped(taps, board, why = "") {
  if (!taps.length) return;
  dropped = [...(isInterrupted() ? dropped : []), ...taps];
  interrupted = performance.now();
  tellProblem(`That ${inWords(dropped, board)} was not entered. ${why || "Look at the dice, and go on from there."}`);
}

/** @param {Tap[]} taps @param {Board} board */
function inWords(taps, board) {
  const stop = board.stop.label.split(/\W/)[0];
  return taps.map((tap) => (tap === "undo" ? "Undo" : typeof tap === "number" ? tap : stop)).join(" ");
}

/** Returns the board as the taps that are waiting have changed it. @param {Board} board @returns {Board} */
export function withWaitingTaps(board) {
  const taps = waitingTaps();
  if (!taps.length) return board;
  const faces = taps.filter((tap) => typeof tap === "number");
  const missing = faces.length === taps.length ? board.dice_left - faces.length : 0;
  const line = missing > 0 ? `Enter ${missing} more ${missing > 1 ? "dice" : "die"}.` : `Sending ${inWords(taps, board)}…`;
  const keepsSome = board.dice_left < board.dice.length;
  /** @param {Die} die @returns {Die} */
  function thrown({ face, state }) {
    if (keepsSome && (state === "set aside" || state === "picked")) return { face, state: "set aside" };
    const entered = faces.shift();
    return entered ? { face: entered, state: "rolled" } : { face: null, state: "not rolled yet" };
  }
  const dice = typeof taps[0] === "number" ? board.dice.map(thrown) : board.dice;
  return { ...board, dice, line, may_undo: true, hint: null, stop: { ...board.stop, allowed: missing <= 0 } };
}

part("keypad").append(...faceKeys());
