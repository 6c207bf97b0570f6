/** The dialogs. Each starts with a request, and sends it with its fields as they were filled in. */
/** @import {Request} from "./screen.js" */
import { part, show } from "../static/dom.js";
import { inTurn, send } from "./screen.js";

/** @typedef {HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement} Field */

/** @type {Request} */
let request = { do: "" };

export const openDialog = () => /** @type {HTMLDialogElement?} */ (document.querySelector("dialog[open]"));

/** @param {HTMLElement} dialog */
const fieldsOf = (dialog) => /** @type {Field[]} */ ([...dialog.querySelectorAll("[name]")]);

/** @param {Field} field @returns {field is HTMLInputElement} */
const isBox = (field) => field.type === "checkbox";

/** @param {string} name @param {Request} start @param {string} [about] */
export function open(name, start, about = "") {
  // A check that passed has no failure for others to share.
  const dialog = /** @type {HTMLDialogElement} */ (part(name.replace("own-", "")));
  show("for-all", name !== "own-points");
  request = start;
  for (const field of fieldsOf(dialog)) {
    if (isBox(field)) field.checked = Boolean(start[field.name]);
    else field.value = `${start[field.name] || field.querySelector("option")?.value || ""}`;
  }
  dialog.querySelector(".about")?.replaceChildren(about);
  dialog.querySelector(".problem")?.replaceChildren();
  dialog.showModal();
  dialog.querySelector("input")?.select();
  return dialog;
}

/** Opens the editor, with the caret at the line of the first error.
 * @param {Request} start @param {string} errors @param {number} line */
export function openEditor(start, errors, line) {
  const editor = /** @type {HTMLTextAreaElement} */ (open("mend", start, errors).querySelector("textarea"));
  const lines = editor.value.split("\n");
  const end = lines.slice(0, line).join("\n").length;
  editor.focus();
  editor.setSelectionRange(end, end);
  editor.scrollTo(0, (editor.scrollHeight * line) / lines.length - editor.clientHeight / 2);
}

/** Sends the open dialog's request. The dialog stays open if it is refused.
 * @param {Partial<Request>} [more] */
export async function submit(more = {}) {
  const dialog = openDialog();
  if (!dialog) return;
  const typed = fieldsOf(dialog).map((field) => [field.name, isBox(field) ? field.checked : field.value]);
  if (await send({ ...request, ...Object.fromEntries(typed), ...more })) close();
}

export function close() {
  openDialog()?.close();
  part("work").focus({ preventScroll: true });
}

/** @param {() => Partial<Request>} chosen gives what the comment's box adds to its request */
export function listenToDialogs(chosen) {
  addEventListener("submit", (event) => {
    event.preventDefault();
    const button = /** @type {HTMLButtonElement?} */ (event.submitter);
    if (button?.formMethod === "dialog") inTurn(close);
    else inTurn(() => submit(button?.value ? { do: button.value } : chosen()));
  });
}
