/** What the projector and the phones have in common: the round, the dice and the count. */
/** @import {Board, Figures, News} from "./types.js" */
import { keepAwake } from "../awake.js";
import { connect, send } from "../connection.js";
import { drawDice } from "../dice.js";
import { fill, make, part, say, show } from "../dom.js";
import { tellDisconnection, tellProblem } from "../notices.js";

export const RULES = [
  "There are five rounds. Everyone stands for the first roll of each.",
  "Both dice are added to the round. After any roll you may sit, and keep those points in your bank.",
  "A 1 ends the round: if you are standing, you lose its points. Two 1s empty your bank too.",
  "The highest total wins.",
];

/** Connects, and keeps the board drawn. `draw` does the rest of the page.
 * @param {(news: News, isFirst: boolean) => void} draw `isFirst` is for a socket's first news */
export function watch(draw) {
  let isFirst = true;
  let answered = -1; // the moment whose closing this socket has answered
  /** @param {News} news */
  function heard(news) {
    tellDisconnection("");
    if (news.problem) tellProblem(news.problem);
    show("screens", true);
    keepAwake(!news.board.is_over);
    drawBoard(news.board);
    draw(news, isFirst);
    isFirst = false;
    // This comes after `draw`, which may have sent a tap again.
    const { at, count } = news.board;
    if (count === 0 && answered !== at && news.me?.is_standing) send({ do: "Stand", at });
    answered = count === 0 ? at : -1;
  }
  /** @param {string} reason */
  function lost(reason, forGood = false) {
    [isFirst, answered] = [true, -1];
    if (forGood) show("screens", false);
    tellDisconnection(reason);
  }
  /** @param {{do: string}} request */
  const sent = (request) => ["Hello", "Ping", "Stand"].includes(request.do) || tellProblem("");
  connect({ heard, lost, sent }, "skunk/socket");
}

/** @param {Board} board */
function drawBoard({ at, rounds, faces, drama, line, count }) {
  fill("letters", rounds, () =>
    [..."SKUNK"].map((letter, round) => make("span", round === rounds - 1 ? { class: "now" } : {}, letter)),
  );
  say("line", line);
  say("count", count === null ? "" : `${count || "…"}`);
  show("dice", count === null);
  part("felt").dataset.drama = count === null ? drama : "";
  const before = part("felt").dataset.at;
  if (before === `${at}`) return;
  drawDice([0, 1].map((die) => ({ face: faces[die] ?? null, state: "rolled" })), false, () => {});
  part("dice").classList.toggle("thrown", Boolean(before && faces.length));
  part("felt").dataset.at = `${at}`;
}

/** @param {Figures} figures */
export function tableOf({ headings, rows }) {
  const head = make("tr", {}, ...headings.map((text) => make(text ? "th" : "td", {}, text)));
  const body = rows.map(([label, ...cells]) =>
    make("tr", {}, make("th", { scope: "row" }, label), ...cells.map((text) => make("td", {}, text))),
  );
  return make("table", {}, make("thead", {}, head), make("tbody", {}, ...body));
}

// Dice that come back into view after a count that was undone must not tumble a second time.
part("dice").addEventListener("animationend", () => part("dice").classList.remove("thrown"));
