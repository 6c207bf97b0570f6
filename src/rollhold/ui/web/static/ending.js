/** The end of a game: the result, the verdict, the graph and the worst decisions. */
import { fill, make, part, say, show } from "./dom.js";

const SVG = "http://www.w3.org/2000/svg";

/** @param {import("./types.js").Game} game */
export function drawEnding({ winner, result, series, review }) {
  show("ending", result);
  part("ending").dataset.seat = `${winner}`;
  say("result", result);
  say("series", series);
  say("verdict", review?.verdict ?? "");
  fill("graph", review, () => (review ? [graph(review), make("figcaption", {}, review.graph)] : []));
  fill("worst", review, () => (review?.worst ?? []).map((text) => make("li", {}, text)));
}

/** Each line's heights run from 0 to 1. @param {import("./types.js").Review} review */
function graph({ lines, graph: title }) {
  const picture = document.createElementNS(SVG, "svg");
  picture.setAttribute("viewBox", "0 -0.04 1 1.08");
  picture.setAttribute("preserveAspectRatio", "none");
  picture.setAttribute("role", "img");
  picture.ariaLabel = title;
  /** @param {number[]} heights @param {number} [player] */
  function draw(heights, player) {
    const line = picture.appendChild(document.createElementNS(SVG, "polyline"));
    const points = heights.map((height, at) => `${at / (heights.length - 1)},${1 - height}`);
    line.setAttribute("points", points.join(" "));
    if (player === undefined) line.style.stroke = "var(--line)";
    else line.dataset.seat = `${player}`;
  }
  if (lines.length === 1) draw([0.5, 0.5]);
  lines.forEach(draw);
  return picture;
}
