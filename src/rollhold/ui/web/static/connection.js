/** The socket to the server, which mends itself. */
/** @import {Request as TablesRequest} from "./types.js" */
/** @import {Request as SkunksRequest} from "./skunk/types.js" */
import { recall, remember, secrets } from "./memory.js";

const HEARTBEAT = 3000; // ms. A dead network gives no sign, so silence is taken for one
const FIRST_RETRY = 300;
const LAST_RETRY = 3000;
const DO_NOT_RETRY = 4002; // the code with which the server closes a socket for good

/** @typedef {TablesRequest | SkunksRequest} Request */
/** @template News
 * @typedef {object} Listener
 * @property {(news: News) => void} heard
 * @property {(reason: string, forGood?: boolean) => void} lost
 * @property {(request: Request) => void} sent */

/** @type {WebSocket?} */
let socket = null;
let retry = FIRST_RETRY;
let silences = 0;
let isFinished = false;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let waiting;
/** @type {Listener<any>} */
let listener;
let path = ""; // the socket's, from the page

/** Sends a request, and returns whether it went. None is kept for later, when it would be stale.
 * @param {Request} request */
export function send(request) {
  if (socket?.readyState !== WebSocket.OPEN) return false;
  socket.send(JSON.stringify(request));
  listener.sent(request);
  return true;
}

/** Goes to the table that an address names, or to the list of tables. @param {string} hash */
export function look(hash) {
  if (takeHostKey()) lose(""); // only a page's greeting can say that it is the host's
  else send({ do: "Look", table: tableIn(hash) });
}

// A link at the end of a sentence often takes the full stop with it.
const tableIn = (/** @type {string} */ hash) => /^#(\w{0,40})/.exec(hash)?.[1] ?? "";

/** Moves the key in the host's own link out of the address, where it might be shared or seen. */
function takeHostKey() {
  const key = /^#host=([\w-]{1,80})/.exec(location.hash)?.[1];
  if (key) {
    remember("host key", key);
    history.replaceState(null, "", location.pathname);
  }
  return Boolean(key);
}

function greet() {
  const [table, hidden, host_key] = [tableIn(location.hash), document.hidden, recall("host key")];
  send({ do: "Hello", secrets: secrets(), table, hidden, host_key, name: recall("name") });
}

function open() {
  clearTimeout(waiting);
  const address = new URL(path, location.href);
  address.protocol = address.protocol.replace("http", "ws");
  socket = new WebSocket(address);
  silences = 0;
  socket.onopen = greet;
  socket.onclose = ({ code, reason }) => lose(code > 4000 ? reason : "", code === DO_NOT_RETRY);
  socket.onmessage = (event) => {
    [retry, silences] = [FIRST_RETRY, 0];
    listener.heard(JSON.parse(event.data));
  };
}

/** @param {string} reason */
function lose(reason, forGood = false) {
  if (isFinished) return;
  if (socket) {
    socket.onopen = socket.onclose = socket.onmessage = null;
    socket.close();
  }
  [socket, isFinished] = [null, forGood];
  if (forGood) return listener.lost(reason, forGood);
  const advice = retry === LAST_RETRY ? " If this goes on, ask your host for their link." : "";
  listener.lost(`${reason} Reconnecting…${advice}`.trim());
  clearTimeout(waiting);
  waiting = setTimeout(open, retry);
  retry = Math.min(2 * retry, LAST_RETRY);
}

const ping = () => send({ do: "Ping", hidden: document.hidden });

function checkPulse() {
  if (socket && ++silences > 2) lose("");
  ping();
}

function wake() {
  if (!document.hidden && !isFinished) {
    if (!socket) open();
    silences = Math.max(silences, 1); // after a sleep, the socket may be dead and look open
  }
  ping();
}

/** @template News @param {Listener<News>} to */
export function connect(to, socketPath = "socket") {
  [listener, path] = [to, socketPath];
  takeHostKey();
  open();
  setInterval(checkPulse, HEARTBEAT);
  addEventListener("offline", () => lose(""));
  addEventListener("online", wake);
  addEventListener("pageshow", wake);
  document.addEventListener("visibilitychange", wake);
}
