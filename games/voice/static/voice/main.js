// Voice's buttons and messages. Each says in `data-when` which facts must hold for it to show.

import { notify } from "../js/notice.js";
import { onUpdate, scene } from "../js/table/updates.js";
import { call, hold, isBlocked, isMicOn, join, leave, links, microphone, setMic, unblock, update } from "./call.js";
import { choices, choose } from "./choices.js";
import { drawPeople } from "./people.js";
import { drawSeats } from "./seats.js";

const corner = document.getElementById("voice-corner");
const dialog = document.getElementById("voice-dialog");
const areas = [corner, dialog];
const all = (selector) => areas.flatMap((area) => [...area.querySelectorAll(selector)]);
const pushToTalk = dialog.querySelector("[name=pushToTalk]");

const ACTIONS = {
  voice: () => join(true),
  "voice-speak": () => join(true),
  "voice-listen": () => join(false),
  "voice-mute": () => setMic(false),
  "voice-unmute": () => setMic(true),
  "voice-leave": leave,
};
const ANNOUNCED = ["closed", "no-route", "interrupted"]; // facts that are also said aloud, as a trouble is, when they come true

let trouble = null;
let before = {};

function readFacts() {
  const { offered, direct, closed, silenced, people, seat } = call.orders;
  const { joined } = choices;
  const mic = isMicOn() || microphone.asking;
  if (isMicOn()) trouble = null;
  return {
    [trouble]: true,
    offered,
    joined,
    direct,
    silenced,
    mic,
    interrupted: isMicOn() && microphone.track?.muted,
    rated: closed,
    closed: closed && joined,
    push: choices.pushToTalk,
    blocked: isBlocked(),
    company: people.some((person) => person.in && person.seat !== seat),
    "no-route": [...links.values()].some(({ state }) => state === "failed"),
  };
}

function announce(name) {
  if (!dialog.open) notify(dialog.querySelector(`p[data-when="${name}"]`).textContent).classList.add("lasting");
}

function draw() {
  const facts = readFacts();
  const holds = (word) => (word[0] === "!" ? !facts[word.slice(1)] : facts[word]);
  const focused = document.activeElement;
  for (const element of all("[data-when]")) element.hidden = !element.dataset.when.split(" ").every(holds);
  if (focused.matches("[data-when][hidden]")) focused.parentElement.querySelector("button:not([hidden])")?.focus();
  for (const button of all("[data-action=voice-hold]")) button.setAttribute("aria-pressed", call.held);
  for (const name of ANNOUNCED) if (facts[name] && !before[name]) announce(name);
  if (!facts.offered) dialog.close();
  pushToTalk.checked = choices.pushToTalk;
  document.documentElement.toggleAttribute("data-voice-chat", Boolean(facts.joined)); // calls are then not spoken
  before = facts;
  drawPeople();
  drawSeats();
}

const makeWay = () => corner.toggleAttribute("data-over-sheet", ["sheet", "over"].includes(scene.phase));
onUpdate(makeWay);
makeWay();

call.addEventListener("change", draw);
call.addEventListener("trouble", ({ detail }) => {
  trouble = detail;
  announce(detail);
  update();
});

for (const area of areas) {
  area.addEventListener("click", ({ target, detail }) => {
    const action = ACTIONS[target.closest("[data-action]")?.dataset.action];
    // The second half of a double tap would land on the button that has just taken this one's place.
    if (!action || (detail > 1 && microphone.asking)) return;
    trouble = null;
    action();
  });
}
addEventListener("click", unblock);
addEventListener("keydown", unblock);

pushToTalk.addEventListener("change", () => {
  choose({ pushToTalk: pushToTalk.checked });
  update();
});

// Push to talk: a finger on its button, Space or Enter there, or the V key anywhere but in a field.
const isHoldButton = (target) => target.closest?.("[data-action=voice-hold]");
const isHoldKey = ({ code, target }) =>
  code === "KeyV" ? !target.matches("input:not([type=checkbox], [type=range]), textarea") : isHoldButton(target) && ["Space", "Enter"].includes(code);
const press = () => choices.joined && choices.pushToTalk && !call.held && hold(true);
const release = () => call.held && hold(false);

addEventListener("pointerdown", ({ target }) => isHoldButton(target) && press());
addEventListener("keydown", (event) => isHoldKey(event) && !event.ctrlKey && !event.metaKey && press());
addEventListener("keyup", ({ code }) => ["KeyV", "Space", "Enter"].includes(code) && release());
addEventListener("blur", release);
for (const button of all("[data-action=voice-hold]")) {
  // Its own events only, so that another finger can play a card meanwhile.
  for (const type of ["pointerup", "pointercancel", "pointerleave"]) button.addEventListener(type, release);
  button.addEventListener("contextmenu", (event) => event.preventDefault());
}
