/** A game in progress: draws each view, and turns taps and keys into requests. */
/** @import {Action, Board, TableNews} from "./types.js" */
import { send } from "./connection.js";
import { ask } from "./dialog.js";
import { drawDice, tumble } from "./dice.js";
import { allow, field, part, say, show } from "./dom.js";
import { drawEnding } from "./ending.js";
import { drawKeypad, enter } from "./keypad.js";
import { drawPlayers } from "./players.js";
import { drawOffer } from "./seats.js";
import { sound } from "./sound.js";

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
    asked = false;
  }
  [shown, coming] = [{ table, board }, null];
  drawPlayers(table, board);
  drawEnding(table, board);
  drawFelt(table, board);
  drawControls(table, board);
  if (board.doubt && asked) {
    const { action, title, text } = board.doubt;
    const insist = () => shown && send({ do: "Move", at: shown.board.at, action, sure: true });
    ask(title, [text], { "Do it anyway": insist, "Think again"() {} });
    asked = false;
  }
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
    allow(part(id), board.my_turn && board[id].allowed);
    part(id).dataset.seat = `${board.player}`;
  }
  show("moves", !drawOffer("playing-offer", table) && (isPlaying || real_dice));
  show("roll", isPlaying && !real_dice);
  show("stop", isPlaying && !board.paused);
  show("go-on", board.paused);
  show("ask", isPlaying && hints);
  allow(part("ask"), board.my_turn);
  show("undo", real_dice);
  allow(part("undo"), board.may_undo);
  show("keypad", isPlaying && real_dice);
  drawKeypad(board);
  show("picking", isPlaying && board.has_pairs && !real_dice);
  field("pick-pairs").checked = board.pick_pairs;
  const focused = /** @type {HTMLElement} */ (document.activeElement);
  if (focused === document.body || !focused.getClientRects().length) {
    // Not Rematch, which a key pressed once too often would start.
    part(board.ending ? "result" : real_dice ? "stop" : "roll").focus({ preventScroll: true });
  }
}

/** Sends a request that needs nothing but the moment that it answers.
 * @param {"Undo" | "GoOn" | "AskHint"} verb */
function request(verb) {
  if (shown && !coming) send({ do: verb, at: shown.board.at });
}

/** @param {Action} action */
function move(action) {
  if (!shown?.board.my_turn || coming || performance.now() < quietUntil) return;
  // Real dice may be on their way to the server, so only it knows whether the roll is whole.
  const isAllowed = shown.table.real_dice ? action === "stop" : shown.board[action].allowed;
  if (isAllowed) asked = send({ do: "Move", at: shown.board.at, action });
}

/** @param {number} die */
function pick(die) {
  const state = shown?.board.dice[die]?.state;
  if (!state || !shown?.board.my_turn || coming) return;
  send({ do: "Pick", at: shown.board.at, die, on: state !== "picked" });
}

function undo() {
  if (shown?.table.real_dice) request("Undo");
}

function askForHint() {
  if (shown?.table.hints && shown.board.my_turn) request("AskHint");
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const isTyping = document.querySelector("dialog[open]");
  if (!shown || isTyping || event.repeat || event.altKey) return;
  // By its place on the keyboard, where the layout has no Latin letters or plain digits.
  const typed = /^[a-z0-9?]$/i.test(event.key) ? event.key : event.code.replace(/^(Key|Digit)/, "");
  const key = typed.toLowerCase();
  if (event.ctrlKey || event.metaKey) {
    if (key === "z") undo();
  } else if (key === "r") move("roll");
  else if (key === "h" || key === "p") move("stop");
  else if (key === "u") undo();
  else if (key === "?") askForHint();
  else if (/^[1-6]$/.test(key) && shown.table.real_dice) enter(Number(key));
  else if (/^[1-6]$/.test(key) && shown.board.has_pairs) pick(Number(key) - 1);
}

addEventListener("keydown", onKey);
part("roll").onclick = () => move("roll");
part("stop").onclick = () => move("stop");
part("undo").onclick = undo;
part("ask").onclick = askForHint;
part("go-on").onclick = () => request("GoOn");
part("pick-pairs").onchange = () => send({ do: "Prefer", pick_pairs: field("pick-pairs").checked });
