// Keeps one live socket. A phone can lose its socket with no close event, so silence is what is watched.

import { deliver } from "../topics.js";

export const wire = document.getElementById("wire");
const cause = document.querySelector("#link-state small");

const QUIET = 2000; // ms of silence before a ping
const PONG_TIMEOUT = 4500; // ms to wait for its answer
const PONG_TIMEOUT_ON_RETURN = 700;
const ATTEMPTS = [3000, 5000, 3000, 10000]; // ms for each try at connecting, in turn; a slow link needs the long ones
const RELOAD = 4404; // the table has gone, or this browser is now someone else
const TRY_AGAIN = 4429; // too many pages are open
const READ_WHY = 2000; // ms before that reload, in which a new cookie also arrives

let connection = null;
let stalls = 0;
let refusals = 0;
let timer;
let failures = 0; // sockets that have not opened, since one last did
let wasBlocked = false;
let broken = 0; // sockets that opened and then broke before showing the table

export const isCurrent = (other) => other === connection;
export const isLive = () => document.documentElement.dataset.link === "live";

export function setLink(state) {
  document.documentElement.dataset.link = state;
  if (state === "live") broken = 0;
  for (const controls of document.querySelectorAll("[data-needs-socket]")) controls.disabled = state !== "live";
}

/** Drops the socket, if there is one, and opens another, whose first message is the whole table. */
export function connect() {
  setLink(connection ? "lost" : "connecting");
  if (++failures % 4 === 0) findCause();
  htmx.process(wire, true);
  htmx.trigger(wire, "connect");
  after(ATTEMPTS[stalls++ % ATTEMPTS.length], connect);
}

/** The site answers a plain request for its socket with 204. If that gets through, only sockets do not. */
async function findCause() {
  const address = wire.getAttribute("hx-ws:connect") + (wasBlocked ? "&again=1" : "");
  const answer = await fetch(address, { method: "HEAD" }).catch(() => null);
  const isBlocked = answer?.status === 204 && failures > 0;
  cause.hidden = !(isBlocked && wasBlocked); // twice, since a site that has just restarted answers too
  wasBlocked = isBlocked;
}

/** The connection has one thing to wait for at a time. */
function after(delay, action) {
  clearTimeout(timer);
  timer = setTimeout(action, delay);
}

function ping(timeout) {
  if (connection.socket?.readyState !== WebSocket.OPEN) return connect();
  connection.socket.send("ping");
  after(timeout, connect);
}

function heard() {
  stalls = refusals = 0;
  after(QUIET, () => ping(PONG_TIMEOUT));
}

function cameBack() {
  if (document.hidden) return;
  stalls = refusals = 0;
  if (isLive()) ping(PONG_TIMEOUT_ON_RETURN);
  else connect();
}

wire.addEventListener("htmx:ws:before:connection", ({ detail }) => (connection = detail.connection));
wire.addEventListener("htmx:ws:after:connection", ({ detail }) => {
  [failures, wasBlocked, cause.hidden] = [0, false, true];
  detail.connection.socket.addEventListener("message", heard);
  detail.connection.socket.addEventListener("message", (event) => isCurrent(detail.connection) && deliver(event));
});
wire.addEventListener("htmx:ws:close", ({ detail }) => {
  if (detail.reason !== "closed" || !isCurrent(detail.connection)) return;
  // Some Safaris break on compressed messages. See baloot_site/overrides/websocket.py.
  if (!failures && !isLive() && detail.code < 4000 && ++broken > 1) document.cookie = "uncompressed=1; path=/; max-age=604800";
  setLink("lost");
  if (detail.code === RELOAD) return after(READ_WHY, () => location.reload());
  if (detail.code === TRY_AGAIN) return after(ATTEMPTS.at(-1), connect);
  stalls = 0;
  after(Math.min(200 * refusals++, 1000) + 300 * Math.random(), connect); // spread out after a restart
});
wire.addEventListener("htmx:ws:before:message:outgoing", ({ detail: { message } }) => {
  message.data = JSON.stringify(message.values); // without htmx's headers, which the table does not read
});

document.addEventListener("visibilitychange", cameBack);
addEventListener("online", cameBack);
addEventListener("offline", () => ping(PONG_TIMEOUT_ON_RETURN));
addEventListener("pageshow", ({ persisted }) => persisted && connect());
