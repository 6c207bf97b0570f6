/** The cursor: the line or note that the keys act on. At the top, it is on the work as a whole. */
import { part } from "../static/dom.js";

const STOPS = "#top, [data-path] .line, .note[id]";
const LINES_IN_A_PAGE = 25;

const stops = () => /** @type {HTMLElement[]} */ ([...part("work").querySelectorAll(STOPS)]);

export const cursor = () => /** @type {HTMLElement?} */ (part("work").querySelector(".cursor"));

/** @param {Element | null | undefined} stop @param {ScrollLogicalPosition | null} scroll */
export function moveTo(stop, scroll = "nearest") {
  if (!stop) return;
  cursor()?.classList.remove("cursor");
  stop.classList.add("cursor");
  if (scroll) stop.scrollIntoView({ block: scroll });
}

/** Moves down, or up if `steps` is negative. Past the last line, the rest of the page scrolls.
 * @param {number} steps */
export function moveBy(steps) {
  const all = stops();
  const place = all.indexOf(/** @type {HTMLElement} */ (cursor())) + steps;
  const [last, isPage] = [all.at(-1), Math.abs(steps) > 1];
  const isAtTheEnd = cursor() === last && steps > 0;
  if (isAtTheEnd || !part("sum")) part("work").scrollBy(0, 20 * steps);
  else moveTo(all[Math.max(0, place)] ?? last, isPage ? "center" : "nearest");
}

/** @param {number} pages */
export const moveByPages = (pages) => moveBy(pages * LINES_IN_A_PAGE);

/** Moves to the next stop of some kind, going round, and returns whether there was one.
 * @param {string} selector @param {boolean} [backwards] */
export function moveToNext(selector, backwards = false) {
  const all = backwards ? stops().reverse() : stops();
  const place = all.indexOf(/** @type {HTMLElement} */ (cursor())) + 1;
  const next = [...all.slice(place), ...all.slice(0, place)].find((each) => each.matches(selector));
  moveTo(next, "center");
  return Boolean(next);
}

/** Goes to the start of the next file. After the last come the others, such as a cover page. */
export function moveToNextFile() {
  const files = [...part("work").querySelectorAll("[data-path], #others")];
  const isAtOthers = part("others")?.classList.contains("cursor");
  const own = isAtOthers ? part("others") : (cursor()?.closest("[data-path]") ?? files[0]);
  const next = files[files.indexOf(own) + 1] ?? files[0];
  moveTo(next?.querySelector(".line") ?? next, null);
  next?.scrollIntoView();
}

/** @param {string} number that of a line in the cursor's file */
export function moveToLine(number) {
  const file = cursor()?.closest("[data-path]") ?? part("file0");
  moveTo(part(`${file?.id}-${Number(number)}`), "center");
}

/** Returns the line that the cursor is on, or the one that its note is under. */
export function lineAtCursor() {
  /** @type {Element | null} */
  let line = cursor()?.closest(".source") ? cursor() : null;
  while (line && !line.matches(".line")) line = line.previousElementSibling;
  return line;
}

/** Returns the cursor's place, as a comment's request has it. */
export function placeOfCursor() {
  const line = lineAtCursor();
  const path = line?.closest("[data-path]")?.getAttribute("data-path") ?? "";
  return { path, line: line ? Number(line.id.split("-")[1]) : 0 };
}

/** Puts the cursor where a new screen starts: on the first open note, if that is in sight. */
export function startCursor() {
  const open = part("work").querySelector(".note.open");
  const isInSight = open && open.getBoundingClientRect().top < innerHeight - 60;
  moveTo(isInSight ? open : part("top"), null);
}
