// Voice at the seats: a badge for whoever is in it, and a ring round whoever speaks.

import { onUpdate, scene } from "../js/table/updates.js";
import { call, links, microphone, volumeOf } from "./call.js";

const PLACES = ["bottom", "right", "top", "left"];
const LISTEN_EVERY = 40; // ms, which is as much as a meter holds

let timer = null;
let speaking = "";

/** One word for how a person's voice stands, as this page has it. */
export function stateOf({ in: inVoice, id, player, mic, ignored }) {
  if (!inVoice) return "out";
  const link = links.get(id);
  if (link && link.state !== "connected") return link.state;
  if (ignored) return "ignored";
  if (link && !volumeOf(player)) return "muted";
  return mic ? "talking" : "listening";
}

function isSpeaking({ seat, id }) {
  const voice = seat === call.orders.seat ? microphone : links.get(id)?.speaker;
  return Boolean(voice?.track?.enabled && voice.meter.speaking);
}

/** A match is seen from the viewer's seat, and the waiting room from seat 0. */
function elementsOf(seat) {
  const bottom = call.orders.seat < 4 ? call.orders.seat : 0; // higher numbers are members who watch
  const place = seat < 4 ? PLACES[(seat - bottom + 4) % 4] : "none";
  return document.querySelectorAll(`#seat_${place}, .chair[data-place="${PLACES[seat]}"], #voice-people [data-seat="${seat}"]`);
}

function mark() {
  for (const seat of Array(8).keys()) {
    const person = call.orders.people.find((each) => each.seat === seat);
    const state = person ? stateOf(person) : "out";
    for (const element of elementsOf(seat)) {
      if ((element.dataset.myVoice ?? "out") !== state) element.dataset.myVoice = state;
      element.toggleAttribute("data-my-speaking", speaking.includes(seat));
    }
  }
}

function listen() {
  const before = speaking;
  speaking = call.orders.people.filter(isSpeaking).map(({ seat }) => seat).join();
  if (speaking !== before) mark();
}

export function drawSeats() {
  if (links.size || microphone.track) timer ??= setInterval(listen, LISTEN_EVERY);
  else timer = clearInterval(timer);
  listen();
  mark();
}

// The chairs are made anew when the table goes back to waiting. A match's seats stay.
onUpdate(() => scene.stage !== "game" && call.orders && mark());
