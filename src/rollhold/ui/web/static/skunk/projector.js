/** The teacher's page: what the class looks at, and the keys that run the game. */
/** @import {Board, Leader, News, Projector, Step} from "./types.js" */
import { send } from "../connection.js";
import { ask, closeDialog, openDialog } from "../dialog.js";
import { faceKeys } from "../dice.js";
import { button, field, fill, keyOf, make, part, say, short, show } from "../dom.js";
import { tellDisconnection, tellProblem } from "../notices.js";
import { sound } from "../sound.js";
import { RULES, watch } from "./board.js";
import { drawSlide } from "./lesson.js";
import { drawNames, showClass } from "./names.js";

/** @type {Step[]} those that have a button, whose id is the step's name */
const STEPS = ["undo", "back", "again", "end round", "roll", "next"];

/** @type {{projector: Projector, board: Board, link: string}} */
let latest;
let firstFace = 0; // of a real roll, until its second is entered

/** @param {News} news */
function draw({ board, projector, link }) {
  show("screens", projector);
  if (!projector) return tellDisconnection("This page needs the projector's link, which the host has.");
  const { steps, main_step, slide, leaders, claims, dice_prompt } = projector;
  if (latest && board.at !== latest.board.at && board.faces.length) sound(board.drama || "roll");
  else if (latest && board.count && board.count !== latest.board.count) sound("turn");
  latest = { projector, board, link };

  const isWaiting = !board.rounds && board.count === null;
  show("game", !slide);
  show("lesson", slide);
  show("invitation", isWaiting);
  show("felt", !isWaiting);
  show("leading", !isWaiting && projector.names.length);
  say("link", link);
  fill("leaders", leaders, () => (leaders.length ? leaders.map(leaderRow) : [make("li", {}, "All level")]));
  drawNames(projector);
  drawSlide(slide);
  fill("claim", claims[0] ?? "", () => (claims.length ? claimFor(claims[0]) : []));

  field("real-dice").checked = projector.real_dice;
  if (!dice_prompt) firstFace = 0;
  drawKeypad();
  show("download", projector.csv);
  for (const step of STEPS) {
    show(idOf(step), steps.includes(step));
    part(idOf(step)).classList.toggle("main", step === main_step);
  }
}

const idOf = (/** @type {Step} */ step) => step.replace(" ", "-");

/** @param {Leader} leader */
function leaderRow({ place, who, score }) {
  return make("li", {}, make("span", { class: "muted" }, `${place}.`), make("p", {}, who), make("b", {}, `${score}`));
}

/** @param {string} name */
function claimFor(name) {
  const answer = (/** @type {boolean} */ agree) => () => send({ do: "Answer", name, agree });
  const question = make("p", {}, `Is ${short(name)} on a new phone?`);
  return [question, button("Yes", answer(true)), button("No", answer(false))];
}

// Real dice.

function drawKeypad() {
  const { dice_prompt } = latest.projector;
  show("keypad", dice_prompt);
  show("count", !dice_prompt);
  if (dice_prompt) say("line", firstFace ? `${firstFace} and…` : dice_prompt);
}

/** @param {number} face */
function enter(face) {
  if (!latest.projector.dice_prompt) {
    tellProblem("Press Space first. Throw the dice once the choices have closed.");
  } else if (face < 1 || face > 6) {
    tellProblem(`A die has no face ${face}.`);
  } else if (firstFace) {
    send({ do: "Enter", faces: [firstFace, face] });
    firstFace = 0;
  } else {
    firstFace = face;
    drawKeypad();
  }
}

// Orders.

/** @param {Step?} step */
function order(step) {
  if (step === "undo" && firstFace) {
    firstFace = 0;
    drawKeypad();
  } else if (step) {
    send({ do: "Order", step });
  }
}

/** Space always takes the main step, whichever button was last clicked. @param {KeyboardEvent} event */
function onKey(event) {
  if (!latest || document.querySelector("dialog[open]") || event.ctrlKey || event.metaKey || event.altKey) return;
  const [key, { main_step, real_dice }] = [keyOf(event), latest.projector];
  /** @type {Record<string, Step?>} A presenter's clicker sends Page Down and Page Up. */
  const steps = { space: main_step, pagedown: main_step, pageup: "back", r: "roll", u: "undo", e: "end round" };
  if (key in steps) event.preventDefault();
  if (event.repeat) return;
  if (key in steps) order(steps[key]);
  else if (key === "backspace" && firstFace) order("undo");
  else if (/^\d$/.test(key) && real_dice) enter(Number(key));
}

function download() {
  // Excel reads accents only after a byte-order mark.
  const href = URL.createObjectURL(new Blob(["\ufeff", latest.projector.csv], { type: "text/csv" }));
  make("a", { href, download: "skunk.csv" }).click();
}

function showLink() {
  const code = make("img", { src: "skunk/qr.svg", alt: "The pupils' link, as a QR code" });
  openDialog("Join here", [code, make("p", {}, latest.link)], [button("Close", closeDialog)]);
}

function askToClose() {
  const text = "The names and the scores are forgotten. If you want the results, download them first.";
  ask("Close the table?", [text], { "Close the table": () => order("close"), Cancel() {} });
}

for (const step of STEPS) part(idOf(step)).onclick = () => order(step);
faceKeys().forEach((key, place) => {
  key.onclick = () => enter(place + 1);
  part("keypad").append(key);
});
part("rules").append(...RULES.map((text) => make("li", {}, text)));
part("real-dice").onchange = () => send({ do: "UseRealDice", on: field("real-dice").checked });
part("show-names").onclick = () => showClass(latest.projector.names);
part("show-link").onclick = showLink;
part("download").onclick = download;
part("close").onclick = askToClose;
addEventListener("keydown", onKey);
addEventListener("hashchange", () => location.reload()); // the host's key is read only on loading
watch(draw);
