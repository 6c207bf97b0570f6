/** The page's one dialog. */
import { button, make, part, say } from "./dom.js";

const dialog = /** @type {HTMLDialogElement} */ (
  make("dialog", { id: "dialog", class: "panel", "aria-labelledby": "dialog-title" })
);
dialog.append(
  make("h2", { id: "dialog-title" }),
  make("div", { id: "dialog-text" }),
  make("div", { id: "dialog-buttons", class: "line" }),
);
document.body.append(dialog);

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
  const traits = { value: suggested, autocomplete: "nickname", enterkeyhint: "go" };
  const { input, form, submit } = nameForm("Your name", traits, verb, action);
  openDialog(title, [make("p", {}, text), form], [submit, button("Cancel", closeDialog)]);
  input.focus();
  input.setSelectionRange(suggested.length, suggested.length);
}

/** Makes the parts of a dialog that takes a name. Submitting closes it, and passes that to `action`.
 * @param {string} label @param {Record<string, string>} traits the field's attributes
 * @param {string} verb the button's label @param {(name: string) => void} action */
export function nameForm(label, traits, verb, action) {
  const input = /** @type {HTMLInputElement} */ (make("input", { ...traits, required: "" }));
  const form = make("form", { id: "name-form" }, make("label", {}, label, input));
  form.onsubmit = (event) => {
    event.preventDefault();
    closeDialog();
    action(input.value);
  };
  return { input, form, submit: make("button", { class: "small main", form: form.id }, verb) };
}

/** @param {string} title @param {HTMLElement[]} contents @param {HTMLElement[]} buttons */
export function openDialog(title, contents, buttons) {
  say("dialog-title", title);
  part("dialog-text").replaceChildren(...contents);
  part("dialog-buttons").replaceChildren(...buttons);
  if (!dialog.open) dialog.showModal();
}
