/** The taps of a game with real dice, on their way to the server.
 *
 * They wait here, even over a reload, until they make a whole roll, a stop or an undo. That is sent,
 * and sent again after each reconnection, until the server says what became of it. Only then is the
 * next one sent. So the record has all that was tapped, in order, or else the page says what not. */
/** @import {Board, Enter, Move, Receipt, Undo} from "./types.js" */
import { send } from "./connection.js";
import { recall, remember } from "./memory.js";

/** @typedef {number | "stop" | "stop anyway" | "undo"} Tap a number is a face */
/** @typedef {object} Queue
 * @property {string} at the moment that the first of them answers
 * @property {Enter | Move | Undo | null} asked the request that has no receipt yet
 * @property {Tap[]} taps those that come after it */

/** @type {Queue} */
let queue = { at: "", asked: null, taps: [], ...JSON.parse(recall("taps") || "{}") };
let isOnItsWay = false; // whether `asked` has been sent on the socket that is open now

/** Returns every tap that the server has not acknowledged. @returns {Tap[]} */
export function waitingTaps() {
  const { asked, taps } = queue;
  if (!asked) return taps;
  if (asked.do === "Enter") return [...asked.faces, ...taps];
  return [asked.do === "Undo" ? "undo" : "stop", ...taps];
}

/** Adds a tap. Returns any that have had to be dropped. @param {Tap} tap @param {Board} board */
export function addTap(tap, board) {
  if (!waitingTaps().length) queue.at = board.at;
  queue.taps.push(tap);
  return sendNext(board);
}

/** Takes in the server's news. Returns any taps that have had to be dropped.
 * @param {Board} board @param {Receipt?} receipt */
export function hearOfTaps(board, receipt) {
  if (!queue.at.includes(board.id)) {
    dropAll(); // they were for another game
  } else if (queue.asked && receipt?.at === queue.at) {
    if (!receipt.led_to) return dropAll();
    [queue.at, queue.asked, isOnItsWay] = [receipt.led_to, null, false];
  }
  return sendNext(board);
}

export function loseTaps() {
  isOnItsWay = false;
}

/** @param {Board} board @returns {Tap[]} */
function sendNext(board) {
  if (!queue.asked && queue.taps.length) {
    if (queue.at !== board.at) return dropAll(); // another player has moved since they were made
    const refused = takeRequest(board.dice_left);
    if (refused) return dropAll();
  }
  remember("taps", JSON.stringify(queue));
  if (queue.asked && !isOnItsWay) isOnItsWay = send(queue.asked);
  return [];
}

/** Makes the first taps into a request, if they are enough. Returns whether they make no sense.
 * @param {number} diceLeft */
function takeRequest(diceLeft) {
  const { at, taps } = queue;
  const faces = [];
  for (const [place, tap] of taps.entries()) {
    if (typeof tap === "number") faces.push(tap);
    else if (tap === "undo" && faces.length) faces.pop();
    else if (faces.length) return true; // a stop, in the middle of a roll
    else queue.asked = tap === "undo" ? { do: "Undo", at } : { do: "Move", at, action: "stop", sure: tap !== "stop" };
    if (faces.length && faces.length >= diceLeft) queue.asked = { do: "Enter", at, faces };
    if (queue.asked) {
      queue.taps = taps.slice(place + 1);
      return false;
    }
  }
  queue.taps = faces;
  return false;
}

function dropAll() {
  const dropped = waitingTaps();
  [queue, isOnItsWay] = [{ at: "", asked: null, taps: [] }, false];
  remember("taps", "");
  return dropped;
}
