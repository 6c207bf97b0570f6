/** The page's one dialog. */
import { button, make, part, say } from "./dom.js";

const dialog = /** @type {HTMLDialogElement} */ (part("dialog"));

export const closeDialog = () => dialog.close();

/** Asks a question. The last choice has the focus, so make it the one that changes nothing.
 * @param {string} title @param {string[]} paragraphs @param {Record<string, () => void>} choices */
export function ask(title, paragraphs, choices) {
  const buttons = Object.entries(choices).map(([text, action]) =>
    button(text, () => {
      closeDialog();
      action();
    }),
  );
  openDialog(title, paragraphs.map((text) => make("p", {}, text)), buttons);
  buttons.at(-1)?.focus();
}

/** Asks for a name, and passes it to `action`.
 * @param {string} title @param {string} text @param {string} suggested
 * @param {string} verb the button's label @param {(name: string) => void} action */
export function askName(title, text, suggested, verb, action) {
  const name = make("input", { value: suggested, autocomplete: "nickname", enterkeyhint: "go", required: "" });
  const form = make("form", { id: "name-form" }, make("label", {}, "Your name", name));
  form.onsubmit = (event) => {
    event.preventDefault();
    closeDialog();
    action(/** @type {HTMLInputElement} */ (name).value);
  };
  const submit = make("button", { class: "small main", form: form.id }, verb);
  openDialog(title, [make("p", {}, text), form], [submit, button("Cancel", closeDialog)]);
  name.focus();
  /** @type {HTMLInputElement} */ (name).setSelectionRange(suggested.length, suggested.length);
}

/** @param {string} title @param {HTMLElement[]} contents @param {HTMLElement[]} buttons */
export function openDialog(title, contents, buttons) {
  say("dialog-title", title);
  part("dialog-text").replaceChildren(...contents);
  part("dialog-buttons").replaceChildren(...buttons);
  if (!dialog.open) dialog.showModal();
}
