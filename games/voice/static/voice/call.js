// Keeps the links, the microphone and the speakers true to the server's orders and the player's choices.
// The orders are described in games/voice/orders.py.

import { notify } from "../js/notice.js";
import { joinTopic } from "../js/topics.js";
import { choices, choose } from "./choices.js";
import { Link } from "./link.js";
import { Microphone } from "./microphone.js";
import { restSound, wakeSound } from "./sound.js";

export const links = new Map(); // by the other caller's id
export const microphone = new Microphone(() => openMicrophone(), () => update());
/** It sends "change", and "trouble" with the name of a message in the dialog. */
export const call = Object.assign(new EventTarget(), { orders: null, held: false });

let asked = false; // whether this socket has been asked to join
let linkedAs = null; // our own id when the links were made
let reported = "";

const tell = joinTopic("voice", {
  opened() {
    asked = false;
    tell({ do: "watch" });
  },
  heard({ orders, sender, signal, out, declined }) {
    if (orders) obey(orders);
    if (signal) links.get(sender)?.take(signal);
    if (out) leave();
    if (out || declined) notify(out ?? declined);
  },
});

const trouble = (name) => call.dispatchEvent(new CustomEvent("trouble", { detail: name }));

export const isBlocked = () => [...links.values()].some(({ speaker }) => speaker?.blocked);
export const isMicOn = () => choices.mic && microphone.track !== null;
export const volumeOf = (player) => (choices.muted[player] ? 0 : (choices.volumes[player] ?? 1));

export function join(mic) {
  if (!window.RTCPeerConnection) return trouble("unsupported");
  choose({ joined: true });
  wakeSound(update);
  asked = tell({ do: "join" }); // if the socket is down, the next one's first orders bring this round again
  setMic(mic);
}

export function leave() {
  choose({ joined: false, mic: false });
  tell({ do: "leave" });
  microphone.close();
  update();
  restSound();
}

export function setMic(on) {
  if (on && call.orders.silenced) trouble("silenced");
  choose({ mic: on && !call.orders.silenced });
  if (choices.mic) openMicrophone();
  update();
}

async function openMicrophone() {
  const fault = choices.mic && (await microphone.open());
  if (fault) {
    choose({ mic: false });
    trouble(fault);
  }
  unblock(); // a page that holds the microphone may play sound with no tap
  update();
}

export function hold(held) {
  call.held = held;
  update();
}

/** For a tap, which is what a browser waits for before it plays sound. */
export function unblock() {
  if (!choices.joined) return;
  const wasBlocked = isBlocked();
  wakeSound(update);
  for (const { speaker } of links.values()) speaker?.play();
  if (wasBlocked) update();
}

function obey(orders) {
  call.orders = orders;
  if (choices.joined && !orders.offered) leave();
  if (choices.joined && !asked) join(choices.mic);
  if (choices.mic && orders.silenced) setMic(false); // the moderator's own notice says why, and for how long
  update();
}

export function update() {
  const { me, people, closed } = call.orders;
  const others = choices.joined ? people.filter(({ id }) => id) : [];
  for (const [id, link] of links) {
    if (me === linkedAs && others.some((other) => other.id === id)) continue;
    link.close();
    links.delete(id);
  }
  linkedAs = me;
  if (microphone.track) microphone.track.enabled = choices.mic && !closed && (call.held || !choices.pushToTalk);
  for (const { id, player, play } of others) {
    if (!links.has(id)) links.set(id, linkTo(id));
    const link = links.get(id);
    link.track = microphone.track;
    if (link.speaker) link.speaker.volume = play ? volumeOf(player) : 0;
  }
  if (me && choices.joined) report(me);
  call.dispatchEvent(new Event("change"));
}

function linkTo(id) {
  return new Link({
    calls: call.orders.me < id,
    signal: (signal) => tell({ do: "signal", to: id, ...signal }),
    ice: () => call.orders.ice,
    changed: update,
  });
}

function report(me) {
  const connected = [...links.values()].filter(({ state }) => state === "connected");
  const facts = { mic: isMicOn(), ready: connected.length === 3 && !isBlocked() };
  const latest = JSON.stringify([me, facts]);
  if (latest !== reported && tell({ do: "report", ...facts })) reported = latest;
}
