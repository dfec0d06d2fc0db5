// Tells the server that this page is in sight, and shows what is waiting for its player.
import { joinTopic } from "../js/topics.js";

const BEAT = 5000; // ms; see games/core/online.py
const bar = document.getElementById("alert");
const [text, accept, dismiss] = bar.querySelectorAll("p, button");
let shown = "";
let ageing;

const tell = joinTopic("here", { opened: greet, heard: ({ alert }) => alert !== undefined && show(alert) });

function greet() {
  tell({ hidden: document.hidden, ask: !document.hidden });
}

function show(alert) {
  if (shown === (shown = JSON.stringify(alert))) return;
  bar.hidden = !alert;
  delete bar.dataset.old;
  clearTimeout(ageing);
  ageing = setTimeout(() => (bar.dataset.old = ""), 6000);
  accept.hidden = !alert?.[1];
  if (!alert) return delete accept.dataset.action;
  text.textContent = alert[0];
  dismiss.style.display = alert[2] ? "" : "none";
  for (const [button, [label, formAction, hook]] of [[accept, alert[1] ?? []], [dismiss, alert[2] ?? []]]) {
    Object.assign(button, { formAction, [button === accept ? "textContent" : "ariaLabel"]: label });
    button.dataset.action = hook ?? "";
  }
  if (!alert[1]) return;
  // It may appear under a finger that was aiming at something else.
  accept.disabled = true;
  setTimeout(() => (accept.disabled = false), 500);
  if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.([90, 60, 90]);
}

dismiss.addEventListener("click", async (event) => {
  event.preventDefault();
  const body = new URLSearchParams(new FormData(bar));
  show(null);
  await fetch(dismiss.formAction, { method: "POST", body, redirect: "manual" }).catch(() => {});
  greet();
});

// An alert that is showing is asked about again, since it lapses with whatever it is for.
setInterval(() => document.hidden || tell(bar.hidden ? {} : { ask: true }), BEAT);
document.addEventListener("visibilitychange", greet);
