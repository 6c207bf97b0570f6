/** Draws dice. */
import { make, part } from "./dom.js";

// Each face's pips, as squares of a three by three grid.
const PIPS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

/** @param {Element} die @param {number?} face */
function paint(die, face) {
  const pips = PIPS[face ?? 0].map((square) => {
    const pip = make("i", {});
    pip.style.gridArea = `${1 + Math.floor(square / 3)} / ${1 + (square % 3)}`;
    return pip;
  });
  if (die.childElementCount !== pips.length) die.replaceChildren(...pips);
}

/** @param {import("./types.js").Die[]} dice @param {boolean} mayPick
 * @param {(die: number) => void} tapped */
export function drawDice(dice, mayPick, tapped) {
  if (part("dice").childElementCount !== dice.length) {
    part("dice").replaceChildren(...dice.map(() => make("button", { class: "die" })));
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
 * @param {import("./types.js").Die[]} dice as they will land */
export function tumble(dice) {
  part("dice").querySelectorAll("button").forEach((die, place) => {
    const isAside = dice[place].state === "set aside";
    die.dataset.state = isAside ? "set aside" : "rolled";
    if (isAside) return;
    paint(die, 1 + Math.floor(6 * Math.random()));
    die.classList.add("tumbling");
  });
}

/** @param {(face: number) => void} entered */
export function makeKeypad(entered) {
  for (let face = 1; face < PIPS.length; face++) {
    const key = make("button", { class: "die", "aria-label": `Enter a ${face}` });
    paint(key, face);
    key.onclick = () => entered(face);
    part("keypad").append(key);
  }
}

/** The real dice entered so far, in the places of those that are not set aside.
 * @param {import("./types.js").Die[]} dice @param {number[]} faces */
export function beingEntered(dice, faces) {
  const typed = [...faces];
  return dice.map(({ face, state }) =>
    state === "picked" || state === "set aside"
      ? { face, state: "set aside" }
      : { face: typed.shift() ?? null, state: "rolled" },
  );
}
