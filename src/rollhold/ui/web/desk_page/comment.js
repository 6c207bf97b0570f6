/** The box in which a comment is chosen, by its digit or its first letters, or else is written. */
import { field, make, part } from "../static/dom.js";
import { cursor, placeOfCursor } from "./cursor.js";
import { open, openDialog, submit } from "./dialogs.js";
import { inTurn } from "./screen.js";

const MOST_MATCHES = 9;

/** @param {string} text */
const wordsIn = (text) => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];

const matches = () => [...part("matches").children];

export function openCommentBox() {
  const box = open("comment", { do: "AddComment", ...placeOfCursor() });
  showMatches();
  const { top, bottom } = (cursor() ?? part("top")).getBoundingClientRect();
  const fitsBelow = bottom + box.offsetHeight < innerHeight;
  box.style.top = `${Math.max(0, fitsBelow ? bottom + 4 : top - box.offsetHeight - 4)}px`;
}

/** Returns the deduction that is chosen, as a part of a request. With none, the comment is new. */
export function chosenDeduction() {
  const chosen = openDialog()?.querySelector(".chosen");
  return chosen ? { deduction: chosen.getAttribute("data-deduction") } : {};
}

/** Returns what a key does in the box, if it does more than type. @param {string} key */
export function commentKey(key) {
  const step = { ArrowDown: 1, ArrowUp: -1 }[key];
  return step && document.activeElement === field("comment-words") ? () => choose(step) : undefined;
}

/** Lists the deductions that have the digit that was typed, or a word beginning with each word. */
function showMatches() {
  const typed = wordsIn(field("comment-words").value);
  const offers = /** @type {HTMLElement[]} */ ([...document.querySelectorAll(".offer")]);
  const fitting = offers.filter((offer) => {
    const words = wordsIn(offer.querySelector(".text")?.textContent ?? "");
    if (offer.dataset.digit && offer.dataset.digit === field("comment-words").value) return true;
    return typed.every((start) => words.some((word) => word.startsWith(start)));
  });
  const rows = fitting.slice(0, MOST_MATCHES).map((offer) => {
    const { deduction = "" } = offer.dataset;
    const caption = offer.querySelector(".plain")?.cloneNode(true).childNodes ?? [];
    const traits = { type: "button", class: "plain", tabindex: -1, "data-deduction": deduction };
    const row = make("button", traits, ...caption);
    row.onclick = () => inTurn(() => submit({ deduction }));
    return row;
  });
  if (field("comment-words").value.trim()) {
    rows.push(make("button", { class: "plain", tabindex: -1, "data-deduction": "" }, "A new comment, in these words"));
    rows.at(-1)?.addEventListener("click", chooseNew);
    rows[0].classList.add("chosen");
  }
  part("matches").replaceChildren(...rows);
}

/** @param {number} step */
function choose(step) {
  const rows = matches();
  const place = rows.findIndex((row) => row.matches(".chosen"));
  const next = rows.at((Math.max(place, -Math.max(0, step)) + step) % rows.length);
  for (const row of rows) row.classList.toggle("chosen", row === next);
}

function chooseNew() {
  for (const row of matches()) row.classList.toggle("chosen", !row.getAttribute("data-deduction"));
}

// Points can only be meant for a new comment.
part("comment").addEventListener("input", (event) =>
  event.target === field("comment-words") ? showMatches() : chooseNew(),
);
