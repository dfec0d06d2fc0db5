// Where the replay is, and showing it. A hand from one seat is a list of frames: see games/review/frames.py.

import { notify } from "../js/notice.js";

const replay = document.getElementById("replay");
const board = document.getElementById("board");
const slider = document.getElementById("slider");
const all = (selector) => document.querySelectorAll(selector);

export const lastHand = Number(replay.dataset.hands);
/** `{hand, move, seat, cards}`, as in the address. */
export let place = readPlace(replay.dataset.start);
/** The move of this hand's score sheet. */
export const lastMove = () => shownHand.frames.length - 1;

let shownHand = JSON.parse(document.getElementById("frames").textContent);
let wanted = place;
let addressing;
const fetched = new Map([[nameOf(place), Promise.resolve(shownHand)]]);
const shown = {};

export function readPlace(query) {
  const entries = [...new URLSearchParams(query)];
  return Object.fromEntries(entries.map(([name, value]) => [name, name === "cards" ? value : Number(value)]));
}

function nameOf({ hand, seat }) {
  return `hand=${hand}&seat=${seat}`;
}

function load(at) {
  const name = nameOf(at);
  if (!fetched.has(name)) {
    const loading = fetch(`${replay.dataset.frames}?${name}`).then((response) => response.json());
    loading.catch(() => fetched.delete(name));
    fetched.set(name, loading);
  }
  return fetched.get(name);
}

/** Changes any part of the place. A move past the last is the score sheet. */
export async function go(change) {
  const to = (wanted = { ...place, ...change });
  const loaded = await load(to).catch(() => null);
  if (to !== wanted) return;
  if (!loaded) return complain();
  const stepped = loaded === shownHand && to.move === place.move + 1;
  shownHand = loaded;
  place = { ...to, move: Math.min(to.move, lastMove()) };
  draw(stepped);
  if (place.hand < lastHand && place.move > lastMove() / 2) load({ ...place, hand: place.hand + 1 });
}

/** The frames hold the review's notes, so they are stale once it is made. */
export function reload() {
  fetched.clear();
  return go(wanted);
}

function draw(stepped) {
  for (const [name, piece] of Object.entries(shownHand.frames[place.move])) {
    if (shown[name] !== shownHand.pieces[piece]) document.getElementById(name).innerHTML = shown[name] = shownHand.pieces[piece];
  }
  board.toggleAttribute("data-stepped", stepped);
  board.toggleAttribute("data-open", place.cards === "open");
  document.querySelector('[data-steer="cards"]').setAttribute("aria-pressed", place.cards === "open");
  drawSlider();
  for (const hand of all("[data-hand]")) hand.setAttribute("aria-current", Number(hand.dataset.hand) === place.hand);
  tellAddress(`?${new URLSearchParams(place)}`);
}

function drawSlider() {
  const share = (move) => `${(100 * move) / lastMove()}%`;
  slider.max = lastMove();
  slider.value = place.move;
  slider.style.setProperty("--played", share(place.move));
  const marks = shownHand.noted.map((move) => {
    const mark = document.createElement("i");
    mark.style.left = share(move);
    return mark;
  });
  document.getElementById("noted").replaceChildren(...marks);
}

function tellAddress(query) {
  const link = document.querySelector("#sharing input");
  link.value = document.querySelector("[data-shares]").dataset.shares = new URL(query, link.value);
  for (const field of all('[name="place"]')) field.value = query;
  document.querySelector('[name="next"]').value = location.pathname + query;
  // Browsers limit how often the address may change, and a held key would pass that.
  clearTimeout(addressing);
  addressing = setTimeout(() => history.replaceState(null, "", query), 300);
  try {
    sessionStorage[location.pathname] = place.cards;
  } catch {} // storage may be refused
}

function complain() {
  notify(replay.dataset.offline);
}
