/** Draws whichever screen the server's news is for. The address says which table to look at. */
/** @import {Request} from "./connection.js" */
/** @import {News} from "./types.js" */
import { keepAwake } from "./awake.js";
import { connect, look } from "./connection.js";
import { ask, closeDialog } from "./dialog.js";
import { field, part, say, show } from "./dom.js";
import { drawGame, forgetGame } from "./game.js";
import { hearOfJoining } from "./joining.js";
import { hearOfKeys } from "./keypad.js";
import { drawLobby } from "./lobby.js";
import { tellDisconnection, tellNews, tellProblem } from "./notices.js";
import { loseTaps } from "./taps.js";
import { drawWaiting } from "./waiting.js";

/** The requests that a page makes by itself. Any other clears the last one's problem. */
const UNASKED = ["Hello", "Look", "Ping", "Dismiss", "Enter"];

let place = ""; // which screen is shown, of which table and which game
let hasKeypad = false; // whose taps are kept while there is no connection

/** @param {News} news */
function heard(news) {
  const { table, overview, link, problem } = news;
  field("screens").disabled = false;
  tellDisconnection("");
  tellNews(news);
  if (problem) tellProblem(problem);
  const isSeated = Boolean(table?.sitters.some((each) => each.is_mine));
  hasKeypad = isSeated && Boolean(table?.board && table.real_dice);
  if (table?.board && table.real_dice) hearOfKeys(table.board, news.receipt, problem);
  keepAwake(Boolean(table?.board && !table.board.ending));
  showInAddress(table ? `#${table.code}` : "");

  const screen = table?.board ? "playing" : table ? "waiting" : "lobby";
  const before = place;
  place = `${screen} ${table?.code} ${table?.board?.id}`;
  const hasArrived = place !== before;
  for (const each of ["lobby", "waiting", "playing"]) show(each, each === screen);
  say("title", table ? table.title : "Rollhold");
  show("show-rules", table);
  show("sound", table?.board);
  document.title = table?.board?.my_turn ? "Your turn! Rollhold" : "Rollhold";
  part("show-rules").onclick = () => ask(table?.goal ?? "", table?.rules ?? [], { Close() {} });

  if (hasArrived) {
    closeDialog();
    forgetGame();
  }
  hearOfJoining(news);
  if (table?.board) drawGame(table, table.board);
  if (table?.waiting) drawWaiting(table, table.waiting, link, hasArrived);
  if (overview) drawLobby(overview, hasArrived);
  if (hasArrived && before) {
    scrollTo(0, 0);
    if (screen !== "playing") part("home").focus(); // unless a dialog is open, which keeps the focus
  }
}

/** @param {string} hash */
function showInAddress(hash) {
  if (hash === location.hash) return;
  // A table that has closed, or a mistyped one, is taken out of the history: Back would lead to it.
  const isAStep = hash && !location.hash;
  history[isAStep ? "pushState" : "replaceState"](null, "", hash || location.pathname);
}

/** @param {string} reason */
function lost(reason, forGood = false) {
  show("screens", !forGood);
  field("screens").disabled = !hasKeypad;
  loseTaps();
  closeDialog();
  tellDisconnection(reason);
}

/** @param {Request} request */
function sent(request) {
  if (!UNASKED.includes(request.do)) tellProblem("");
}

addEventListener("hashchange", ({ newURL }) => {
  closeDialog();
  tellProblem("");
  look(new URL(newURL).hash); // news may have put the old address back by now
});
connect({ heard, lost, sent });
