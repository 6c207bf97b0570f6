/** Keeps a finger that is still tapping from pressing whatever has just appeared under it. */
import { allow } from "./dom.js";

const DOUBLE_TAP = 350; // ms
const STILL_TAPPING = 900; // ms. A finger that has rested for longer has had time to look
const SHAKING = 400; // ms
const NEAR = 40; // pixels
const CONTROLS = "button, a, label, input[type=checkbox]";
const REPEATABLE = ".die, #undo, #levels button"; // two quick taps on one of these are both meant
const HARMLESS = "#roll"; // it appears only for a turn's first roll, where there is no choice

/** @typedef {{name: string, box: DOMRect}} Control */
/** The latest tap, and the controls that were there before this run of taps changed anything. */
let last = { x: 0, y: 0, time: -Infinity, controls: /** @type {Control[]} */ ([]) };

/** Whether a finger is still tapping, given when it last did. @param {number} time */
const isStillTapping = (time) => performance.now() - time < STILL_TAPPING;

/** Keeps a button that nobody was expecting disabled until it has been seen.
 * @param {HTMLElement} element */
export function afterAPause(element) {
  allow(element, false);
  setTimeout(() => allow(element, true), STILL_TAPPING);
  return element;
}

/** Shows that a tap did nothing. @param {Element} control */
export function showIgnored(control) {
  control.classList.add("ignored");
  setTimeout(() => control.classList.remove("ignored"), SHAKING);
}

/** @param {Element} control */
const nameOf = (control) => control.id || control.ariaLabel || control.textContent || "";

/** @param {MouseEvent} event */
function checkTap(event) {
  if (!event.detail) return; // a key, which presses only what has the focus
  const [x, y, time] = [event.clientX, event.clientY, performance.now()];
  const control = /** @type {Element} */ (event.target).closest(CONTROLS);
  const isNear = Math.hypot(x - last.x, y - last.y) < NEAR;
  if (control && isNear && isStillTapping(last.time)) {
    const isDouble = time - last.time < DOUBLE_TAP && control.matches(`button:not(${REPEATABLE})`);
    const isNew = !control.matches(HARMLESS) && !wasThere(control, x, y);
    if (isNew) last = { ...last, x, y, time }; // and so on, until the finger rests
    if (isNew || isDouble) {
      event.preventDefault();
      event.stopPropagation();
      showIgnored(control);
      return;
    }
  }
  const controls = [...document.querySelectorAll(CONTROLS)].map((each) => ({
    name: nameOf(each),
    box: (each.closest("label") ?? each).getBoundingClientRect(),
  }));
  last = { x, y, time, controls };
}

/** @param {Element} control @param {number} x @param {number} y */
function wasThere(control, x, y) {
  const slack = 12; // pixels. A phone takes a tap beside a button for one on it
  return last.controls.some(
    ({ name, box }) =>
      name === nameOf(control) &&
      Math.abs(x - (box.left + box.right) / 2) < box.width / 2 + slack &&
      Math.abs(y - (box.top + box.bottom) / 2) < box.height / 2 + slack,
  );
}

addEventListener("click", checkTap, { capture: true });
// A held Enter would press the same button again and again.
addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && event.preventDefault());
