// Shows the server's updates in order, each for as long as it needs to be watched.
// Other modules follow along through onUpdate and beforeUpdate.

import { isTopicFrame } from "../topics.js";
import { isCurrent, setLink, wire } from "./connection.js";

const FAR_BEHIND = 8; // updates waiting; past this the page jumps to the present
const ONE_MOVE = 300; // ms for which any move is watched before the next is shown
const WHOLE = "<!--whole-->";

const arrivals = []; // when each of this socket's updates came
const before = [];
const after = [];
let shown = 0; // how many of those have been shown
let heldUntil = 0;
let wake = () => {};
let rushing = false;

/** What the status panel says of the table as it is now shown. */
export let scene = readScene(performance.now());

export const beforeUpdate = (listener) => before.push(listener);
/** `listener({was, moved, whole, jumped})`: the scene before, whether the game went on, whether every panel was
 * redrawn, and whether steps were skipped, in which case no motion could explain how the table got here. */
export const onUpdate = (listener) => after.push(listener);

/** Keeps the present picture for `ms` more, however long it was to be kept before. */
export function hold(ms) {
  heldUntil = performance.now() + ms;
  wake();
}

function readScene(arrived) {
  const { value, dataset } = document.querySelector("#status input");
  return {
    ...dataset,
    seen: value,
    mine: "mine" in dataset,
    hold: Number(dataset.hold ?? 0),
    tempo: Number(dataset.tempo ?? 100) / 100,
    deadline: dataset.left && arrived + Number(dataset.left),
  };
}

async function waitForTurn(detail) {
  const mustRush = () => document.hidden || arrivals.length - shown > (rushing ? 1 : FAR_BEHIND);
  while (!mustRush() && isCurrent(detail.connection) && performance.now() < heldUntil) {
    await new Promise((resolve) => {
      wake = resolve;
      setTimeout(resolve, heldUntil - performance.now());
    });
  }
  rushing = mustRush();
  if (!isCurrent(detail.connection)) detail.cancelled = true;
  else for (const listener of before) listener();
}

// Two of htmx's habits would make each update a long task on a slow phone. It searches everything that it swaps
// in for its own attributes, of which the game's panels have none; and where it can, it moves elements with
// moveBefore, which restyles the page each time. Safari has no moveBefore, so nothing here may rely on it.
wire.addEventListener("htmx:before:process", (event) => {
  if (event.target.closest("#game, #status, #scoreboard, #last_trick, #tally, #qayd")) event.preventDefault();
});
delete Element.prototype.moveBefore;

const isUpdate = (frame) => frame !== "pong" && !isTopicFrame(frame);

function noteArrival({ data }) {
  if (isUpdate(data)) arrivals.push(performance.now());
  wake();
}

wire.addEventListener("htmx:ws:after:connection", ({ detail }) => {
  arrivals.length = shown = 0;
  hold(0);
  detail.connection.socket.addEventListener("message", noteArrival);
});

wire.addEventListener("htmx:ws:before:message:incoming", ({ detail }) => {
  if (isUpdate(detail.message.data)) detail.waitUntil(waitForTurn(detail));
  else detail.cancelled = true;
});

wire.addEventListener("htmx:ws:after:message:incoming", ({ detail }) => {
  if (!isCurrent(detail.connection)) return;
  const was = scene;
  const whole = detail.message.data.startsWith(WHOLE);
  // An update that need not wait is shown before noteArrival hears of it.
  scene = readScene(arrivals[shown++] ?? performance.now());
  const moved = scene.seen !== was.seen || scene.hand !== was.hand;
  const jumped = whole || rushing;
  if (moved || whole) {
    hold(jumped ? 0 : Math.max(scene.hold, ONE_MOVE * scene.tempo));
    setProperty(document.getElementById("sheet"), "--hold", `${jumped ? 0 : scene.hold}ms`);
  }
  if (scene.reading) setProperty(document.getElementById("sheet"), "--reading", `${scene.reading}ms`);
  if (scene.stage !== was.stage) wire.dataset.stage = scene.stage;
  setProperty(wire, "--tempo", String(scene.tempo));
  if (whole && detail.connection.socket.readyState === WebSocket.OPEN) setLink("live");
  for (const listener of after) listener({ was, moved, whole, jumped });
});

/** Only on a change, since it restyles everything inside. */
function setProperty({ style }, name, value) {
  if (style.getPropertyValue(name) !== value) style.setProperty(name, value);
}
