/** A table before its game starts: its seats, its settings and its link. */
/** @import {Option, TableNews, WaitingRoom} from "./types.js" */
import { send } from "./connection.js";
import { ask } from "./dialog.js";
import { button, field, fill, make, part, say, short, show } from "./dom.js";
import { askToJoin, sit } from "./joining.js";
import { act, drawOffer, noteOn, ownSeats, seatCard } from "./seats.js";

let code = "";
let hasTypedTarget = false; // and the server does not have it yet, so its news must not replace it
let seatsOwned = 0;

/** @param {TableNews} table @param {WaitingRoom} room @param {string} link
 * @param {boolean} hasArrived whether this room has just come into view */
export function drawWaiting(table, room, link, hasArrived) {
  const owned = ownSeats(table).length;
  // A name stays in its field until it has a seat, so one that is refused need not be typed again.
  if (hasArrived || owned > seatsOwned) field("other-name").value = "";
  if (hasArrived) hasTypedTarget = false;
  [code, seatsOwned] = [table.code, owned];
  drawSeats(table, room);
  drawSettings(table, room);
  say("link", `${link}#${code}`);
  const picture = `qr.svg?table=${code}`;
  if (part("qr").getAttribute("src") !== picture) part("qr").setAttribute("src", picture);
  drawOffer("waiting-offer", table);
  say("who-starts", whoStarts(table, room));
  show("start", room.i_lead);
  labelStart();
  const isOpen = room.has_room && !room.is_closed;
  const mayJoin = isOpen && !owned && !table.claims.length;
  const join = () => askToJoin(code, room.leader ?? table.sitters[0].name);
  show("join", mayJoin);
  part("join").onclick = join;
  part("start").onclick = isOpen && room.has_onlookers ? askToStart : start;
  if (hasArrived && mayJoin && table.sitters.length && !table.notices.length) join();
}

/** @param {TableNews} table @param {WaitingRoom} room */
function drawSeats(table, { has_room, i_lead, levels, caveat }) {
  fill("places", [code, table.sitters, table.leaving_closes], () =>
    table.sitters.map((sitter, seat) => {
      const { name, actions } = sitter;
      const who = [make("bdi", { class: "name" }, name), make("small", {}, noteOn(sitter))];
      const item = make("li", { "data-seat": seat }, seatCard(table, sitter, ...who));
      const removal = actions.find((each) => each === "remove" || each === "give up");
      const verb = removal === "give up" ? "Leave" : "Remove";
      if (removal) item.append(button(verb, () => act(code, name, removal), `${verb}: ${name}`));
      return item;
    }),
  );
  field("adding").disabled = !has_room;
  show("adding", seatsOwned);
  show("levels", i_lead);
  fill("levels", levels, () => [
    make("span", { class: "muted" }, "Computer:"),
    ...levels.map((level) =>
      button(level, () => send({ do: "AddComputer", level }), `Add a computer: ${level}`),
    ),
  ]);
  say("caveat", caveat);
}

/** @param {TableNews} table @param {WaitingRoom} room */
function drawSettings({ target, hints, real_dice }, room) {
  drawMenu("game", room.games, room.game);
  drawMenu("variant", room.variants, room.variant);
  [field("target").min, field("target").max] = [`${room.lowest_target}`, `${room.highest_target}`];
  if (!room.i_lead || field("target").valueAsNumber === target) hasTypedTarget = false;
  if (!hasTypedTarget && field("target").valueAsNumber !== target) field("target").value = `${target}`;
  field("hints").checked = hints;
  field("real_dice").checked = real_dice;
  field("is_closed").checked = room.is_closed;
  field("settings").disabled = !room.i_lead;
}

/** @param {string} id @param {Option[]} options @param {string?} chosen */
function drawMenu(id, options, chosen) {
  fill(id, options, () => options.map(({ value, label }) => make("option", { value }, label)));
  field(id).value = chosen ?? "";
  show(id, options.length);
}

/** @param {TableNews} table @param {WaitingRoom} room */
function whoStarts({ sitters }, { leader, i_lead, anyone_starts, has_onlookers, has_room, is_closed }) {
  if (i_lead && has_onlookers && has_room && !is_closed) return "Someone is joining.";
  if (!leader) return "Its players are away. Whoever joins can start the game.";
  const starter = anyone_starts ? "Any player can start" : i_lead ? "You start" : `${short(leader)} starts`;
  return `${starter} the game. ${short(sitters[0].name)} has the first turn.`;
}

function labelStart() {
  const isAlone = part("places").childElementCount < 2 && !field("other-name").value.trim();
  say("start", isAlone ? "Start against the computer" : "Start");
}

function askToStart() {
  ask("Start without them?", ["Someone has opened this table, and has not joined yet."], { Start: start, Wait() {} });
}

function start() {
  if (!field("target").reportValidity()) return;
  const target = hasTypedTarget ? field("target").valueAsNumber : null;
  send({ do: "Start", name: field("adding").disabled ? "" : field("other-name").value, target });
}

part("add-player").onsubmit = (event) => {
  event.preventDefault();
  sit({ do: "Join", table: code, name: field("other-name").value }, false);
};
part("other-name").oninput = labelStart;
part("game").onchange = () => send({ do: "Choose", game: field("game").value });
part("variant").onchange = () => send({ do: "Choose", variant: field("variant").value });
part("hints").onchange = () => send({ do: "Choose", hints: field("hints").checked });
part("real_dice").onchange = () => send({ do: "Choose", real_dice: field("real_dice").checked });
part("is_closed").onchange = () => send({ do: "Choose", is_closed: field("is_closed").checked });
part("target").oninput = () => (hasTypedTarget = true);
part("target").onchange = () =>
  field("target").validity.valid && send({ do: "Choose", target: field("target").valueAsNumber });
