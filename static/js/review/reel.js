// Where the replay is, and showing it. A reel is one hand from one seat: see games/review/reel.py.

const replay = document.getElementById("replay");
const board = document.getElementById("board");
const slider = document.getElementById("slider");
const all = (selector) => document.querySelectorAll(selector);

export const lastHand = Number(replay.dataset.hands);
/** `{hand, move, seat, cards}`, as in the address. */
export let place = readPlace(replay.dataset.start);
/** The move of this hand's score sheet. */
export const lastMove = () => reel.frames.length - 1;

let reel = JSON.parse(document.getElementById("reel").textContent);
let wanted = place;
let addressing;
const reels = new Map([[nameOf(place), Promise.resolve(reel)]]);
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
  if (!reels.has(name)) {
    const loading = fetch(`${replay.dataset.reels}?${name}`).then((response) => response.json());
    loading.catch(() => reels.delete(name));
    reels.set(name, loading);
  }
  return reels.get(name);
}

/** Changes any part of the place. A move past the last is the score sheet. */
export async function go(change) {
  const to = (wanted = { ...place, ...change });
  const loaded = await load(to).catch(() => null);
  if (to !== wanted) return;
  if (!loaded) return complain();
  const stepped = loaded === reel && to.move === place.move + 1;
  reel = loaded;
  place = { ...to, move: Math.min(to.move, lastMove()) };
  draw(stepped);
  if (place.hand < lastHand && place.move > lastMove() / 2) load({ ...place, hand: place.hand + 1 });
}

/** The reels hold the review's notes, so they are stale once it is made. */
export function reload() {
  reels.clear();
  return go(wanted);
}

function draw(stepped) {
  for (const [name, piece] of Object.entries(reel.frames[place.move])) {
    if (shown[name] !== reel.pieces[piece]) document.getElementById(name).innerHTML = shown[name] = reel.pieces[piece];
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
  const marks = reel.noted.map((move) => {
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
}

function complain() {
  const notice = document.createElement("p");
  notice.textContent = replay.dataset.offline;
  document.getElementById("notice").replaceChildren(notice);
}
