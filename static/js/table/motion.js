// Motion that explains what an update changed. The trick's gathering and the sheets are in CSS.

import { arrive, beat, Flight, placeOf, seatPlace } from "./flights.js";
import { thrown } from "./hand.js";
import { sound } from "./sounds.js";
import { beforeUpdate, onUpdate, scene } from "./updates.js";

const all = (selector) => [...document.querySelectorAll(selector)];
const GREAT = '#sheet .kaboot:not([data-qayd]), [data-winner="us"]';
let known = new Set(); // the cards that lay on the table before the update
let lastSeen = null; // {card, place}: the face-up card, or the last in the hand, either of which may leave by itself
let scores = [];
let show; // the motion that is waiting for the next frame
let frame, task;

beforeUpdate(() => {
  if (show) start();
  known = new Set(all("#centre .card, #hand .card"));
  scores = all("[data-score]").map((figure) => Number(figure.dataset.score));
});

onUpdate(({ was, moved, jumped }) => {
  const explained = moved && !jumped && scene.stage === "game";
  const [name, motion] = explained ? whatHappened(was) : [];
  if (name) sound(name);
  if (!jumped && (moved || scene.phase !== was.phase) && (scene.said === "gahwa" || document.querySelector(GREAT))) {
    import("./moments.js").then((moments) => moments.celebrate(), () => {});
  }
  if (!beat(1)) return;
  if (explained && scene.hand === was.hand) all("[data-score]").forEach((figure, team) => countUp(figure, scores[team]));
  // Measuring needs a layout, which gets a task of its own, unless the next frame comes first.
  show = motion;
  frame = requestAnimationFrame(start);
  task = setTimeout(start);
});

function start() {
  cancelAnimationFrame(frame);
  clearTimeout(task);
  const card = document.querySelector(".face-up [data-card], #hand [data-count='1'] .card");
  const seenNow = card && { card: card.dataset.card, place: placeOf(card) };
  show?.();
  show = null;
  lastSeen = seenNow;
}

/** A sound, and the motion that goes with it. */
function whatHappened(was) {
  if (scene.hand !== was.hand) return ["deal", () => deal(all("#hand .card"))];
  if (was.phase === "calls") return scene.phase === "play" ? ["deal", finishDeal] : [];
  const card = all(".trick .card").findLast((card) => !known.has(card));
  if (!card) return [];
  return card.dataset.card === thrown ? [] : ["card", () => playCard(card)];
}

function deal(cards, pile = placeOf(document.querySelector(".pile") ?? document.getElementById("spot"))) {
  const seats = ["right", "top", "left"].map(seatPlace);
  const places = cards.map(placeOf);
  cards.forEach((card, n) => arrive(card, pile, places[n], 320, 70 * n));
  seats.forEach((seat, n) => fly(null, pile, { ...seat, width: seat.width / 2 }, 380, 110 * n));
}

/** The face-up card goes to its taker, and everyone gets the rest. */
function finishDeal() {
  const fresh = all("#hand .card").filter((card) => !known.has(card));
  if (!lastSeen) return deal(fresh);
  const taken = fresh.find((card) => card.dataset.card === lastSeen.card);
  const to = taken ? placeOf(taken) : seatPlace(scene.taker);
  deal(fresh.filter((card) => card !== taken), lastSeen.place);
  if (taken) arrive(taken, lastSeen.place, to, 650);
  else fly(lastSeen.card, lastSeen.place, to, 750);
}

function playCard(card) {
  const from = card.dataset.card === lastSeen?.card ? lastSeen.place : seatPlace(card.parentElement.dataset.place);
  arrive(card, from, placeOf(card), 260);
}

async function fly(card, from, to, ms, delay) {
  const flight = new Flight(card, from);
  await flight.fly(to, ms, delay);
  flight.land();
}

/** The new score is counted up to once the last trick has been seen. */
function countUp(figure, from) {
  const to = Number(figure.dataset.score);
  if (to === from) return;
  const [begins, length] = [performance.now() + scene.hold, beat(900)];
  (function count() {
    if (Number(figure.dataset.score) !== to) return;
    const done = Math.min(Math.max((performance.now() - begins) / length, 0), 1);
    const shown = String(Math.round(from + (to - from) * done));
    if (figure.textContent !== shown) figure.textContent = shown;
    if (done < 1) setTimeout(count, 40);
  })();
}
