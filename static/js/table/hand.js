// Playing a card: by tap or by drag, at once or ahead of its turn.

import { Flight, placeOf } from "./flights.js";
import { isBusy, isLegal, send } from "./moves.js";
import { sound } from "./sounds.js";
import { onUpdate, scene } from "./updates.js";

const DRAG_STARTS = 12; // px
const DRAG_PLAYS = 45; // px upward

const hand = document.getElementById("hand");
let airborne = null; // {button, flight}: the card that is being dragged, or has been played and not yet answered
let press = null;
let dragEndedAt = -Infinity;
let aheadTimer;

/** The card that the player has already seen fly, so that motion.js does not fly it again. */
export let thrown = null;

const buttonOf = (event) => event.target.closest("button");
const isChoosing = () => hand.querySelector("[data-choosing]") !== null;
const chosen = () => hand.querySelector("[data-my-choice]");

/** `how` is "lifted" (waiting for a confirming tap), "ahead" (to be played in its turn), or nothing. */
function choose(button, how) {
  chosen()?.removeAttribute("data-my-choice");
  if (how) button.dataset.myChoice = how;
}

function tap(button) {
  const choice = button.dataset.myChoice;
  if (scene.phase !== "play" || hand.querySelectorAll("button").length === 1) return;
  if (isChoosing() && !isLegal(button)) send(button);
  else if (preferences.get("confirm") && !choice) choose(button, "lifted");
  else if (isChoosing()) play(button);
  else choose(button, choice === "ahead" ? null : "ahead");
}

function takeOff(button) {
  if (airborne?.button === button) return;
  comeBack();
  airborne = { button, flight: new Flight(button.value, placeOf(button.firstElementChild)) };
  button.toggleAttribute("data-my-away", true);
}

/** `ahead` is for a card that the page plays by itself, which the table never lets be a foul. */
export function play(button, ahead = false) {
  const spot = placeOf(document.getElementById("spot"));
  // A trick that is still being gathered makes way.
  const gatherings = document.querySelector("#centre [data-taken-by]")?.getAnimations() ?? [];
  takeOff(button);
  airborne.flight.fly(spot, 220);
  for (const gathering of gatherings) gathering.finish();
  choose(null);
  thrown = button.value;
  sound("card");
  hand.closest("form").elements.ahead.disabled = !ahead;
  send(button);
  hand.closest("form").elements.ahead.disabled = true;
}

async function comeBack() {
  if (!airborne) return;
  const { button, flight } = airborne;
  airborne = null;
  if (button.isConnected) await flight.fly(placeOf(button.firstElementChild), 200);
  flight.land();
  if (airborne?.button !== button) button.removeAttribute("data-my-away");
}

hand.addEventListener("click", (event) => {
  event.preventDefault();
  if (buttonOf(event) && !isBusy() && event.timeStamp - dragEndedAt > 50) tap(buttonOf(event));
});

// A tapped card takes no focus, since removing a focused element restyles the page in the middle of an update.
hand.addEventListener("mousedown", (event) => event.preventDefault());

hand.addEventListener("pointerdown", (event) => {
  const button = buttonOf(event);
  if (!button || !event.isPrimary || event.button || button.matches(":disabled") || scene.phase !== "play" || isBusy()) return;
  press = { button, x: event.clientX, y: event.clientY, from: placeOf(button.firstElementChild) };
});

addEventListener("pointermove", (event) => {
  if (!press || !event.isPrimary) return;
  const [dx, dy] = [event.clientX - press.x, event.clientY - press.y];
  press.dragging ||= Math.hypot(dx, dy) > DRAG_STARTS;
  if (!press.dragging) return;
  takeOff(press.button);
  airborne.flight.put({ ...press.from, x: press.from.x + dx, y: press.from.y + dy });
});

function release(event) {
  if (!event.isPrimary) return;
  const { button, dragging, y } = press ?? {};
  press = null;
  if (!dragging) return;
  dragEndedAt = event.timeStamp;
  const offered = event.type === "pointerup" && y - event.clientY > DRAG_PLAYS && button.isConnected;
  if (offered && isLegal(button)) return play(button);
  comeBack();
  if (offered && isChoosing()) send(button);
  else if (offered) choose(button, "ahead");
}
addEventListener("pointerup", release);
addEventListener("pointercancel", release);

onUpdate(({ moved, whole, jumped }) => {
  if (preferences.get("onlyCard")) import("./only-card.js");
  if (!moved && !whole) return;
  if (!press) comeBack();
  queueMicrotask(() => (thrown = null));
  clearTimeout(aheadTimer);
  const button = chosen();
  if (!button || !isChoosing()) return;
  if (!isLegal(button)) choose(null);
  else if (button.dataset.myChoice === "ahead") {
    const stillWanted = () => chosen() === button && isLegal(button) && !button.matches(":disabled");
    aheadTimer = setTimeout(() => stillWanted() && play(button, true), jumped ? 0 : Math.max(scene.hold, 250 * scene.tempo));
  }
});
