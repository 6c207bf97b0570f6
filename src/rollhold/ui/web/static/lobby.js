/** The first page: a name, a new table, and the open ones. */
import { send } from "./connection.js";
import { button, field, fill, make, part } from "./dom.js";
import { newSecret, recall, remember } from "./memory.js";

const DOUBLE_TAP = 800; // ms
let lastSeat = { wanted: "", secret: "", at: 0 };

/** Ask for a seat. A double tap sends the same secret twice, and so gets one seat.
 * @param {string} name @param {string} [table] none, for a new one
 * @param {string} [seat] whose it was, in a game that has started */
export function takeSeat(name, table, seat) {
  const [wanted, at] = [`${table} ${name}`, performance.now()];
  const repeated = wanted === lastSeat.wanted && at - lastSeat.at < DOUBLE_TAP;
  lastSeat = { wanted, at, secret: repeated ? lastSeat.secret : newSecret() };
  send(table ? "join" : "new", { name, table, seat, secret: lastSeat.secret });
}

/** @param {string} [table] */
function sit(table) {
  if (field("name").reportValidity()) takeSeat(field("name").value, table);
}

/** @param {import("./types.js").Listing} table */
function row(table) {
  const which = `${table.title} with ${table.players}`;
  const visit = table.mine ? "Return" : "Watch";
  const detail = make("small", {}, table.title + (table.started ? ", playing" : ""));
  const item = make("li", {}, make("span", {}, table.players, detail));
  item.append(button(visit, () => (location.hash = table.code), `${visit}: ${which}`));
  if (table.free && !table.mine) item.append(button("Join", () => sit(table.code), `Join: ${which}`));
  if (table.free || table.mine) item.lastElementChild?.classList.add("main");
  return item;
}

/** @param {import("./types.js").Listing[]} tables */
export function drawLobby(tables) {
  const none = make("li", { class: "muted" }, "None yet. Start one, alone or for friends to join.");
  fill("tables", tables, () => (tables.length ? tables.map(row) : [none]));
}

field("name").value = recall("name");
part("name").oninput = () => remember("name", field("name").value);
part("new-table").onsubmit = (event) => {
  event.preventDefault();
  sit();
};
