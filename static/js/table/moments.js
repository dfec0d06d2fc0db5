// A Kaboot, a Gahwa and a match won each get their moment. With reduced motion it is a sound and a still picture.
import { beat } from "./flights.js";
import { sound } from "./sounds.js";
import { scene } from "./updates.js";

const SUITS = ["♠\ufe0e", "♥\ufe0e", "♦\ufe0e", "♣\ufe0e"];
const COLOURS = ["#f0b847", "#fbf2df", "#3ddc97", "#ff7a5c"];

export function celebrate() {
  const delay = scene.said === "gahwa" ? 0 : scene.hold;
  sound("fanfare", delay);
  if (scene.said === "gahwa") return pourCoffee();
  if (!beat(1)) return;
  const count = document.querySelector('[data-winner="us"]') ? 48 : 20;
  for (let n = 0; n < count; n++) toss(n, delay);
}

function piece(text, size, frames, timing) {
  const element = Object.assign(document.createElement("i"), { textContent: text, className: "flying", ariaHidden: "true" });
  Object.assign(element.style, { font: `${size}px / 1 sans-serif`, opacity: 0, top: "42%", left: "50%", margin: `${-size / 2}px` });
  element.dataset.moment = "";
  document.body.append(element);
  element.animate(frames, timing).finished.then(() => element.remove(), () => {});
  return element;
}

function pourCoffee() {
  piece("☕", 120, { opacity: [0, 1, 1, 1, 0], scale: beat(1) ? [0.2, 1.15, 1, 1, 1.3] : [1, 1] }, 1800);
}

function toss(n, delay) {
  const [across, up] = [(Math.random() - 0.5) * innerWidth * 1.1, (0.15 + 0.3 * Math.random()) * innerHeight];
  const frames = [
    { translate: "0 0", opacity: 1, easing: "ease-out" },
    { translate: `${across * 0.6}px ${-up}px`, opacity: 1, offset: 0.35, easing: "ease-in" },
    { translate: `${across}px ${innerHeight * 0.55}px`, rotate: `${across * 3}deg`, opacity: 0 },
  ];
  const timing = { duration: 1500 + 700 * Math.random(), delay: delay + 300 + 14 * n };
  piece(SUITS[n % 4], 20 + 14 * Math.random(), frames, timing).style.color = COLOURS[(n >> 2) % 4];
}
