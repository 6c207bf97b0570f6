/** The end of a game: the result, what to do next, and the coach's verdict. */
/** @import {Board, Ending, TableNews, Verdict, Wish} from "./types.js" */
import { send } from "./connection.js";
import { button, fill, make, makeSvg, part, say, show } from "./dom.js";
import { afterAPause } from "./guard.js";
import { askToLeave } from "./seats.js";

/** @type {{table: TableNews, at: string}} the latest news, for buttons that outlast it */
let latest;

/** @param {TableNews} table @param {Board} board */
export function drawEnding(table, { ending, at, id, changed_hands }) {
  const verdict = ending?.verdict;
  latest = { table, at };
  part("table").classList.toggle("over", Boolean(ending));
  show("outcome", ending);
  show("review", verdict);
  part("outcome").dataset.seat = `${ending?.standings[0]}`;
  say("result", ending?.result ?? "");
  say("readiness", ending?.readiness ?? "");
  const mayChoose = ending && table.sitters.some((each) => each.is_mine);
  fill("next", mayChoose ? [id, ending.my_wish] : null, () => (mayChoose ? choices(ending) : []));
  show("changed-hands", changed_hands);
  say("verdict", verdict?.text ?? "");
  fill("graph", verdict, () => (verdict ? [graph(verdict), make("figcaption", {}, verdict.graph)] : []));
  fill("worst", verdict, () => (verdict?.worst ?? []).map((text) => make("li", {}, text)));
}

/** @param {Ending} ending */
function choices({ my_wish }) {
  const wishFor = (/** @type {Wish?} */ wish) => () => send({ do: "Again", at: latest.at, wish });
  const leave = button("Leave", () => askToLeave(latest.table));
  const [undo, rematch] = [button("Not yet", wishFor(null)), button("Rematch", wishFor("rematch"))];
  const change = button("Change the game", wishFor("change"));
  rematch.classList.add("main");
  return [my_wish === "rematch" ? undo : rematch, my_wish === "change" ? undo : change, leave].map(afterAPause);
}

/** Each line's heights run from 0 to 1. @param {Verdict} verdict */
function graph({ lines, graph: title }) {
  const shape = { viewBox: "0 -0.04 1 1.08", preserveAspectRatio: "none" };
  const picture = makeSvg("svg", { ...shape, role: "img", "aria-label": title });
  /** @param {number[]} heights @param {number} [player] */
  function draw(heights, player) {
    const points = heights.map((height, at) => `${at / (heights.length - 1)},${1 - height}`);
    const line = picture.appendChild(makeSvg("polyline", { points: points.join(" ") }));
    if (player === undefined) line.style.stroke = "var(--line)";
    else line.dataset.seat = `${player}`;
  }
  if (lines.length === 1) draw([0.5, 0.5]);
  lines.forEach(draw);
  return picture;
}
