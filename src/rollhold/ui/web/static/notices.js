/** The strip that tells a guest one thing at a time. It takes the heading's place, so it covers
 * nothing and moves nothing. */
/** @import {ClaimNews, News, TableNews} from "./types.js" */
import { send } from "./connection.js";
import { button, fill, make, short } from "./dom.js";
import { afterAPause } from "./guard.js";

const READING = 6000; // ms for which a notice is shown, if it needs no answer

/** @typedef {object} Notice
 * @property {string} text
 * @property {Record<string, () => void>} choices
 * @property {boolean} [passes] whether it goes by itself, once it has been read
 * @property {number} [claim] tells apart two claims that read the same */

let disconnection = "";
let problem = "";
/** @type {Notice?} */
let fromServer = null;
/** @type {ReturnType<typeof setInterval> | undefined} */
let reading;

/** @param {string} text why there is no connection, or "" once there is */
export function tellDisconnection(text) {
  disconnection = text;
  draw();
}

/** @param {string} text why a request was refused, or "" to clear that */
export function tellProblem(text) {
  problem = text;
  draw();
}

/** @param {News} news */
export function tellNews({ table, overview, closed }) {
  const elsewhere = overview?.tables.find((each) => each.notice);
  fromServer = table && noticeAt(table);
  if (elsewhere) {
    const { code, notice: text } = elsewhere;
    fromServer = { text, choices: { Look: () => (location.hash = code), OK: dismissal(code, text) } };
  }
  if (closed) fromServer = { text: closed, choices: { OK: dismissal("", closed) } };
  draw();
}

/** @param {string} table @param {string} text */
const dismissal = (table, text) => () => send({ do: "Dismiss", table, text });

/** @param {TableNews} table @returns {Notice?} */
function noticeAt({ code, claims, notices, sitters }) {
  const claim = claims.find((each) => !each.is_mine) ?? claims.at(0);
  if (claim) return noticeOf(claim);
  const text = notices.at(0);
  if (!text) return null;
  const isPlaying = sitters.some((each) => each.is_mine);
  const hasLostASeat = sitters.some((each) => each.actions.includes("take back"));
  const passes = notices.length > 1 || (isPlaying && !hasLostASeat);
  return { text, choices: { OK: dismissal(code, text) }, passes };
}

/** @param {ClaimNews} claim @returns {Notice} */
function noticeOf({ number, seat, is_mine }) {
  const answer = (/** @type {boolean} */ agree) => () => send({ do: "Answer", claim: number, agree });
  if (is_mine) {
    const text = `Waiting for a player to agree that you are ${short(seat)}.`;
    return { text, claim: number, choices: { Cancel: answer(false) } };
  }
  const text = `Someone in another browser says they are ${short(seat)}. Is that so?`;
  return { text, claim: number, choices: { Yes: answer(true), No: answer(false) } };
}

/** @returns {Notice?} */
function mostUrgent() {
  if (problem) return { text: `${problem} ${disconnection}`.trim(), choices: { OK: () => tellProblem("") } };
  if (disconnection) return { text: disconnection, choices: {} };
  return fromServer;
}

function draw() {
  const notice = mostUrgent();
  fill("notice", notice, () => {
    clearInterval(reading);
    if (!notice) return [];
    if (notice.passes) {
      reading = setInterval(() => {
        if (!document.hidden) notice.choices.OK();
      }, READING);
    }
    const buttons = Object.entries(notice.choices).map(([text, action]) => button(text, action));
    return [make("p", {}, notice.text), ...buttons.map(afterAPause)];
  });
}
