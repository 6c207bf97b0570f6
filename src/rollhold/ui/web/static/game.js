/** A game in progress: draws each view, and turns taps and keys into requests. */
/** @import {Action, Board, Doubt, TableNews} from "./types.js" */
/** @import {Tap} from "./taps.js" */
import { send } from "./connection.js";
import { ask, closeDialog } from "./dialog.js";
import { drawDice, tumble } from "./dice.js";
import { allow, field, keyOf, part, say, show } from "./dom.js";
import { drawEnding } from "./ending.js";
import { showIgnored } from "./guard.js";
import { drawKeypad, takeTap, withWaitingTaps } from "./keypad.js";
import { drawPlayers } from "./players.js";
import { drawOffer } from "./seats.js";
import { sound } from "./sound.js";
import { waitingTaps } from "./taps.js";

const TUMBLE = 450; // ms
const GUARD = 400; // a second tap this soon after a move is the other half of a double tap
const READING = 600; // the further time that a lost round stays on the table

/** @typedef {{table: TableNews, board: Board}} View */
/** @type {View?} what is on the screen */
let shown = null;
/** @type {View?} what will be, once the dice have landed */
let coming = null;
let quietUntil = 0;
let asked = false; // this page has sent a move, so any doubt about it is for this page
let doubted = ""; // the moment that the open dialog asks about, if it is about a move

export function forgetGame() {
  shown = coming = null;
}

/** @param {TableNews} table @param {Board} board */
export function drawGame(table, board) {
  const isNewRoll = shown && board.moves > shown.board.moves && board.rolled;
  const isStill = table.real_dice || matchMedia("(prefers-reduced-motion: reduce)").matches;
  if (isNewRoll && !coming) sound("roll");
  if (isNewRoll && !coming && !isStill) {
    tumble(board.dice);
    setTimeout(() => coming && land(coming), TUMBLE);
  } else if (!coming) {
    return land({ table, board });
  }
  coming = { table, board };
}

/** @param {View} view */
function land({ table, board }) {
  if (shown && board.moves > shown.board.moves) {
    announce(shown.board, board);
    if (asked) quietUntil = performance.now() + (board.drama ? READING : 0) + (coming ? 0 : GUARD);
    if (board.ending) scrollTo(0, 0);
    asked = waitingTaps().includes("stop");
  }
  if (doubted && doubted !== board.at) {
    closeDialog(); // the move that it asks about can no longer be made
    doubted = "";
  }
  [shown, coming] = [{ table, board }, null];
  drawPlayers(table, board);
  drawEnding(table, board);
  drawMoves(shown);
  if (board.doubt && asked) askAbout(board.doubt, shown);
}

/** @param {Doubt} doubt @param {View} view */
function askAbout({ action, title, text }, { table, board }) {
  const insist = () => (table.real_dice ? tap("stop anyway") : send({ do: "Move", at: board.at, action, sure: true }));
  ask(title, [text], { "Do it anyway": insist, "Think again"() {} });
  [asked, doubted] = [false, board.at];
  part("dialog").addEventListener("close", () => (doubted = ""), { once: true });
}

/** @param {View} view */
function drawMoves({ table, board }) {
  const tapped = table.real_dice ? withWaitingTaps(board) : board;
  drawFelt(table, tapped);
  drawControls(table, tapped);
}

/** @param {Board} before @param {Board} now */
function announce(before, now) {
  if (now.ending || now.drama || !now.rolled) sound(now.ending ? "triumph" : now.drama || "stop");
  if (now.my_turn && now.player !== before.player) {
    sound("turn", 0.5);
    if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(80);
  }
}

/** @param {TableNews} table @param {Board} board */
function drawFelt({ real_dice }, board) {
  const isFresh = board.my_turn && !board.stop.allowed && !board.cards[board.player].points;
  /** @param {number} die */
  function tapped(die) {
    if (board.has_pairs && !isFresh) pick(die);
    else if (!real_dice) move("roll");
  }
  drawDice(board.dice, board.my_turn, tapped);
  part("felt").className = `${board.drama} ${board.my_turn ? "mine" : ""}`;
  say("caption", board.caption || (isFresh ? "Your turn!" : ""));
  say("line", board.line);
  show("hint", board.hint);
  say("advice", board.hint?.text ?? "");
  part("why").onclick = () => board.hint && ask(board.hint.text, board.hint.reasons, { Close() {} });
}

/** @param {TableNews} table @param {Board} board */
function drawControls(table, board) {
  const { real_dice, hints } = table;
  const isSeated = table.sitters.some((each) => each.is_mine);
  const isPlaying = isSeated && !board.ending;
  for (const id of /** @type {const} */ (["roll", "stop"])) {
    say(id, board[id].label);
    allow(part(id), (board.my_turn || waitingTaps().length) && board[id].allowed);
    part(id).dataset.seat = `${board.player}`;
  }
  // An offer takes the place of every button but Undo.
  const mayMove = !drawOffer("playing-offer", table) && isPlaying;
  show("moves", mayMove || (isSeated && real_dice));
  show("roll", mayMove && !real_dice);
  show("stop", mayMove && !board.paused);
  show("go-on", board.paused);
  show("ask", mayMove && hints);
  allow(part("ask"), board.my_turn);
  show("undo", real_dice);
  allow(part("undo"), board.may_undo);
  show("keypad", mayMove && real_dice);
  drawKeypad(board, tap);
  show("picking", isPlaying && board.has_pairs && !real_dice);
  field("pick-pairs").checked = board.pick_pairs;
  const focused = /** @type {HTMLElement} */ (document.activeElement);
  if (focused === document.body || !focused.getClientRects().length) {
    // Not Rematch, which a key pressed once too often would start.
    part(board.ending ? "result" : real_dice ? "stop" : "roll").focus({ preventScroll: true });
  }
}

/** Sends a request that needs nothing but the moment that it answers.
 * @param {"GoOn" | "AskHint"} verb */
function request(verb) {
  if (shown && !coming) send({ do: verb, at: shown.board.at });
}

/** @param {Tap} what */
function tap(what) {
  if (!shown?.table.real_dice || !shown.table.sitters.some((each) => each.is_mine)) return;
  takeTap(what, shown.board);
  drawMoves(shown);
}

/** @param {Action} action */
function move(action) {
  if (!shown) return;
  const { table, board } = shown;
  const isTooSoon = coming || performance.now() < quietUntil;
  if (table.real_dice) {
    const isAllowed = waitingTaps().length ? withWaitingTaps(board).stop.allowed : board.my_turn && board.stop.allowed;
    if (action === "roll" || !isAllowed) return showIgnored(part(action));
    asked = true;
    tap("stop");
  } else if (isTooSoon || !board.my_turn || !board[action].allowed) {
    showIgnored(part(action));
  } else {
    asked = send({ do: "Move", at: board.at, action });
  }
}

/** @param {number} die */
function pick(die) {
  const state = shown?.board.dice[die]?.state;
  if (!state || !shown?.board.my_turn || coming) return;
  send({ do: "Pick", at: shown.board.at, die, on: state !== "picked" });
}

function undo() {
  if (shown && withWaitingTaps(shown.board).may_undo) tap("undo");
  else showIgnored(part("undo"));
}

function askForHint() {
  if (shown?.table.hints && shown.board.my_turn) request("AskHint");
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const isTyping = document.querySelector("dialog[open]");
  if (!shown || isTyping || event.repeat || event.altKey) return;
  const key = keyOf(event);
  if (event.ctrlKey || event.metaKey) {
    if (key === "z") undo();
  } else if (key === "r") move("roll");
  else if (key === "h" || key === "p") move("stop");
  else if (key === "u") undo();
  else if (key === "?") askForHint();
  else if (/^[1-6]$/.test(key) && shown.table.real_dice) tap(Number(key));
  else if (/^[1-6]$/.test(key) && shown.board.has_pairs) pick(Number(key) - 1);
}

addEventListener("keydown", onKey);
part("roll").onclick = () => move("roll");
part("stop").onclick = () => move("stop");
part("undo").onclick = undo;
part("ask").onclick = askForHint;
part("go-on").onclick = () => request("GoOn");
part("pick-pairs").onchange = () => send({ do: "Prefer", pick_pairs: field("pick-pairs").checked });
