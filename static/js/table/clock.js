// Draws the turn's clock. The server keeps the real one.

import { isLive } from "./connection.js";
import { sound } from "./sounds.js";
import { onUpdate, scene } from "./updates.js";

const LAST_SECONDS = 10;
const WARNING = 5;

let timer;

function draw() {
  clearTimeout(timer);
  const clock = document.querySelector(".clock");
  if (!clock || !scene.deadline || !isLive()) return;
  const left = Math.max(scene.deadline - performance.now(), 0);
  const seconds = Math.ceil(left / 1000);
  const figure = seconds <= LAST_SECONDS ? String(seconds) : "";
  clock.style.setProperty("--left", Math.min(left / scene.length, 1).toFixed(3));
  if (clock.textContent !== figure) {
    clock.textContent = figure;
    if (scene.mine && seconds === WARNING && scene.length > 8000) sound("turn");
  }
  timer = setTimeout(draw, 200);
}

onUpdate(draw);
