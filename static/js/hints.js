// Asks for the expert's move, lights it up and says why.

import { advise } from "./table/advice.js";
import { joinTopic, notify } from "./table/asides.js";
import { onUpdate, scene } from "./table/updates.js";

const button = document.querySelector('[data-action="hint"]');
let shown = null; // the notice of a hint that still holds

const tell = joinTopic("hint", { opened: () => tell({}), heard });

function heard({ offered, declined, seen, move, why }) {
  if (offered !== undefined) button.hidden = !offered;
  else if (declined) notify(declined);
  else if (seen === scene.seen) {
    advise(move);
    const control = document.querySelector("[data-my-advised]");
    const name = control.textContent.trim() || control.firstElementChild.getAttribute("aria-label");
    shown = notify(`${name}: ${why}`);
    shown.classList.add("lasting");
  }
}

button.addEventListener("click", () => tell({ ask: true }));

onUpdate(({ moved }) => {
  if (!moved || !shown) return;
  advise(null);
  shown.remove();
  shown = null;
});
