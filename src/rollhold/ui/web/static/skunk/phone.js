/** A pupil's page: a name, and then one big button. */
/** @import {Me, News} from "./types.js" */
import { send } from "../connection.js";
import { ask } from "../dialog.js";
import { allow, field, fill, make, part, say, short, show } from "../dom.js";
import { recall, remember } from "../memory.js";
import { tellProblem } from "../notices.js";
import { RULES, tableOf, watch } from "./board.js";

const VERDICT_NOTE =
  "Each choice is judged by what it scores on average, not by the roll that came. The rest is luck. " +
  "Best play has the highest average over your rounds, not the best chance of coming first.";

/** @type {News?} */
let latest = null;
// The moment of a tap that the host may not have yet, or "". It is kept even over a reload.
let tapped = recall("sitting at");

/** @param {string} moment */
function setTapped(moment) {
  tapped = moment;
  remember("sitting at", moment);
}

/** Sends a waiting tap again on a new socket, and forgets it once the host has dealt with it.
 * @param {News} news @param {boolean} isFirst */
function followTap({ board, me, problem }, isFirst) {
  // Even a tap that is too late by now is sent, so that the host can say so.
  if (isFirst) send({ do: "Sit", at: Number(tapped) });
  const isStillWaiting = tapped === `${board.at}` && me?.is_standing && !problem;
  if (!isStillWaiting) setTapped("");
}

/** Tells the pupil what the teacher has just done to them. @param {News} before @param {News} now */
function tellChanges(before, now) {
  if (before.claimed && !now.claimed && !now.me) tellProblem(`You were not let in as ${short(before.claimed)}.`);
  if (!before.me) return;
  if (!now.me) return tellProblem("This phone is no longer at the table.");
  // Nothing but an undo can take points from someone who was seated.
  const isNextMoment = now.board.at === before.board.at + 1;
  if (isNextMoment && before.me.is_seated && now.me.score < before.me.score) {
    tellProblem("The last roll was taken back, so you are no longer seated.");
  }
}

/** @param {News} news @param {boolean} isFirst */
function draw(news, isFirst) {
  const { me, claimed, namesake } = news;
  if (tapped) followTap(news, isFirst);
  if (latest) tellChanges(latest, news);
  latest = news;
  show("joining", !me);
  show("playing", me);
  say("claimed", claimed && `Ask your teacher to agree that you are ${claimed}.`);
  if (namesake) askAboutNamesake(namesake);
  if (me) drawMine(me, news);
}

/** @param {Me} me @param {News} news */
function drawMine({ name, score, place, is_standing, is_seated, status, verdict }, { board }) {
  say("my-name", name);
  say("score", `${score}`);
  say("place", place);
  const maySit = is_standing && board.count !== 0;
  say("sit", tapped ? "Sending…" : maySit ? `Sit and bank ${board.points}` : status);
  allow(part("sit"), maySit && !tapped);
  part("sit").classList.toggle("seated", is_seated);
  for (const each of ["felt", "sit"]) show(each, !verdict);
  show("verdict", verdict);
  fill("verdict", verdict, () => (verdict ? [tableOf(verdict), make("p", { class: "muted" }, VERDICT_NOTE)] : []));
}

/** @param {string} name one that another phone has */
function askAboutNamesake(name) {
  function addInitial() {
    field("name").value = `${name} `;
    field("name").focus();
    say("claimed", "");
    tellProblem("Add an initial, so that you are not mixed up.");
  }
  ask(`Is ${short(name)} you?`, [`Someone called ${name} has joined on another phone.`], {
    "Yes, that is me": () => send({ do: "Join", name, is_namesake: true }),
    [`No, I am another ${short(name)}`]: addInitial,
  });
}

part("sit").onclick = () => {
  if (!latest?.me || part("sit").ariaDisabled === "true") return;
  setTapped(`${latest.board.at}`);
  send({ do: "Sit", at: latest.board.at });
  drawMine(latest.me, latest);
};
part("joining").onsubmit = (event) => {
  event.preventDefault();
  send({ do: "Join", name: field("name").value });
};
part("show-rules").onclick = () => ask("Skunk", RULES, { Close() {} });
watch(draw);
