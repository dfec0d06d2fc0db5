// Sends one move at a time: every move's control is disabled until the table has answered.

import { notify } from "../notice.js";
import { connect, wire } from "./connection.js";
import { isNew, onNewChanged } from "./taps.js";
import { beforeUpdate, hold, onUpdate, scene } from "./updates.js";

const DOUBLE_TAP = 300; // ms in which a second tap is taken for part of the first
const NO_ANSWER = 8000;

const form = document.getElementById("send");
let waiting = null; // the timer of the move that has been sent
let wasCutOff = false; // that move's socket has been replaced
let passAheadIn = null; // the hand in which overcalls and doubles are to be passed

/** Not disabled by the table, though it may have to wait a moment. */
export const LEGAL = ":is(:not([aria-disabled]), [data-my-waiting])";
export const isLegal = (button) => button.matches(LEGAL);
export const isBusy = () => waiting !== null;

/** A move that is not legal is sent too: the table answers with the reason. */
export function send(button) {
  form.requestSubmit(button);
  waiting = setTimeout(connect, NO_ANSWER);
  wasCutOff = false;
  lock();
}

function lock() {
  for (const control of form.querySelectorAll("button:not([aria-disabled])")) {
    if (!isNew(control) && !(isBusy() && control.matches("[data-move], #call-sawa"))) continue;
    control.setAttribute("aria-disabled", "true");
    control.dataset.myWaiting = isBusy() ? "answer" : "new";
  }
}

function unlock() {
  for (const control of form.querySelectorAll("[data-my-waiting]")) {
    control.removeAttribute("aria-disabled");
    control.removeAttribute("data-my-waiting");
  }
}

onNewChanged(() => {
  unlock();
  lock();
});

// The answer is kept back for a moment, so that no new button appears under a finger that taps twice.
form.addEventListener("submit", () => hold(DOUBLE_TAP * Math.min(scene.tempo * 2, 1)));

document.getElementById("calls").addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (!button) return;
  event.preventDefault();
  if (button.id === "pass-ahead") {
    passAheadIn = passAheadIn === scene.hand ? null : scene.hand;
    markPassAhead();
  } else if (!isBusy()) send(button);
});

function markPassAhead() {
  document.getElementById("pass-ahead")?.setAttribute("aria-pressed", passAheadIn === scene.hand);
}

wire.addEventListener("htmx:ws:before:connection", () => (wasCutOff = true));
// A disabled button takes no click.
form.addEventListener("pointerup", ({ target }) => {
  if (document.documentElement.dataset.link === "lost" && target.closest("#hand, #calls")) notify(wire.dataset.notSent);
});

// An update redraws only some panels, so it must find the others as the server left them.
beforeUpdate(unlock);

onUpdate(({ moved, whole }) => {
  if (isBusy() && wasCutOff && whole && !moved) notify(wire.dataset.notSent);
  if (moved || whole) {
    clearTimeout(waiting);
    waiting = null;
  }
  lock();
  markPassAhead();
  const pass = form.querySelector('[data-passable] [data-move="pass"]');
  if (pass && moved && passAheadIn === scene.hand) send(pass);
});
