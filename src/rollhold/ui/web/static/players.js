/** The players' cards, which become the standings when the game is over, and the turns. */
/** @import {Board, TableNews} from "./types.js" */
import { fill, make, part, show } from "./dom.js";
import { askToLeave, noteOn, ownSeats, seatCard } from "./seats.js";

/** @type {Record<number, string>} the cards' classes in table.css, by how many there are */
const LOOKS = { 2: "few", 3: "few small narrow", 4: "small", 5: "small narrow", 6: "small narrow" };

/** @param {TableNews} table @param {Board} board */
export function drawPlayers(table, board) {
  const { cards, log, ending } = board;
  const order = ending?.standings ?? [...cards.keys()];
  part("cards").className = ending ? "" : LOOKS[cards.length];
  part("cards").ariaLabel = ending ? "Standings" : "Players";
  fill("cards", [table.code, cards, table.sitters, table.leaving_closes, ending?.standings], () =>
    order.map((player) => card(table, board, player)),
  );
  fill("log", log, () =>
    [...log].reverse().map((turn) => make("li", {}, ...turn.map((text) => make("span", {}, text)))),
  );
  show("leave", ownSeats(table).length && !ending);
  part("leave").onclick = () => askToLeave(table);
}

/** @param {number} number @param {string} noun */
const counted = (number, noun) => (number ? `${number} ${noun}${number > 1 ? "s" : ""}` : "");

/** @param {TableNews} table @param {Board} board @param {number} player */
function card(table, { cards, ending }, player) {
  const [{ name, score, points, status, is_lit, hints, wins }, sitter] = [cards[player], table.sitters[player]];
  const shares = [score, points].map((amount) => {
    const share = make("i", {});
    share.style.width = `${(100 * amount) / table.target}%`;
    return share;
  });
  // A finished game keeps its players' names, even if a newcomer has taken a seat since.
  const shownName = ending ? name : sitter.name;
  const sitting = shownName.endsWith(sitter.name) ? noteOn(sitter) : `now ${sitter.name}`;
  const notes = [counted(wins, "win"), sitting, counted(hints, "hint")].filter(Boolean);
  const contents = [
    make("span", { class: "name" }, make("bdi", {}, shownName)),
    make("span", { class: "score" }, `${score}`),
    make("span", { class: "status" }, ending ? `${1 + ending.standings.indexOf(player)}.` : status),
    make("small", {}, notes.join(", ")),
    make("span", { class: "bar" }, ...shares),
  ];
  const attributes = { "data-seat": player, class: is_lit ? "lit" : "" };
  return make("li", attributes, seatCard(table, sitter, ...contents));
}
