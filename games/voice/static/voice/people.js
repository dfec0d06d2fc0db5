// The dialog's row for each other player: how the link stands, a volume and a mute.

import { call, update } from "./call.js";
import { choices, choose } from "./choices.js";
import { stateOf } from "./seats.js";

const list = document.getElementById("voice-people");
const blank = document.getElementById("voice-person").content.firstElementChild;

/** Rows are kept, so that a change elsewhere does not pull a slider from under a finger. */
export function drawPeople() {
  const others = call.orders.people.filter(({ seat }) => seat !== call.orders.seat);
  while (list.children.length > others.length) list.lastElementChild.remove();
  others.forEach((person, n) => fill(list.children[n] ?? list.appendChild(blank.cloneNode(true)), person));
}

function fill(row, person) {
  const { seat, name, avatar, player = "", ignored } = person;
  Object.assign(row.dataset, { seat, player });
  row.querySelector(".avatar").dataset.avatar = avatar;
  row.querySelector("bdi").textContent = name;
  for (const words of row.querySelectorAll("[data-state]")) words.hidden = words.dataset.state !== stateOf(person);
  const controls = row.querySelector("[role=group]");
  controls.hidden = !player || ignored || !choices.joined;
  controls.setAttribute("aria-label", name);
  row.querySelector("input").value = 100 * (choices.volumes[player] ?? 1);
  row.querySelector("button").setAttribute("aria-pressed", Boolean(choices.muted[player]));
}

const playerOf = (control) => control.closest("li").dataset.player;

list.addEventListener("input", ({ target }) => {
  const player = playerOf(target);
  choose({ volumes: { ...choices.volumes, [player]: target.value / 100 }, muted: { ...choices.muted, [player]: false } });
  update();
});

list.addEventListener("click", ({ target }) => {
  if (!target.closest("button")) return;
  const player = playerOf(target);
  choose({ muted: { ...choices.muted, [player]: !choices.muted[player] } });
  update();
});
