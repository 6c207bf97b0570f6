/** Draws the screens of the lesson. */
/** @import {Curve, Odds, RoundChart, Slide, Square} from "./types.js" */
import { paint } from "../dice.js";
import { button, fill, make, makeSvg, say } from "../dom.js";
import { tableOf } from "./board.js";

const SETTLING = 6000; // ms in which the many games are played out
const MOST = { round: 40, bank: 200 }; // on the sliders

/** @param {Slide?} slide */
export function drawSlide(slide) {
  say("slide-title", slide?.title ?? "");
  say("slide-note", slide?.note ?? "");
  fill("slide", slide, () => {
    if (slide?.figures) return [tableOf(slide.figures)];
    if (slide?.grid) return [gridOf(slide.grid)];
    if (slide?.rounds) return [whereWeSat(slide.rounds)];
    if (slide?.odds) return oneMoreRoll(slide.odds);
    return slide?.curves ? manyGames(slide.curves) : [];
  });
}

/** @param {number} x @param {number} y @param {string | number} text */
const label = (x, y, text, kind = "") => makeSvg("text", { x, y, class: kind }, `${text}`);

/** @param {number} width @param {number} height @param {string} title @param {...Element} parts */
function chart(width, height, title, ...parts) {
  return makeSvg("svg", { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": title }, ...parts);
}

/** @param {Square[]} squares row by row */
function gridOf(squares) {
  function die(/** @type {number} */ face) {
    const picture = make("span", { class: "die", role: "img", "aria-label": face });
    paint(picture, face);
    return picture;
  }
  const faces = [1, 2, 3, 4, 5, 6];
  const cells = squares.map(({ drama, times }) => make("div", { "data-drama": drama }, times ? `×${times}` : ""));
  const rows = faces.flatMap((face) => [die(face), ...cells.slice(6 * face - 6, 6 * face)]);
  return make("div", { id: "grid" }, make("span", {}), ...faces.map(die), ...rows);
}

/** Each round is a line of points, with a bar for those who sat at each. @param {RoundChart[]} rounds */
function whereWeSat(rounds) {
  const stops = rounds.flatMap((round) => round.stops);
  const farthest = Math.max(30, ...stops.map((stop) => stop.points));
  const isCounted = stops.some((stop) => stop.sat); // it is not, for a class on paper
  const tallest = Math.max(1, ...stops.map((stop) => stop.sat));
  const across = (/** @type {number} */ points) => 50 + (700 * points) / farthest;
  const parts = rounds.flatMap(({ letter, stops, best, ending }, round) => {
    const [low, high] = [best[0], best[best.length - 1]];
    const floor = 74 + 104 * round;
    // Points come in jumps, so the band runs on to the first chance to sit beyond the best place.
    const end = stops.find((stop) => stop.points >= high)?.points ?? high;
    const band = { x: across(low) - 5, y: floor - 68, width: across(end) - across(low) + 10, height: 68, class: "best" };
    const bars = stops.flatMap(({ points, sat }) => {
      const [x, height] = [across(points), 3 + (42 * sat) / tallest];
      const bar = makeSvg("rect", { x: x - 14, y: floor - height, width: 28, height, class: "bar" });
      return [bar, label(x, floor - height - 4, isCounted ? sat : "", "strong"), label(x, floor + 23, points)];
    });
    const axis = makeSvg("path", { d: `M50 ${floor}H770`, class: "axis" });
    const words = [label(895, floor - 34, `Best: ${low < high ? `${low}–` : ""}${high}+`, "strong"), label(895, floor, ending)];
    return [makeSvg("rect", band), axis, ...bars, label(20, floor, letter, "letter"), ...words];
  });
  return chart(1000, 520, "How many sat at each number of points, in each round", ...parts);
}

/** Two sliders, and a map on which each place that they have tried leaves a mark. @param {Odds} odds */
function oneMoreRoll({ safe, safe_points, hurt, wipe }) {
  const across = (/** @type {number} */ bank) => 70 + (400 * bank) / MOST.bank;
  const up = (/** @type {number} */ round) => 440 - (420 * round) / MOST.round;
  const marks = makeSvg("g", {});
  const map = chart(
    ...[500, 510, "The places tried, by bank and round", makeSvg("path", { d: "M70 20V440H470", class: "axis" })],
    ...[0, 50, 100, 150, 200].map((bank) => label(across(bank), 470, bank)),
    ...[0, 10, 20, 30, 40].map((round) => label(45, up(round) + 8, round)),
    ...[label(270, 500, "Bank"), label(210, 35, "Points in the round"), label(330, 110, "◆ Stand", "stand"), label(430, 110, "■ Sit", "sit"), marks],
  );
  const [round, bank] = [slider(MOST.round, 1), slider(MOST.bank, 5)];
  const words = make("div", { id: "weighing", role: "status" });
  const names = [make("span", {}), make("span", {})];

  function weigh() {
    const [points, banked] = [round.valueAsNumber, bank.valueAsNumber];
    const risk = hurt * points + wipe * banked;
    const choice = risk < safe_points ? "Stand" : risk > safe_points ? "Sit" : "Either";
    [names[0].textContent, names[1].textContent] = [`${points} points in the round`, `${banked} in the bank`];
    words.replaceChildren(
      ...scale("Gains", safe_points, `${safe} rolls add ${safe_points / safe}, on average`, "stand"),
      ...scale("Risks", risk, `${hurt} rolls lose ${points}${banked ? `, and two 1s lose ${banked} more` : ""}`, "sit"),
      make("b", { class: choice.toLowerCase() }, choice),
    );
    return choice;
  }
  function mark() {
    const [choice, x, y] = [weigh(), across(bank.valueAsNumber), up(round.valueAsNumber)];
    const shape = choice === "Sit" ? `M${x - 7} ${y - 7}h14v14h-14z` : `M${x - 8} ${y}l8 -9l8 9l-8 9z`;
    marks.append(makeSvg("path", { d: shape, class: choice.toLowerCase() }));
  }
  /** @param {string} verb @param {number} sum over all 36 rolls @param {string} why @param {string} kind */
  function scale(verb, sum, why, kind) {
    const bar = make("i", { class: kind });
    bar.style.width = `${(100 * sum) / (hurt * MOST.round + wipe * MOST.bank)}%`;
    return [make("p", {}, `${verb} ${sum}/36 = ${(sum / 36).toFixed(2)}`), bar, make("small", {}, why)];
  }
  const reveal = button("Show the line", () => {
    const line = `M${across(0)} ${up(safe_points / hurt)}L${across(safe_points / wipe)} ${up(0)}`;
    map.append(makeSvg("path", { d: line, class: "found" }), label(300, 225, `${hurt} × points + bank = ${safe_points}`, "strong"));
    reveal.remove();
  });
  round.oninput = bank.oninput = weigh;
  round.onchange = bank.onchange = mark;
  round.value = "5";
  mark();
  const sliders = [round, bank].map((each, at) => make("label", {}, names[at], each));
  return [make("div", { id: "sliders" }, ...sliders, words, reveal), map];
}

/** @param {number} max @param {number} step */
const slider = (max, step) => /** @type {HTMLInputElement} */ (make("input", { type: "range", max, step, value: 0 }));

/** Each rule's average so far, as the games go by, beside its exact value. @param {Curve[]} curves */
function manyGames(curves) {
  const [{ games }, means] = [curves[0], curves.flatMap((curve) => curve.averages)];
  const [low, high] = [5 * Math.floor(Math.min(...means) / 5), 5 * Math.ceil(Math.max(...means) / 5)];
  const levels = Array.from({ length: 1 + (high - low) / 5 }, (_, step) => low + 5 * step);
  const span = Math.log(games[games.length - 1] / games[0]);
  const across = (/** @type {number} */ played) => 55 + (400 * Math.log(played / games[0])) / span;
  const up = (/** @type {number} */ mean) => 440 - (420 * (mean - low)) / (high - low);
  const lines = curves.map((_, rule) => makeSvg("polyline", { "data-seat": rule }));
  const graph = chart(
    ...[500, 510, "Each rule's average total, as more games are played", makeSvg("path", { d: "M55 20V440H455", class: "axis" })],
    ...curves.map(({ exact }, rule) => makeSvg("path", { d: `M55 ${up(exact)}H480`, "data-seat": rule, class: "exact" })),
    ...[10, 100, 1000, 10000].map((played) => label(across(played), 470, played.toLocaleString("en"))),
    ...levels.map((mean) => label(28, up(mean) + 8, mean)),
    ...[label(255, 500, "Games"), ...lines],
  );
  const key = make("div", { id: "key" });
  const start = matchMedia("(prefers-reduced-motion)").matches ? -Infinity : performance.now();

  function advance() {
    const shown = Math.min(games.length, 1 + Math.floor((games.length * (performance.now() - start)) / SETTLING));
    curves.forEach(({ averages }, rule) => {
      const points = averages.slice(0, shown).map((mean, at) => `${across(games[at])},${up(mean)}`);
      lines[rule].setAttribute("points", points.join(" "));
    });
    const rows = curves.map(({ rule, averages, exact }) => [rule, averages[shown - 1].toFixed(2), exact.toFixed(2)]);
    key.replaceChildren(tableOf({ headings: ["Sit", `${games[shown - 1].toLocaleString("en")} games`, "Exact"], rows }));
    key.querySelectorAll("tbody th").forEach((name, rule) => name.setAttribute("data-seat", `${rule}`));
    if (shown < games.length) setTimeout(advance, 50);
  }
  advance();
  return [graph, key];
}
