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
  "Best play has the highest average total, not the best chance of coming first.";

/** @type {News?} */
let latest = null;
// The moment of a tap that the host may not have yet, or "". It is kept even over a reload.
let tapped = recall("sitting at");

/** @param {string} moment */
function setTapped(moment) {
  tapped = moment;
  remember("sitting at", moment);
}

/** @param {News} news @param {boolean} isFirst */
function draw(news, isFirst) {
  const { board, me, claimed, namesake, problem } = news;
  if (tapped && isFirst) send({ do: "Sit", at: Number(tapped) });
  if (tapped && (tapped !== `${board.at}` || !me?.is_standing || problem)) setTapped("");
  if (latest?.me && !me) tellProblem("You are no longer at this table. You can join again.");
  if (me && latest?.me?.is_seated && board.at === latest.board.at + 1 && me.score < latest.me.score) {
    tellProblem("The last roll was taken back, so you are no longer seated.");
  }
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
