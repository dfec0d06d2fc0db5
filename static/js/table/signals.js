// Tells a player who is not looking that it is their turn, and keeps the screen awake during a match.

import { wire } from "./connection.js";
import { LEGAL } from "./moves.js";
import { sound } from "./sounds.js";
import { onUpdate, scene } from "./updates.js";

const title = document.title;
let wakeLock = null;
let isCalled = false; // from the line, to sit down
let isSeated = true;

onUpdate(({ was, moved, whole }) => {
  const asked = scene.mine && document.querySelector(`[data-move]${LEGAL}`) !== null;
  const [wasCalled, wasSeated] = [isCalled, isSeated];
  isCalled = document.querySelector("[data-called]") !== null;
  isSeated = document.querySelector('#menu [data-opens="seat-link-dialog"]') !== null;
  document.title = (asked || isCalled) && preferences.get("title") ? `● ${wire.dataset.yourTurn} · ${title}` : title;
  if ((asked && (!was.mine || (moved && whole))) || isCalled > wasCalled || isSeated > wasSeated) {
    sound("turn", 150);
    if (preferences.get("vibration") && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(40);
  }
  // A seat link is spent once the seat has gone.
  if (!isSeated) document.getElementById("seat-link-dialog").close();
  keepAwake();
});

function keepAwake() {
  const wanted = scene.stage === "game" && scene.phase !== "over" && !document.hidden;
  if (wanted) {
    // Refused on a low battery, and by Safari before the first tap.
    wakeLock ??= navigator.wakeLock?.request("screen").catch(() => (wakeLock = null));
  } else {
    wakeLock?.then((lock) => lock?.release());
    wakeLock = null;
  }
}

document.addEventListener("visibilitychange", keepAwake); // hiding the page lets the lock go
addEventListener("click", keepAwake);
