// A move cannot be taken back, so a tap counts only for a button that was under the finger long enough to be seen.

import { onUpdate, scene } from "./updates.js";

const SEEN = 500; // ms

const form = document.getElementById("send");
const panels = ["calls", "hand", "sheet", "banner"].map((id) => document.getElementById(id));
const listeners = [];
let changes = []; // {panel, before}: the last moments', each with where that panel's buttons had been
const names = new Map(); // of each panel's buttons
const places = new Map(); // where they last stood at rest

const buttonsOf = (panel) => [...panel.querySelectorAll("button")];
const nameOf = (button) => `${button.id} ${button.value}`;
const placesIn = (panel) => new Map(buttonsOf(panel).map((one) => [nameOf(one), one.getBoundingClientRect()]));
const namesIn = (panel) => buttonsOf(panel).map(nameOf).join();

/** Never during an update, which a layout would make into a long task on a slow phone. */
function measure() {
  for (const panel of panels) {
    if (!changes.some((change) => change.panel === panel)) places.set(panel, placesIn(panel));
  }
}

/** Whether the button's panel has changed so lately that a tap on it may not count. */
export const isNew = (button) => changes.some(({ panel }) => panel.contains(button));
export const onNewChanged = (listener) => listeners.push(listener);

function noteChange(panel, before) {
  if (!scene.tempo) return;
  const change = { panel, before };
  changes.push(change);
  setTimeout(() => {
    changes = changes.filter((other) => other !== change);
    measure();
    for (const listener of listeners) listener();
  }, SEEN * Math.min(scene.tempo * 2, 1));
}

/** The button was already there, and not beneath one that has gone. A key or a screen reader points at no place. */
function wasMeant(button, { detail, clientX: x, clientY: y }, { panel, before }) {
  if (!detail && !button.matches("[data-move]")) return true;
  const now = buttonsOf(panel).map(nameOf);
  const isUnder = (box) => !detail || (x >= box.left && x <= box.right && y >= box.top && y <= box.bottom);
  const under = [...before].filter(([, box]) => isUnder(box)).map(([name]) => name);
  return under.includes(nameOf(button)) && under.every((name) => now.includes(name));
}

for (const panel of panels) names.set(panel, namesIn(panel));
new ResizeObserver(measure).observe(form.firstElementChild);

onUpdate(() => {
  const changed = panels.filter((panel) => namesIn(panel) !== names.get(panel));
  // With no button in sight, the finger was on its way to none, so the first calls need not wait.
  const wasInSight = changed.some((panel) => names.get(panel)) || changes.some(({ before }) => before.size);
  for (const panel of changed) {
    if (wasInSight || panel.id !== "calls") noteChange(panel, places.get(panel) ?? new Map());
    else setTimeout(measure, SEEN);
    names.set(panel, namesIn(panel));
  }
});

// The second of two taps on a dialog's button falls on whatever the dialog was covering.
document.addEventListener(
  "close",
  () => {
    for (const panel of panels) noteChange(panel, new Map());
    for (const listener of listeners) listener();
  },
  true,
);

form.addEventListener(
  "click",
  (event) => {
    const button = event.target.closest("button");
    if (changes.every((change) => !change.panel.contains(button) || wasMeant(button, event, change))) return;
    event.preventDefault();
    event.stopPropagation();
  },
  true,
);
