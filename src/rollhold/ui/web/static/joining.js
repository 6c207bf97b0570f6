/** Sitting down: the name that it needs, and the questions that may come with that. */
/** @import {Join, NewTable, News} from "./types.js" */
import { send } from "./connection.js";
import { ask, askName } from "./dialog.js";
import { short } from "./dom.js";
import { recall, remember } from "./memory.js";

let myGame = ""; // who plays in this guest's unfinished game, if that is at another table
/** @type {{request: Join | NewTable, isOwn: boolean}?} the latest request for a seat */
let latest = null;

/** @param {News} news */
export function hearOfJoining({ my_game, namesake }) {
  myGame = my_game;
  if (!namesake || !latest) return;
  const { request, isOwn } = latest;
  const [name, isHere] = [short(namesake.name), "table" in request && request.table === namesake.table];
  const goOn = () => sit({ ...request, is_namesake: true }, isOwn);
  const goThere = () => sit({ do: "Join", table: namesake.table, name: request.name, is_namesake: true }, isOwn);
  const addInitial = () =>
    askName("Add an initial", `So that you are not mixed up with the other ${name}.`, `${namesake.name} `, "OK", (longer) =>
      sit({ ...request, name: longer }, isOwn),
    );
  ask(`Is ${name} you?`, [`Someone called ${name} has a seat at ${isHere ? "this" : "another"} table, in another browser.`], {
    ...(isHere ? { "Yes, that is me": goOn } : { "Yes, take me to that seat": goThere, "Yes, but I will play here": goOn }),
    [`No, I am another ${name}`]: addInitial,
  });
}

/** @param {Join | NewTable} request @param {boolean} isOwn whether the name is this device's owner's */
export function sit(request, isOwn) {
  latest = { request, isOwn };
  if (isOwn) remember("name", request.name.trim());
  send(request);
}

/** Takes a seat, but asks first if that gives up one in a game. @param {() => void} take */
export function sitDown(take) {
  if (!myGame) return take();
  const text = `You are in the game of ${myGame}. To sit here, you give up that seat.`;
  ask("Leave your game?", [text], { "Leave it": take, Cancel() {} });
}

/** @param {string} title @param {string} text @param {string} verb @param {Join | NewTable} request */
function askToSit(title, text, verb, request) {
  sitDown(() => askName(title, text, recall("name"), verb, (name) => sit({ ...request, name }, true)));
}

export const askToMakeTable = () => askToSit("New table", "", "Make the table", { do: "NewTable", name: "" });

/** @param {string} table its code @param {string} leader */
export function askToJoin(table, leader) {
  askToSit(`Join ${short(leader)}'s table`, "", "Join", { do: "Join", table, name: "" });
}

/** @param {string} table its code @param {string} seat */
export function askToTakeOver(table, seat) {
  const text = "If the game is not over, you play on from their score, and it stays out of the results.";
  askToSit(`Take over ${short(seat)}'s seat?`, text, "Take over", { do: "Join", table, name: "", seat });
}
