/** The players' cards, the seats whose players have gone, and the turns. */
import { send } from "./connection.js";
import { ask, button, fill, make, part, show } from "./dom.js";
import { takeSeat } from "./lobby.js";
import { recall } from "./memory.js";

/** @param {import("./types.js").Table} table @param {import("./types.js").Game} game */
export function drawPlayers({ code, places, settings }, { seats, log, player: due, winner }) {
  const own = places.filter((place) => place.mine);
  fill("cards", [seats, places], () =>
    seats.map((seat, player) => card(seat, places[player], player, settings.target)),
  );
  // Only a seat that holds the game up may push the dice aside.
  const urgent = places.filter((place, player) => !place.computer && (player === due || winner !== null));
  const others = places.filter((place) => !urgent.includes(place));
  for (const [id, some] of Object.entries({ absent: urgent, vacant: others })) {
    fill(id, [some, own], () => some.flatMap((place) => absence(place, own.length > 0, code)));
  }
  fill("log", log, () =>
    [...log].reverse().map((turn) => make("li", {}, ...turn.map((text) => make("span", {}, text)))),
  );
  show("leave", own.length);
  part("leave").onclick = () =>
    ask("Give up your seat?", ["A newcomer or the computer can then take it."], {
      ...Object.fromEntries(own.map(({ name }) => [`Leave as ${name}`, () => send("leave", { name })])),
      Stay() {},
    });
}

/** @param {import("./types.js").Seat} seat @param {import("./types.js").Place} place
 * @param {number} player @param {number} target */
function card(seat, place, player, target) {
  const shares = [seat.score, seat.points].map((amount) => {
    const share = make("i", {});
    share.style.width = `${(100 * amount) / target}%`;
    return share;
  });
  const hints = seat.hints && `${seat.hints} ${seat.hints > 1 ? "hints" : "hint"}`;
  const notes = [place.computer, place.mine && "you", place.away && "away", hints];
  return make(
    "li",
    { "data-seat": player, class: seat.lit ? "lit" : "" },
    make("span", { class: "name" }, make("bdi", {}, seat.name)),
    make("span", { class: "score" }, `${seat.score}`),
    make("span", { class: "status" }, seat.status),
    make("small", {}, notes.filter(Boolean).join(", ")),
    make("span", { class: "bar" }, ...shares),
  );
}

/** @param {import("./types.js").Place} place @param {boolean} seated @param {string} code */
function absence({ name, away, open, computer, mine }, seated, code) {
  if (mine) return [];
  const choices = [];
  if (seated && (away || (open && !computer))) {
    choices.push(button("Let the computer play", () => send("give", { name })));
  }
  if (seated && away) choices.push(button("Free the seat", () => send("leave", { name })));
  const newcomer = (!seated && recall("name")) || name; // a shared phone plays on as its owner
  if (open) choices.push(button("Take the seat", () => takeSeat(newcomer, code, name)));
  const news = make("p", { role: "status" }, make("bdi", {}, name), away ? " is away." : "'s seat is free.");
  return choices.length ? [make("div", { class: "panel" }, news, ...choices)] : [];
}
