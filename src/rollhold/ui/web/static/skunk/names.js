/** The names on the projector, and the dialogs in which the teacher renames or removes someone. */
/** @import {Projector} from "./types.js" */
import { send } from "../connection.js";
import { ask, closeDialog, nameForm, openDialog } from "../dialog.js";
import { button, fill, make, part, say } from "../dom.js";

const LARGEST = 1.9; // times the page's own text

/** @param {Projector} projector */
export function drawNames({ heading, crowd }) {
  say("crowd-heading", heading);
  if (fill("names", crowd, () => crowd.map(nameButton))) fit();
}

/** Makes the names as large as they can be, with all of them in view. */
function fit() {
  const box = part("names");
  for (let size = LARGEST; size > 0.2; size *= 0.95) {
    box.style.fontSize = `${size}em`;
    if (box.scrollHeight <= box.clientHeight) return;
  }
}

/** A long name keeps its end, which may be all that tells two pupils apart. @param {string} name */
function nameButton(name) {
  const letters = [...name];
  const text = letters.length > 16 ? [...letters.slice(0, 11), "…", ...letters.slice(-4)].join("") : name;
  return button(text, () => askAbout(name), `Rename or remove ${name}`);
}

/** @param {string[]} names */
export function showClass(names) {
  const sorted = [...names].sort((one, other) => one.localeCompare(other));
  const advice = make("p", {}, names.length ? "Choose someone to rename or remove." : "Nobody has joined yet.");
  const list = make("div", { id: "class" }, ...sorted.map(nameButton));
  openDialog("Names", [advice, list], [button("Close", closeDialog)]);
}

/** @param {string} name */
function askAbout(name) {
  const { input, form, submit } = nameForm("Name", { value: name }, "Rename", (to) => send({ do: "Rename", name, to }));
  const choices = { "Yes, remove": () => send({ do: "Remove", name }), Cancel() {} };
  const remove = button("Remove", () => ask(`Remove ${name}?`, ["Their scores go too. This cannot be undone."], choices));
  openDialog("Rename or remove", [form], [submit, remove, button("Cancel", closeDialog)]);
  input.select();
}

new ResizeObserver(fit).observe(part("names"));
