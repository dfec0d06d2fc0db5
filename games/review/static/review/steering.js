// Buttons, keys, swipes and links that move through the replay.

import { go, lastHand, lastMove, place, readPlace } from "./frames.js";

const SWIPE = 36; // px
const HOLD = 400; // ms before a held button repeats
const REPEAT = 160;

const board = document.getElementById("board");
const slider = document.getElementById("slider");

const handBefore = (move) => place.hand > 1 && go({ hand: place.hand - 1, move });
const handAfter = () => place.hand < lastHand && go({ hand: place.hand + 1, move: 0 });
const turnBy = (steps) => go({ seat: (place.seat + steps) % 4 });

const STEERING = {
  back: () => (place.move > 0 ? go({ move: place.move - 1 }) : handBefore(Infinity)),
  on: () => (place.move < lastMove() ? go({ move: place.move + 1 }) : handAfter()),
  first: () => (place.move > 0 ? go({ move: 0 }) : handBefore(0)),
  last: () => (place.move < lastMove() ? go({ move: Infinity }) : handAfter()),
  seat: () => turnBy(1),
  cards: () => go({ cards: place.cards === "open" ? "own" : "open" }),
};
// By where the key is, so that they work on an Arabic keyboard too.
const KEYS = { ArrowLeft: "back", ArrowRight: "on", Home: "first", End: "last", KeyS: "seat", KeyC: "cards" };

let holding;
let repeated = false;
let swipe = null;

addEventListener("click", (event) => {
  const { steer, steps, goes } = event.target.closest("[data-steer], [data-steps], [data-goes]")?.dataset ?? {};
  if (steer && !(repeated && event.detail)) STEERING[steer]();
  if (steps && !swipe?.done) turnBy(Number(steps));
  if (goes === undefined || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  go({ move: 0, ...readPlace(goes || event.target.closest("a").search) });
  document.querySelector(".deck").scrollIntoView({ block: "nearest" });
});

addEventListener("keydown", (event) => {
  const steer = KEYS[event.key] ?? KEYS[event.code];
  const busy = event.target.closest("dialog, input:not(#slider)");
  if (!steer || busy || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  STEERING[steer]();
});

slider.addEventListener("input", () => go({ move: slider.valueAsNumber }));

addEventListener("pointerdown", ({ target, clientX, clientY, button }) => {
  clearTimeout(holding);
  repeated = false;
  swipe = board.contains(target) ? { x: clientX, y: clientY } : null;
  const steer = target.closest(".step")?.dataset.steer;
  if (steer && button === 0) holding = setTimeout(repeat, HOLD, steer);
});

/** It stops at either end of the hand. */
function repeat(steer) {
  if (place.move === (steer === "on" ? lastMove() : 0)) return;
  repeated = true;
  STEERING[steer]();
  holding = setTimeout(repeat, REPEAT, steer);
}

addEventListener("pointercancel", () => clearTimeout(holding));
addEventListener("pointerup", ({ clientX, clientY }) => {
  clearTimeout(holding);
  if (!swipe) return;
  const across = clientX - swipe.x;
  swipe.done = Math.abs(across) > Math.max(SWIPE, Math.abs(clientY - swipe.y));
  if (swipe.done) STEERING[across < 0 ? "on" : "back"]();
});
