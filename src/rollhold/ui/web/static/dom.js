/** Small helpers for the page. Text only ever goes in as text, so a name is never markup. */

/** @param {string} id */
export const part = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} id */
export const field = (id) => /** @type {HTMLInputElement} */ (part(id));

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {...(Node | string)} children
 */
export function make(tag, attributes, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

/** Makes a part of a drawing.
 * @param {string} tag @param {Record<string, string | number>} attributes @param {...(Node | string)} children */
export function makeSvg(tag, attributes, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** @template {Element} Made
 * @param {Made} element @param {Record<string, string | number>} attributes @param {(Node | string)[]} children */
function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  element.append(...children);
  return element;
}

/** @param {string} text @param {() => void} action @param {string} [label] for a screen reader */
export function button(text, action, label = text) {
  const element = make("button", { class: "small", "aria-label": label }, text);
  element.onclick = () => element.ariaDisabled !== "true" && action();
  return element;
}

/** Makes a button look disabled. Unlike one that really is, it keeps the focus.
 * @param {Element} element @param {unknown} allowed */
export function allow(element, allowed) {
  element.ariaDisabled = `${!allowed}`;
}

/** Only if it has changed, or a screen reader would say it again.
 * @param {string} id @param {string} text */
export function say(id, text) {
  if (part(id).textContent !== text) part(id).textContent = text;
}

/** @param {string} id @param {unknown} visible */
export function show(id, visible) {
  part(id).hidden = !visible;
}

/** @type {Map<string, string>} */
const drawnFrom = new Map();

/** Rebuilds a part only when its data changes, so that a tap or the focus is not lost.
 * Returns whether it did.
 * @param {string} id @param {unknown} data @param {() => Node[]} build */
export function fill(id, data, build) {
  if (drawnFrom.get(id) === JSON.stringify(data)) return false;
  drawnFrom.set(id, JSON.stringify(data));
  const had = part(id).contains(document.activeElement) && document.activeElement?.ariaLabel;
  part(id).replaceChildren(...build());
  [...part(id).querySelectorAll("button")].find((each) => each.ariaLabel === had)?.focus();
  return true;
}

/** Names a key, in small letters. Where the layout has no Latin letters or plain digits, a key goes
 * by its place on the keyboard. @param {KeyboardEvent} event */
export function keyOf({ key, code }) {
  return (/^[a-z0-9?]$/i.test(key) ? key : code.replace(/^(Key|Digit)/, "")).toLowerCase();
}

/** Shortens a name so that it fits in a sentence on a small phone. @param {string} name */
export function short(name) {
  const letters = [...name];
  return letters.length > 12 ? `${letters.slice(0, 11).join("")}…` : name;
}
