// Play without a pointer: arrows move along the cards and calls, and the focus survives updates.

import { LEGAL } from "./moves.js";
import { onUpdate, scene } from "./updates.js";

const game = document.getElementById("game");
const all = (selector) => [...game.querySelectorAll(selector)];
const ANSWER = `[data-move]${LEGAL}:not([data-move='kawesh'], [data-move='sawa'])`;

let byKeys = false; // also true for a screen reader, whose taps come with no pointer

addEventListener("keydown", () => (byKeys = true), true);
addEventListener("click", ({ detail }) => (byKeys = detail === 0), true);

addEventListener("keydown", (event) => {
  if (scene.stage !== "game" || document.querySelector("dialog[open]") || event.altKey || event.metaKey) return;
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  const inCalls = document.activeElement.closest("#calls") !== null;
  if (event.key === "ArrowUp") all("#calls button")[0]?.focus();
  else if (event.key === "ArrowDown") bestCard()?.focus();
  else if (step) moveAlong(all(inCalls ? "#calls button" : "#hand button"), inCalls && document.dir === "rtl" ? -step : step);
  else return;
  event.preventDefault();
});

function moveAlong(buttons, step) {
  const at = buttons.indexOf(document.activeElement);
  (at < 0 ? (bestCard() ?? buttons[0]) : buttons.at((at + step) % buttons.length))?.focus();
}

const bestCard = () => all(`#hand ${ANSWER}`)[0] ?? all("#hand button")[0];

onUpdate(({ was, moved }) => {
  if (!byKeys || scene.stage !== "game" || document.querySelector("dialog[open]")) return;
  const focus = document.activeElement;
  const lost = focus === document.body || focus.closest(".lobby") !== null;
  const sheet = all(".sheet").at(-1);
  if (sheet) {
    if (!sheet.contains(focus) && (lost || game.contains(focus))) focusOnceShown(sheet);
  } else if (lost || (game.contains(focus) && scene.mine && (moved || !was.mine) && !focus.matches(ANSWER))) {
    focusOnceShown(all(`#calls ${ANSWER}`)[0] ?? bestCard());
  }
});

/** What is still coming into view cannot take the focus. */
async function focusOnceShown(element) {
  if (!element) return;
  const focus = document.activeElement;
  await Promise.allSettled(element.getAnimations().map((animation) => animation.finished));
  if ([focus, document.body].includes(document.activeElement)) element.focus();
}
