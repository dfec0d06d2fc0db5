// Play without a pointer: arrows move along the cards and calls, and the focus survives updates.

import { onUpdate, scene } from "./updates.js";

const game = document.getElementById("game");
const all = (selector) => [...game.querySelectorAll(selector)];
const LEGAL = "button:not([aria-disabled], #pass-ahead)";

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

const bestCard = () => all(`#hand ${LEGAL}`)[0] ?? all("#hand button")[0];

onUpdate(({ was, moved }) => {
  if (!byKeys || scene.stage !== "game" || document.querySelector("dialog[open]")) return;
  const focus = document.activeElement;
  const lost = focus === document.body || focus.closest(".lobby") !== null;
  const sheet = game.querySelector(".sheet");
  if (sheet) {
    // It can take the focus only once it shows.
    if (moved || focus === document.body) setTimeout(() => sheet.focus(), (moved ? scene.hold : 0) + 50);
  } else if (lost || (game.contains(focus) && scene.mine && (moved || !was.mine) && !focus.matches(LEGAL))) {
    (all(`#calls [data-move]:not([aria-disabled], [data-move="kawesh"])`)[0] ?? bestCard())?.focus();
  }
});
