/** Fetches the desk's screens, and shows them. One thing is done at a time, in the order asked. */
import { part, say } from "../static/dom.js";
import { cursor, lineAtCursor, moveTo, moveToNext, startCursor } from "./cursor.js";

const LOOK_AGAIN = 400; // ms between two looks for a change, such as another tab's
const STOPPED = "The desk has stopped, so nothing can be saved. Run `rollhold mark` again.";

/** A request, as `app/desk/requests.py` defines them.
 * @typedef {{do: string, [field: string]: unknown}} Request */

/** What the server said of the screen that is shown. @type {DOMStringMap} */
export let shown = {};
/** The HTML that each part of a column was made from. @type {WeakMap<Element, string>} */
const madeFrom = new WeakMap();
let queue = Promise.resolve();
let waiting = 0;

/** Does something once all that was asked before it is done, so a fast typist loses no key.
 * @param {() => unknown} work */
export function inTurn(work) {
  waiting += 1;
  document.body.ariaBusy = "true";
  queue = queue.then(work).catch(reportError).then(() => {
    waiting -= 1;
    document.body.ariaBusy = `${waiting > 0}`;
  });
}

export const isBusy = () => waiting > 0;

/** Shows the screen at an address. Its `at` names a line or a note to go to.
 * @param {string} address @param {boolean} [isNewStep] whether Back should return to this one */
export async function go(address, isNewStep = true) {
  if (!(await fetchScreen(`screen?${address}`, undefined, isNewStep))) return;
  const at = new URLSearchParams(address).get("at");
  const files = [...document.querySelectorAll("[data-path] .line:first-child")];
  const target = at === "last-file" ? files.at(-1) : at && (part(at)?.closest(".note") ?? part(at));
  if (target) moveTo(target, target.matches(".note") ? "center" : "start");
}

/** Sends a request, and returns whether it was carried out. @param {Request} request */
export async function send(request) {
  const address = Object.fromEntries(new URLSearchParams(shown.address));
  // With `keepalive` a small request arrives even if the page is closing.
  const body = JSON.stringify({ request, address, shown: shown.shown ?? "" });
  const [wasAt, open] = [shown.address, cursor()?.matches(".open") && cursor()];
  if (!(await fetchScreen("do", { method: "POST", body, keepalive: body.length < 10_000 }, true))) return false;
  if (shown.address !== wasAt) return true;
  const isSettled = open && !part(open.id)?.matches(".open");
  if (request.do === "Done") goToWhatIsOpen();
  else if (isSettled) moveToNext(".open");
  return true;
}

/** Shows any change that is made elsewhere, from now on. */
export async function watch() {
  const version = await fetch("version").then((answer) => answer.text(), () => "");
  if (!version) say("message", STOPPED);
  const hasChanged = version !== shown.version || part("message").textContent === STOPPED;
  // A dialog is about what was shown when it opened, so that must not change behind it.
  const mayDraw = () => !document.querySelector("dialog[open]");
  if (version && hasChanged && !isBusy()) {
    const drawAgain = () => mayDraw() && fetchScreen(`screen?${shown.address ?? location.hash.slice(1)}`);
    // It takes its turn, but what is typed into a field meanwhile need not wait for it.
    await (queue = queue.then(drawAgain).then(() => {}, reportError));
  }
  setTimeout(watch, LOOK_AGAIN);
}

function goToWhatIsOpen() {
  const field = /** @type {HTMLElement?} */ (document.querySelector(".field.open input"));
  if (!moveToNext(".open:not(.hint)")) field?.focus();
}

/** @param {string} path @param {RequestInit} [options] @param {boolean} [isNewStep] */
async function fetchScreen(path, options, isNewStep = false) {
  let [text, isScreen] = [STOPPED, false];
  try {
    const answer = await fetch(path, options);
    const isOurs = answer.ok || answer.status === 422;
    text = isOurs ? await answer.text() : "That went wrong. The desk's terminal may say why.";
    isScreen = answer.ok;
  } catch {
    // `text` says so already.
  }
  if (isScreen) draw(text, isNewStep);
  else (document.querySelector("dialog[open] .problem") ?? part("message")).textContent = text;
  return isScreen;
}

/** @param {string} html from the server, which has escaped all that people wrote
 * @param {boolean} isNewStep */
function draw(html, isNewStep) {
  const template = Object.assign(document.createElement("template"), { innerHTML: html });
  const screen = /** @type {HTMLElement} */ (template.content.firstElementChild);
  const isSame = screen.dataset.address === shown.address;
  const wasWaiting = !part("file0");
  const places = [cursor()?.id, lineAtCursor()?.id];
  shown = screen.dataset;
  for (const column of screen.children) {
    const name = column.getAttribute("data-for") ?? "";
    if (!isSame && name !== "students") part(name).replaceChildren();
    update(part(name), column);
  }
  document.title = `${shown.title} · Rollhold`;
  say("message", shown.message ?? "");
  if (isSame && !(wasWaiting && part("file0"))) {
    moveTo(places.map((id) => id && part(id)).find(Boolean) || part("top"), null);
    return;
  }
  history[isNewStep && !isSame ? "pushState" : "replaceState"](null, "", `#${shown.address}`);
  part("work").scrollTo(0, 0);
  part("work").focus();
  document.querySelector("nav [aria-current]")?.scrollIntoView({ block: "nearest" });
  startCursor();
}

/** Replaces only the parts that have changed, so that a PDF or a half-typed word stays as it is.
 * @param {HTMLElement} column @param {Element} fresh */
function update(column, fresh) {
  const focused = /** @type {HTMLInputElement} */ (document.activeElement);
  const isHalfTyped = focused.matches("[name=text]") && focused.value !== focused.defaultValue;
  const old = new Map([...column.children].map((each) => [madeFrom.get(each), each]));
  const parts = [...fresh.children].map((each) => {
    const html = each.outerHTML;
    madeFrom.set(each, html);
    const before = each.id && part(each.id);
    return before && isHalfTyped && before.contains(focused) ? before : (old.get(html) ?? each);
  });
  const unfolded = [...column.querySelectorAll("details[open]")].map((each) => each.id);
  const kept = new Set(parts);
  for (const each of [...column.children]) if (!kept.has(each)) each.remove();
  parts.forEach((each, place) => {
    if (column.children[place] !== each) column.insertBefore(each, column.children[place]);
  });
  for (const id of unfolded) part(id)?.setAttribute("open", "");
  if (!focused.isConnected) ((focused.id && part(focused.id)) || part("work")).focus({ preventScroll: true });
}
