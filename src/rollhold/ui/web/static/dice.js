/** Draws dice. */
/** @import {Die} from "./types.js" */
import { make, part } from "./dom.js";

// Each face's pips, as squares of a three by three grid.
const PIPS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];
const SPACING = 1.25; // the room that a die needs, in its own sides. It agrees with dice.css
const LARGEST = 170; // pixels

/** @param {Element} die @param {number?} face */
export function paint(die, face) {
  const pips = PIPS[face ?? 0].map((square) => {
    const pip = make("i", {});
    pip.style.gridArea = `${1 + Math.floor(square / 3)} / ${1 + (square % 3)}`;
    return pip;
  });
  if (die.childElementCount !== pips.length) die.replaceChildren(...pips);
}

/** Makes the six keys on which real dice are entered, from 1 to 6. */
export function faceKeys() {
  return [1, 2, 3, 4, 5, 6].map((face) => {
    const key = make("button", { class: "die", "aria-label": `Enter a ${face}` });
    paint(key, face);
    return key;
  });
}

/** @param {Die[]} dice @param {boolean} mayPick
 * @param {(die: number) => void} tapped */
export function drawDice(dice, mayPick, tapped) {
  if (part("dice").childElementCount !== dice.length) {
    part("dice").replaceChildren(...dice.map((_, at) => make("button", { class: "die", id: `die-${at}` })));
    fit();
  }
  part("dice").querySelectorAll("button").forEach((die, place) => {
    const { face, state } = dice[place];
    const picking = mayPick && (state === "picked" || state === "can be picked");
    paint(die, face);
    die.classList.remove("tumbling");
    die.dataset.state = state === "can be picked" && !mayPick ? "rolled" : state;
    die.ariaLabel = `Die ${place + 1}: ${face ?? "blank"}, ${die.dataset.state}`;
    die.ariaPressed = picking ? `${state === "picked"}` : null;
    die.tabIndex = picking ? 0 : -1;
    die.onclick = () => tapped(place);
  });
}

/** Throw all but those set aside. They tumble until they are next drawn.
 * @param {Die[]} dice as they will land */
export function tumble(dice) {
  part("dice").querySelectorAll("button").forEach((die, place) => {
    const isAside = dice[place].state === "set aside";
    die.dataset.state = isAside ? "set aside" : "rolled";
    if (isAside) return;
    paint(die, 1 + Math.floor(6 * Math.random()));
    die.classList.add("tumbling");
  });
}

/** Makes the dice as large as their room allows, in one row or in two. */
function fit() {
  const { clientWidth: width, clientHeight: height, childElementCount: count, style } = part("dice");
  const sideIn = (/** @type {number} */ rows) => Math.min((width * rows) / count, height / rows) / SPACING;
  const rows = count > 2 && sideIn(2) > sideIn(1) ? 2 : 1;
  style.setProperty("--columns", `${count / rows}`);
  style.setProperty("--side", `${Math.floor(Math.min(sideIn(rows), LARGEST))}px`);
}

new ResizeObserver(fit).observe(part("dice"));
