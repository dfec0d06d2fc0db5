// Sends one move at a time, and takes no other tap until the table has answered it.

import { connect } from "./connection.js";
import { hold, onUpdate, scene } from "./updates.js";

const DOUBLE_TAP = 300; // ms in which a second tap is taken for part of the first
const NO_ANSWER = 8000;

const form = document.getElementById("send");
let waiting = null; // the timer of the move that has been sent
let sentAt = -Infinity;
let passAheadIn = null; // the hand in which overcalls and doubles are to be passed

export const isLegal = (button) => button.getAttribute("aria-disabled") !== "true";

/** Whether a tap should be ignored, as the second of a pair or while a move is on its way. */
export const isBusy = (event) => waiting !== null || (event?.detail > 1 && performance.now() - sentAt < 2 * DOUBLE_TAP);

/** A move that is not legal is sent too: the table answers with the reason. */
export function send(button) {
  form.requestSubmit(button);
  sentAt = performance.now();
  waiting = setTimeout(connect, NO_ANSWER);
  // The answer is kept back for a moment, so that no new button appears under a finger that taps twice.
  hold(DOUBLE_TAP * Math.min(scene.tempo * 2, 1));
  for (const control of form.querySelectorAll("[data-move]:not([aria-disabled])")) {
    control.setAttribute("aria-disabled", "true");
    control.toggleAttribute("data-my-waiting", true);
  }
}

document.getElementById("calls").addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (!button) return;
  event.preventDefault();
  if (isBusy(event)) return;
  if (button.id === "pass-ahead") {
    passAheadIn = passAheadIn === scene.hand ? null : scene.hand;
    markPassAhead();
  } else send(button);
});

function markPassAhead() {
  document.getElementById("pass-ahead")?.setAttribute("aria-pressed", passAheadIn === scene.hand);
}

onUpdate(({ moved, whole }) => {
  if (moved || whole) {
    clearTimeout(waiting);
    waiting = null;
    for (const control of form.querySelectorAll("[data-my-waiting]")) control.removeAttribute("data-my-waiting");
  }
  markPassAhead();
  const pass = form.querySelector('[data-passable] [data-move="pass"]');
  if (pass && moved && passAheadIn === scene.hand) send(pass);
});
