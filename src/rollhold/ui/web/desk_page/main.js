/** Starts the desk, and turns each key and click into a move of the cursor or a request. */
import { part, say } from "../static/dom.js";
import { chosenDeduction, commentKey, openCommentBox } from "./comment.js";
import * as at from "./cursor.js";
import { close, listenToDialogs, open, openDialog, openEditor, submit } from "./dialogs.js";
import { go, inTurn, isBusy, send, shown, watch } from "./screen.js";

/** The digits that have been typed since G, while a line's number is being typed. @type {string?} */
let lineNumber = null;

/** The keys that are on no button. @type {Record<string, () => unknown>} */
const KEYS = {
  ArrowRight: () => goToNeighbour("nextElementSibling"),
  ArrowLeft: () => goToNeighbour("previousElementSibling"),
  n: () => (shown.next ? go(shown.next) : say("message", "Nobody else is left to mark.")),
  Escape: () => go(""),
  ArrowDown: () => at.moveBy(1),
  ArrowUp: () => at.moveBy(-1),
  PageDown: () => at.moveByPages(1),
  " ": () => at.moveByPages(1),
  PageUp: () => at.moveByPages(-1),
  j: () => at.moveToNext(".note"),
  k: () => at.moveToNext(".note", true),
  a: () => at.moveToNext(".open"),
  f: at.moveToNextFile,
  w: () => at.moveTo(part("window"), "center"),
  g: () => part("file0") && typeLineNumber(""),
  c: () => part("sum") && openCommentBox(),
  Enter: () => (part("sum") ? openCommentBox() : KEYS.n()),
  l: () => part("mark-days_late")?.focus(),
  s: () => part("mark-comment")?.focus(),
};

/** @param {"nextElementSibling" | "previousElementSibling"} which */
function goToNeighbour(which) {
  const link = document.querySelector("nav [aria-current]")?.[which]?.getAttribute("href");
  return link && go(link.slice(1));
}

/** @param {string?} digits null once the number is complete */
function typeLineNumber(digits) {
  lineNumber = digits;
  say("message", digits === null ? "" : `Go to line ${digits}`);
  if (digits) at.moveToLine(digits);
}

/** Does what a button or a box stands for. @param {HTMLElement} control */
async function press(control) {
  const { opens, about, line } = control.dataset;
  const request = JSON.parse(control.dataset.do ?? "{}");
  if (opens === "mend") return openEditor(request, about ?? "", Number(line));
  if (opens) return open(opens, request, about);
  const isForTheCursor = request.do === "AddComment" && !request.line;
  return send(isForTheCursor ? { ...request, ...at.placeOfCursor() } : request);
}

/** Returns the control that a key presses. A note's own keys work only while the cursor is on it.
 * @param {string} key */
function controlFor(key) {
  const all = /** @type {HTMLElement[]} */ ([...document.querySelectorAll("[data-key]")]);
  const fitting = all.filter((each) => each.dataset.key === key);
  const within = (/** @type {string} */ selector) => fitting.find((each) => each.closest(selector));
  return within("[data-keys-anywhere]") ?? within(".note.cursor") ?? fitting.find((each) => !each.closest(".note"));
}

/** Returns the field that is being typed in, if one is. */
function typingIn() {
  const isText = document.activeElement?.matches("textarea, select, input:not([type=checkbox])");
  return isText ? /** @type {HTMLInputElement} */ (document.activeElement) : null;
}

/** Returns what a key does just now, or nothing if it is left to the browser.
 * @param {string} key as typed @param {boolean} withControl */
function meaningOf(key, withControl) {
  const [dialog, field] = [openDialog(), typingIn()];
  if (dialog) {
    if (key === "Enter" && withControl) return () => submit(chosenDeduction());
    return key === "Escape" ? close : commentKey(key);
  }
  if (field) {
    const isLeaving = key === "Escape" || (key === "Enter" && (withControl || !field.matches("textarea")));
    return isLeaving ? () => leave(field) : undefined;
  }
  if (lineNumber !== null) {
    if (/^\d$/.test(key)) return () => typeLineNumber(lineNumber + key);
    typeLineNumber(null);
    if (key === "Enter" || key === "Escape") return () => {};
  }
  const name = key.length === 1 ? key.toLowerCase() : key;
  const isForTheFocus = /^( |Enter)$/.test(key) && document.activeElement?.matches("a, button, input, summary");
  if (isForTheFocus || (withControl && name !== "z")) return undefined;
  const control = controlFor(name);
  return control ? () => press(control) : KEYS[name];
}

/** Saves what was typed in one of the sum's fields. @param {HTMLInputElement} field */
async function save(field) {
  if (!field.isConnected || field.value === field.defaultValue) return;
  await send({ ...JSON.parse(field.dataset.do ?? "{}"), text: field.value });
  field.value = field.defaultValue; // if it was saved, a new field has taken its place
}

/** @param {HTMLInputElement} field */
function leave(field) {
  part("work").focus({ preventScroll: true });
  return save(field);
}

/** Does what the browser would have done with a key that had to wait for its turn.
 * @param {string} key */
function typeLate(key) {
  const field = typingIn();
  if (key === "Enter" && field?.form && !field.matches("textarea")) return submit(chosenDeduction());
  if (key === "Tab") return tabFrom(field);
  if (key === "Backspace") return document.execCommand("delete");
  return field && key.length === 1 && document.execCommand("insertText", false, key);
}

/** Goes to the next field. As in the browser, a short one is selected, so that typing replaces it.
 * @param {Element?} field */
function tabFrom(field) {
  const fields = [...(openDialog() ?? part("side")).querySelectorAll("input, textarea")];
  const next = /** @type {HTMLElement?} */ (field && fields[fields.indexOf(field) + 1]);
  next?.focus();
  if (next instanceof HTMLInputElement) next.select();
}

addEventListener("keydown", (event) => {
  const [key, withControl] = [event.key, event.ctrlKey || event.metaKey];
  if (event.altKey || event.isComposing) return;
  // A key that is held down must not mark the whole class.
  if (event.repeat && !typingIn() && /^\S$/.test(key)) return;
  const mustWait = isBusy() && !withControl && /^(.|Enter|Escape|Tab|Backspace|Arrow.*|Page.*)$/.test(key);
  const meaning = mustWait ? () => (meaningOf(key, false) ?? (() => typeLate(key)))() : meaningOf(key, withControl);
  if (!meaning) return;
  event.preventDefault();
  inTurn(meaning);
});

addEventListener("click", (event) => {
  const target = /** @type {HTMLElement} */ (event.target);
  const control = /** @type {HTMLElement?} */ (target.closest("button[data-do], [data-opens], [type=checkbox][data-do]"));
  const link = target.closest("a[href^='#']")?.getAttribute("href");
  const stop = target.closest("[data-path] .line, .note[id]");
  if (target === part("comment")) return inTurn(close); // that is, beside the box
  if (link && !(event.ctrlKey || event.metaKey || event.shiftKey)) {
    event.preventDefault();
    return inTurn(() => go(link.slice(1)));
  }
  if (control) event.preventDefault(); // a box is ticked once that has been saved
  const address = shown.address;
  inTurn(async () => {
    if (shown.address !== address) return; // it was a click on a screen that has gone
    if (stop) at.moveTo(part(stop.id), null);
    if (control) await press(control);
    else if (stop?.matches(".line") && getSelection()?.isCollapsed) openCommentBox();
    if (control && !openDialog() && !typingIn()) part("work").focus({ preventScroll: true });
  });
});

part("side").addEventListener("focusout", (event) => {
  const field = /** @type {HTMLInputElement} */ (event.target);
  if (field.name === "text") inTurn(() => save(field));
});
addEventListener("pagehide", () => {
  const field = typingIn();
  if (field && !openDialog()) save(field);
});
addEventListener("popstate", () => inTurn(() => go(location.hash.slice(1), false)));
listenToDialogs(chosenDeduction);
inTurn(() => go(location.hash.slice(1), false));
watch();
