/** A game in progress: draws each view, and turns taps and keys into requests. */
import { send } from "./connection.js";
import { beingEntered, drawDice, makeKeypad, tumble } from "./dice.js";
import { ask, field, part, say, show } from "./dom.js";
import { drawEnding } from "./ending.js";
import { drawPlayers } from "./players.js";
import { sound } from "./sound.js";

const TUMBLE = 450; // ms
const GUARD = 400; // a second tap this soon after a move is the other half of a double tap
const READING = 600; // the further time that a lost round stays on the table

/** @typedef {{table: import("./types.js").Table, game: import("./types.js").Game}} View */
/** @type {View?} what is on the screen */
let shown = null;
/** @type {View?} what will be, once the dice have landed */
let coming = null;
let quietUntil = 0;
let asked = false; // this page has sent a move, so any question about it is for this page
/** @type {number[]} the real dice entered so far */
let faces = [];

export function forgetGame() {
  shown = coming = null;
}

/** @param {import("./types.js").Table} table @param {import("./types.js").Game} game */
export function drawGame(table, game) {
  const isNewRoll = shown && shown.table.code === table.code && shown.table.at !== table.at && game.rolled;
  const isStill = table.settings.real_dice || matchMedia("(prefers-reduced-motion: reduce)").matches;
  if (isNewRoll && !coming) sound("roll");
  if (isNewRoll && !coming && !isStill) {
    tumble(game.dice);
    setTimeout(() => coming && land(coming), TUMBLE);
  } else if (!coming) {
    return land({ table, game });
  }
  coming = { table, game };
}

/** @param {View} view */
function land({ table, game }) {
  if (shown?.table.at !== table.at) {
    faces = [];
    if (shown) announce(shown.game, game);
    if (asked) quietUntil = performance.now() + (game.drama ? READING : 0) + (coming ? 0 : GUARD);
    asked = false;
  }
  [shown, coming] = [{ table, game }, null];
  drawPlayers(table, game);
  drawEnding(game);
  drawFelt(game);
  drawControls(table, game);
  if (game.question && asked) {
    const { action, title, text } = game.question;
    ask(title, [text], { "Do it anyway": () => request(action, { sure: true }), "Think again"() {} });
    asked = false;
  }
}

/** @param {import("./types.js").Game} before @param {import("./types.js").Game} now */
function announce(before, now) {
  const drama = /** @type {"loss" | "disaster" | "triumph" | ""} */ (now.drama);
  if (now.result || drama || !now.rolled) sound(now.result ? "triumph" : drama || "stop");
  if (now.my_turn && now.player !== before.player) {
    sound("turn", 0.5);
    if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(80);
  }
}

/** @param {import("./types.js").Game} game */
function drawFelt(game) {
  const isFresh = game.my_turn && !game.stop.allowed;
  const dice = faces.length ? beingEntered(game.dice, faces) : game.dice;
  drawDice(dice, game.my_turn, (die) => (game.has_pairs && !isFresh ? pick(die) : move("roll")));
  part("felt").className = `${game.drama} ${game.my_turn ? "mine" : ""}`;
  say("caption", game.caption || (isFresh ? "Your turn!" : ""));
  say("line", game.line);
  const hint = game.hint;
  say("hint", hint ? [hint.advice, hint.chances.join(", "), hint.reason].filter(Boolean).join("\n") : "");
}

/** @param {import("./types.js").Table} table @param {import("./types.js").Game} game */
function drawControls({ places, settings }, game) {
  const seated = places.some((place) => place.mine);
  const playing = seated && !game.result;
  for (const id of /** @type {const} */ (["roll", "stop"])) {
    say(id, game[id].label);
    part(id).ariaDisabled = `${!(game.my_turn && game[id].allowed)}`; // unlike disabled, it keeps the focus
    part(id).dataset.seat = `${game.player}`;
  }
  show("roll", playing && !settings.real_dice);
  show("stop", playing);
  show("keypad", playing && settings.real_dice);
  for (const key of part("keypad").children) key.ariaDisabled = `${!game.faces_wanted}`;
  show("rematch", seated && game.result);
  show("ask", playing && settings.hints);
  part("ask").ariaDisabled = `${!game.my_turn}`;
  show("undo", seated && settings.real_dice);
  part("undo").ariaDisabled = `${!game.may_undo && !faces.length}`;
  show("go-on", game.paused);
  show("picking", playing && game.has_pairs && !settings.real_dice);
  field("pick-pairs").checked = game.pick_pairs;
  const focused = /** @type {HTMLElement} */ (document.activeElement);
  if (focused === document.body || !focused.getClientRects().length) {
    // Not Rematch, which a key pressed once too often would start.
    const next = game.result ? "result" : settings.real_dice ? "stop" : "roll";
    part(next).focus({ preventScroll: true });
  }
}

/** A request names the moment that it answers, so the server can ignore a stale one.
 * @param {string} verb @param {object} fields */
function request(verb, fields = {}) {
  if (shown && !coming) send(verb, { at: shown.table.at, ...fields });
}

/** @param {"roll" | "stop"} action */
function move(action) {
  if (!shown?.game.my_turn || !shown.game[action].allowed || performance.now() < quietUntil) return;
  asked = true;
  request(action, { sure: false });
}

/** @param {number} die */
function pick(die) {
  const state = shown?.game.dice[die]?.state;
  if (state && shown?.game.my_turn) request("pick", { die, on: state !== "picked" });
}

/** @param {number} face */
function enter(face) {
  if (!shown?.game.faces_wanted) return;
  faces.push(face);
  if (faces.length < shown.game.faces_wanted) return land(shown);
  request("enter", { faces: faces.join("") });
  faces = [];
}

function undo() {
  if (shown && faces.pop()) land(shown);
  else if (shown?.game.may_undo) request("undo");
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const isTyping = document.querySelector("dialog[open]");
  if (!shown || isTyping || event.repeat || event.altKey) return;
  // By its place on the keyboard, where the layout has no Latin letters or plain digits.
  const typed = /^[a-z0-9?]$/i.test(event.key) ? event.key : event.code.replace(/^(Key|Digit)/, "");
  const key = typed.toLowerCase();
  if (event.ctrlKey || event.metaKey) return key === "z" ? undo() : undefined;
  if (key === "r") move("roll");
  else if (key === "h" || key === "p") move("stop");
  else if (key === "u") undo();
  else if (key === "?" && !part("ask").hidden) part("ask").click();
  else if (/^[1-6]$/.test(key) && shown.table.settings.real_dice) enter(Number(key));
  else if (/^[1-6]$/.test(key) && shown.game.has_pairs) pick(Number(key) - 1);
}

makeKeypad(enter);
addEventListener("keydown", onKey);
// A held Enter would press the same button again and again.
addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && event.preventDefault());
part("roll").onclick = () => move("roll");
part("stop").onclick = () => move("stop");
part("undo").onclick = undo;
part("ask").onclick = () => shown?.game.my_turn && request("hint");
part("go-on").onclick = () => request("go_on");
part("rematch").onclick = () => performance.now() > quietUntil && request("rematch");
part("pick-pairs").onchange = () => send("prefer", { pick_pairs: field("pick-pairs").checked });
