/** What a guest can do about a seat. The server says which choices there are. */
/** @import {SeatAction, Sitter, TableNews} from "./types.js" */
import { send } from "./connection.js";
import { ask } from "./dialog.js";
import { button, fill, make, short } from "./dom.js";
import { afterAPause } from "./guard.js";
import { askToTakeOver, sitDown } from "./joining.js";

/** @type {Record<SeatAction, string>} */
const LABELS = {
  claim: "This is me",
  "take back": "Take my seat back",
  "take over": "Take over this seat",
  "give up": "Give up my seat",
  "stand in": "Let the computer play",
  open: "Open the seat",
  remove: "Remove",
};
const LAST_TO_LEAVE = "You are the last player here, so the table closes if you leave.";

/** @param {TableNews} table */
export const ownSeats = (table) => table.sitters.filter((each) => each.actions.includes("give up"));

/** Says in a few words who is in a seat. @param {Sitter} sitter */
export function noteOn({ computer, is_mine, is_away, is_open }) {
  const state = is_open ? "open seat" : is_mine ? "you" : is_away && !computer ? "away" : "";
  return [computer, state].filter(Boolean).join(", ");
}

/** @param {string} code the table's @param {string} seat @param {SeatAction} action */
export function act(code, seat, action) {
  const change = () => void send({ do: "ChangeSeat", seat, action });
  if (action === "take over") askToTakeOver(code, seat);
  else if (action === "claim" || action === "take back") sitDown(change);
  else change();
}

/** Makes a seat's card. If anything can be done about the seat, a tap on it offers that.
 * @param {TableNews} table @param {Sitter} sitter @param {...Node} contents */
export function seatCard(table, sitter, ...contents) {
  const { name, actions } = sitter;
  const card = make(actions.length ? "button" : "div", { class: "card" }, ...contents);
  const choices = actions.map((action) => [LABELS[action], () => act(table.code, name, action)]);
  const texts = actions.map((action) => explain(table, action)).filter(Boolean);
  if (actions.length) {
    card.onclick = () => ask(`${name}'s seat`, texts, { ...Object.fromEntries(choices), Cancel() {} });
  }
  return card;
}

/** @param {TableNews} table @param {SeatAction} action */
function explain({ board, leaving_closes }, action) {
  switch (action) {
    case "claim":
      return "If this is you, in another browser, say so. A player who is here is asked to agree.";
    case "take back":
      return "This seat was yours, and you can take it back.";
    case "take over":
      return "It is open, so a newcomer can play on in it under their own name.";
    case "give up":
      if (leaving_closes) return LAST_TO_LEAVE;
      return board ? "If you leave, a newcomer or the computer can take your seat." : "";
    case "stand in":
      return "The computer can play for them until they come back.";
    default:
      return "";
  }
}

/** Asks which of this browser's players is leaving. @param {TableNews} table */
export function askToLeave(table) {
  const own = ownSeats(table);
  const choices = own.map(({ name }) => [
    own.length > 1 ? `Leave as ${name}` : "Leave",
    () => act(table.code, name, "give up"),
  ]);
  ask("Give up your seat?", [explain(table, "give up")], { ...Object.fromEntries(choices), Stay() {} });
}

/** @typedef {{text: string, seat?: string, actions?: SeatAction[]}} Offer */

/** Draws what a guest needs in place of the game's buttons, and returns whether there is any.
 * @param {string} id @param {TableNews} table */
export function drawOffer(id, table) {
  const offer = offerAt(table);
  fill(id, [table.code, offer], () => {
    if (!offer) return [];
    const { text, seat = "", actions = [] } = offer;
    const buttons = actions.map((each) => button(LABELS[each], () => act(table.code, seat, each)));
    const line = make("div", { class: "line" }, ...buttons.map(afterAPause));
    return [make("p", { role: "status" }, text), line];
  });
  return Boolean(offer);
}

/** @param {TableNews} table @returns {Offer?} */
function offerAt({ sitters, board, waiting }) {
  const isPlaying = sitters.some((each) => each.is_mine);
  const seatTo = (/** @type {SeatAction} */ action) => sitters.find((each) => each.actions.includes(action));
  const [lost, open] = [seatTo("take back"), seatTo("take over")];
  if (lost?.computer && !board?.my_turn && !board?.paused) {
    const text = `The computer is playing for you, ${short(lost.name)}.`;
    return { text, seat: lost.name, actions: ["take back"] };
  }
  if (isPlaying) return board && !board.ending ? offerToGetOn(sitters[board.player]) : null;
  if (lost) {
    const text = `You are watching. You were ${short(lost.name)}.`;
    return { text, seat: lost.name, actions: ["take back"] };
  }
  if (open) {
    const text = `You are watching. ${short(open.name)}'s seat is open.`;
    return { text, seat: open.name, actions: ["take over"] };
  }
  if (waiting?.has_room && !waiting.is_closed) return { text: "You have not joined." };
  const why = waiting ? "This table takes no more players." : "You are watching.";
  return { text: `${why} If one of these players is you, tap your name.` };
}

/** Offers a way past a seat that is holding the game up. @param {Sitter} due @returns {Offer?} */
function offerToGetOn({ name, is_open, actions }) {
  if (!actions.includes("stand in")) return null;
  const text = is_open ? `${short(name)}'s seat is open to a newcomer.` : `${short(name)} is away.`;
  return { text, seat: name, actions: is_open ? ["stand in"] : ["stand in", "open"] };
}
