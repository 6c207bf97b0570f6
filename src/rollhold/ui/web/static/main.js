/** Draws whichever screen the server's news is for. The address says which table to look at. */
import { connect, look } from "./connection.js";
import { ask, part, say, show } from "./dom.js";
import { drawGame, forgetGame } from "./game.js";
import { drawLobby } from "./lobby.js";
import { drawWaiting } from "./waiting.js";

let screen = "";

/** @param {import("./types.js").News} news */
function draw({ table, tables, problem }) {
  if (problem) say("problem", problem);
  const hash = table ? `#${table.code}` : "";
  if (hash !== location.hash) history.pushState(null, "", hash || location.pathname);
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
    part({ playing: "roll", waiting: "start", lobby: "home" }[screen] ?? "home").focus();
  }
}

addEventListener("hashchange", () => {
  say("problem", "");
  look();
});
connect(draw);
