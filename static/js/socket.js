// The socket of a page that has no table. It carries topics only, and is mostly idle.

import { deliver } from "./topics.js";

export { joinTopic } from "./topics.js";

const QUIET = 25_000; // ms of silence before a ping
const PONG_TIMEOUT = 10_000;
const RELOAD = 4404; // this player has been banned
const TRY_AGAIN = 4429;

let socket = null;
let failures = 0;
let timer;

function after(delay, action) {
  clearTimeout(timer);
  timer = setTimeout(action, delay);
}

function connect() {
  if (socket) Object.assign(socket, { onmessage: null, onclose: null }).close();
  socket = new WebSocket(`${location.origin.replace("http", "ws")}/socket/?language=${document.documentElement.lang}`);
  socket.onmessage = (event) => {
    failures = 0;
    after(QUIET, ping);
    deliver(event);
  };
  socket.onclose = ({ code }) => {
    if (code === RELOAD) return after(2000, () => location.reload());
    after((code === TRY_AGAIN ? 30 : Math.min(2 ** failures++, 30)) * (500 + 1000 * Math.random()), connect);
  };
  after(PONG_TIMEOUT, connect);
}

function ping() {
  if (socket.readyState !== WebSocket.OPEN) return connect();
  socket.send("ping");
  after(PONG_TIMEOUT, connect);
}

document.addEventListener("visibilitychange", () => document.hidden || ping());
addEventListener("online", ping);
connect();
