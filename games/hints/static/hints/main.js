// Asks for the expert's move, lights it up and says why.

import { advise } from "../js/table/advice.js";
import { notify } from "../js/notice.js";
import { joinTopic } from "../js/topics.js";
import { onUpdate, scene } from "../js/table/updates.js";

const SIGNS = { S: "♠", H: "♥", D: "♦", C: "♣" };

const button = document.querySelector('[data-action="hint"]');
let shown = null; // the notice of a hint that still holds

const tell = joinTopic("hint", { opened: () => tell({}), heard });

function heard({ offered, declined, seen, move, why }) {
  if (offered !== undefined) button.hidden = !offered;
  else if (declined) notify(declined);
  else if (seen === scene.seen) {
    advise(move);
    shown = notify(`${nameOf(move)}: ${why}`);
    shown.classList.add("lasting", "hint");
    place();
  }
}

function nameOf(move) {
  const control = document.querySelector("[data-my-advised]");
  const name = control.textContent.trim() || control.firstElementChild.getAttribute("aria-label");
  const sign = SIGNS[move.at(-1)];
  return sign ? `${name} ${sign}\ufe0e` : name; // U+FE0E keeps phones from drawing it as an emoji
}

/** Just above the player's own seat, and above the calls if there are any. */
function place() {
  if (shown) shown.style.bottom = `${innerHeight - document.getElementById("calls").getBoundingClientRect().top}px`;
}

addEventListener("resize", place);
button.addEventListener("click", () => tell({ ask: true }));

onUpdate(({ moved }) => {
  if (!moved || !shown) return;
  advise(null);
  shown.remove();
  shown = null;
});
