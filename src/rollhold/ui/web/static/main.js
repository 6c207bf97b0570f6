/** Draws whichever screen the server's news is for. The address says which table to look at. */
import { connect, look } from "./connection.js";
import { ask, part, say, show } from "./dom.js";
import { drawGame, forgetGame } from "./game.js";
import { drawLobby } from "./lobby.js";
import { drawWaiting } from "./waiting.js";

const DOUBLE_TAP = 350; // ms

let screen = "";
/** @type {MouseEvent?} */
let lastTap = null;

/** @param {import("./types.js").News} news */
function draw({ table, tables, problem }) {
  if (problem) say("problem", problem);
  const hash = table ? `#${table.code}` : "";
  // A table that has closed is taken out of the history, or Back would lead to it again.
  if (hash !== location.hash) history[hash ? "pushState" : "replaceState"](null, "", hash || location.pathname);
  const before = screen;
  screen = table?.game ? "playing" : table ? "waiting" : "lobby";
  for (const each of ["lobby", "waiting", "playing"]) show(each, each === screen);
  say("title", table ? table.title : "Rollhold");
  show("show-rules", table);
  show("sound", table?.game);
  document.title = table?.game?.my_turn ? "Your turn! Rollhold" : "Rollhold";
  part("show-rules").onclick = () => ask(table?.goal ?? "", table?.rules ?? [], { Close() {} });

  if (table?.game) drawGame(table, table.game);
  else forgetGame();
  if (table && !table.game) drawWaiting(table);
  if (tables) drawLobby(tables);
  if (before && before !== screen) {
    scrollTo(0, 0);
    if (screen !== "playing") part(screen === "waiting" ? "start" : "home").focus();
  }
}

/** The second half of a double tap would press whatever the first has put under the finger.
 * @param {MouseEvent} event */
function dropDoubleTap(event) {
  const { timeStamp, clientX, clientY } = event;
  const isNear = lastTap && Math.hypot(clientX - lastTap.clientX, clientY - lastTap.clientY) < 30;
  const isSoon = lastTap && timeStamp - lastTap.timeStamp < DOUBLE_TAP;
  const target = /** @type {Element} */ (event.target);
  if (!event.detail || !target.closest("button") || target.closest(".die, #levels")) return;
  if (isNear && isSoon) {
    event.preventDefault();
    event.stopPropagation();
  } else {
    lastTap = event;
  }
}

addEventListener("click", dropDoubleTap, { capture: true });

addEventListener("hashchange", () => {
  say("problem", "");
  look();
});
connect(draw);
