/** The first page: a new table, the list of tables, and the host's own list. */
/** @import {GuestListing, Listing, Overview, Request, Stage} from "./types.js" */
import { send } from "./connection.js";
import { ask } from "./dialog.js";
import { button, fill, make, part, short, show } from "./dom.js";
import { askToMakeTable, askToTakeOver } from "./joining.js";

/** @type {Record<Stage, string>} in the order in which tables are listed */
const STAGES = { waiting: "Waiting", playing: "Playing", finished: "Finished", deserted: "Deserted" };

const CLOSING = 3000; // ms for which a closed table keeps its row

/** @type {Set<string>} the code of each row's table. While the list is in view, rows keep their order */
let codes = new Set();
/** @type {Overview} */
let latest = { tables: [], guests: null };

/** @param {Overview} overview @param {boolean} hasArrived whether the list has just come into view */
export function drawLobby(overview, hasArrived) {
  const { tables, guests } = overview;
  if (hasArrived) {
    codes = new Set([...tables].sort((one, other) => rank(one) - rank(other)).map((each) => each.code));
  }
  for (const { code } of latest.tables) {
    if (!tables.some((each) => each.code === code)) setTimeout(() => codes.delete(code) && drawLobby(latest, false), CLOSING);
  }
  latest = overview;
  for (const { code } of tables) codes.add(code);
  const rows = [...codes].map((code) => tables.find((each) => each.code === code));
  const none = make("li", { class: "muted" }, "None yet. Start one, alone or for friends to join.");
  fill("tables", rows, () => (rows.length ? rows.map(tableRow) : [none]));
  show("host", guests);
  if (guests) drawOrders(tables, guests);
}

/** @param {Listing} table */
const rank = (table) => (table.is_mine ? -1 : Object.keys(STAGES).indexOf(table.stage));

/** @param {string} title @param {string} detail @param {...HTMLElement} buttons */
function row(title, detail, ...buttons) {
  const text = make("span", {}, make("span", {}, title), make("small", {}, detail));
  return make("li", {}, text, ...buttons);
}

/** @param {Listing | undefined} table */
function tableRow(table) {
  if (!table) return make("li", { class: "muted" }, "This table has closed.");
  const { code, title, players, stage, has_room, open_seat, is_mine } = table;
  const choice = (/** @type {string} */ verb, /** @type {() => void} */ action) =>
    button(verb, action, `${verb}: ${title} with ${players}`);
  // A waiting room asks for a name as soon as it is opened, just as it does from its QR code.
  const visit = choice(is_mine ? "Return" : has_room ? "Join" : "Watch", () => (location.hash = code));
  const takeOver = open_seat && !is_mine ? [choice("Join", () => askToTakeOver(code, open_seat))] : [];
  if (is_mine || stage !== "deserted") (takeOver[0] ?? visit).classList.toggle("main", is_mine || has_room || Boolean(open_seat));
  const detail = `${STAGES[stage]}: ${open_seat ? `${short(open_seat)}'s seat is open` : title}`;
  // Join comes first, so that the other button stays still when Join comes or goes.
  return row(players, detail, ...takeOver, visit);
}

/** @param {Listing[]} tables @param {GuestListing[]} guests */
function drawOrders(tables, guests) {
  const removals = guests.map(({ id, name, where }) => {
    const text = `They are ${where}. They lose their seats, and stay out until you next start hosting.`;
    return row(name, where, order("Remove", name, text, { do: "RemoveGuest", guest: id }));
  });
  const closings = tables.map(({ code, title, players }) => {
    const [which, text] = [`the table of ${players}`, "Its game stays in your History."];
    return row(`The table of ${players}`, title, order("Close", which, text, { do: "CloseTable", table: code }));
  });
  const none = make("li", { class: "muted" }, "You can remove guests and close tables here.");
  const rows = [...removals, ...closings];
  fill("orders", [tables, guests], () => (rows.length ? rows : [none]));
}

/** Makes a button that asks the host before it sends an order.
 * @param {string} verb @param {string} object @param {string} text @param {Request} request */
function order(verb, object, text, request) {
  const confirm = () => ask(`${verb} ${object}?`, [text], { [verb]: () => send(request), Cancel() {} });
  return button(verb, confirm, `${verb} ${object}`);
}

part("new-table").onclick = askToMakeTable;
part("skunk").onclick = () => location.assign("projector");
