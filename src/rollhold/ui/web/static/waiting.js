/** A table before its game starts: its seats and settings. */
import { send } from "./connection.js";
import { button, field, fill, make, part, say, show } from "./dom.js";
import { takeSeat } from "./lobby.js";

/** @param {import("./types.js").Table} table */
export function drawWaiting({ code, places, settings, leads, free }) {
  const seated = places.some((place) => place.mine);
  fill("places", [places, leads], () =>
    places.map(({ name, computer, mine, away }, seat) => {
      const note = computer ?? (mine ? "on this device" : away ? "away" : "");
      const who = make("span", {}, make("bdi", { class: "name" }, name), make("small", {}, note));
      const item = make("li", { "data-seat": seat }, who);
      if (mine || (away && seated) || (computer && leads)) {
        item.append(button("Remove", () => send("leave", { name }), `Remove ${name}`));
      }
      return item;
    }),
  );
  show("add-player", free);
  say("add-button", seated ? "Add" : "Join");
  field("other-name").placeholder = seated ? "Sharing this device?" : "Your name";
  part("add-player").onsubmit = (event) => {
    event.preventDefault();
    takeSeat(field("other-name").value, code);
    field("other-name").value = "";
  };
  show("levels", leads && free);
  fill("levels", settings.levels, () => [
    make("span", { class: "muted" }, "Computer:"),
    ...settings.levels.map((value) =>
      button(value, () => send("computer", { value }), `Add a computer: ${value}`),
    ),
  ]);
  say("caveat", settings.caveat);
  drawSettings(settings);
  field("settings").disabled = !leads;
  show("start", leads);
  show("wait", !leads);
  say("start", places.length > 1 ? "Start" : "Start against the computer");
}

/** @param {import("./types.js").Settings} settings */
function drawSettings(settings) {
  /** @param {string} id @param {string[][]} choices @param {string?} chosen */
  function choose(id, choices, chosen) {
    fill(id, choices, () => choices.map(([value, text]) => make("option", { value }, text)));
    field(id).value = chosen ?? "";
    show(id, choices.length);
  }
  choose("game", settings.games, settings.game);
  choose("variant", settings.variants, settings.variant);
  [field("target").min, field("target").max] = settings.targets.map(String);
  if (document.activeElement !== field("target")) field("target").value = `${settings.target}`;
  field("hints").checked = settings.hints;
  field("real_dice").checked = settings.real_dice;
}

for (const id of ["game", "variant"]) part(id).onchange = () => send(id, { value: field(id).value });
for (const id of ["hints", "real_dice"]) {
  part(id).onchange = () => send(id, { value: field(id).checked });
}
part("target").onchange = () => send("target", { value: Math.round(Number(field("target").value)) });
part("start").onclick = () => field("target").reportValidity() && send("start");
