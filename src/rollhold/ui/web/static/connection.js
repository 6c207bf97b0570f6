/** The socket to the server, which mends itself. */
import { say } from "./dom.js";
import { secrets } from "./memory.js";

const HEARTBEAT = 3000; // ms. A dead network gives no sign, so silence is taken for one
const FIRST_RETRY = 300;
const LAST_RETRY = 3000;

/** @type {WebSocket?} */
let socket = null;
let retry = FIRST_RETRY;
let silences = 0;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let waiting;
/** @type {(news: import("./types.js").News) => void} */
let listener;

/** Nothing is kept to send later: by then the game may have moved on.
 * @param {string} verb @param {object} fields */
export function send(verb, fields = {}) {
  if (verb !== "ping" && verb !== "look") say("problem", "");
  if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify({ do: verb, ...fields }));
}

export function look() {
  send("look", { table: location.hash.slice(1, 40), secrets: secrets() });
}

function open() {
  clearTimeout(waiting);
  const address = new URL("socket", location.href);
  address.protocol = address.protocol.replace("http", "ws");
  socket = new WebSocket(address);
  silences = 0;
  socket.onopen = look;
  socket.onclose = (event) => lose(event.code > 4000 ? event.reason : "");
  socket.onmessage = (event) => {
    [retry, silences] = [FIRST_RETRY, 0];
    say("connection", "");
    listener(JSON.parse(event.data));
  };
}

/** @param {string} reason */
function lose(reason) {
  if (socket) {
    socket.onopen = socket.onclose = socket.onmessage = null;
    socket.close();
  }
  socket = null;
  const advice = retry === LAST_RETRY ? " If this goes on, ask your host for their link." : "";
  say("connection", `${reason} Reconnecting…${advice}`.trim());
  clearTimeout(waiting);
  waiting = setTimeout(open, retry);
  retry = Math.min(2 * retry, LAST_RETRY);
}

function checkPulse() {
  if (socket && ++silences > 2) lose("");
  send("ping");
}

function wake() {
  if (document.hidden) return;
  if (!socket) open();
  silences = Math.max(silences, 1); // after a sleep, the socket may be dead and look open
  send("ping");
}

/** @param {(news: import("./types.js").News) => void} onNews */
export function connect(onNews) {
  listener = onNews;
  open();
  setInterval(checkPulse, HEARTBEAT);
  addEventListener("offline", () => lose(""));
  addEventListener("online", wake);
  addEventListener("pageshow", wake);
  document.addEventListener("visibilitychange", wake);
  addEventListener("storage", look); // another tab has taken a seat
}
