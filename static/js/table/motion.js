// Motion that explains what an update changed. The trick's gathering and the sheets are in CSS.

import { arrive, beat, Flight, placeOf, seatPlace } from "./flights.js";
import { thrown } from "./hand.js";
import { sound } from "./sounds.js";
import { beforeUpdate, onUpdate, scene } from "./updates.js";

const all = (selector) => [...document.querySelectorAll(selector)];
let known = new Set(); // the cards that lay on the table before the update
let faceUp = null;
let scores = [];

beforeUpdate(() => {
  known = new Set(all("#centre .card, #hand .card"));
  const card = document.querySelector(".face-up [data-card]");
  faceUp = card && { card: card.dataset.card, place: placeOf(card) };
  scores = all("[data-score]").map((figure) => Number(figure.dataset.score));
});

onUpdate(({ was, moved, jumped }) => {
  if (!moved || jumped || scene.stage !== "game") return;
  if (scene.hand !== was.hand) deal(all("#hand .card"));
  else if (was.phase === "calls" && scene.phase === "play") finishDeal();
  else if (was.phase === "play") playCard();
  else sound("call");
  if (scene.hand === was.hand) all("[data-score]").forEach((figure, team) => countUp(figure, scores[team]));
  if (document.querySelector("#sheet .kaboot, [data-winner='us']")) sound("fanfare", scene.hold);
});

function deal(cards) {
  sound("deal");
  if (!beat(1)) return;
  const pile = placeOf(document.querySelector(".middle"));
  pile.width = document.getElementById("spot").offsetWidth;
  const seats = ["right", "top", "left"].map(seatPlace);
  const places = cards.map(placeOf);
  cards.forEach((card, n) => arrive(card, pile, places[n], 320, 70 * n));
  seats.forEach((seat, s) => {
    for (const round of [0, 1]) fly(null, pile, { ...seat, width: seat.width / 2 }, 320, 60 * s + 220 * round);
  });
}

/** The face-up card goes to its taker, and everyone gets the rest. */
function finishDeal() {
  const fresh = all("#hand .card").filter((card) => !known.has(card));
  const taken = fresh.find((card) => card.dataset.card === faceUp?.card);
  deal(fresh.filter((card) => card !== taken));
  if (!faceUp || !beat(1)) return;
  if (taken) arrive(taken, faceUp.place, placeOf(taken), 650);
  else fly(faceUp.card, faceUp.place, seatPlace(scene.taker), 750);
}

function playCard() {
  const card = all(".trick .card").findLast((card) => !known.has(card));
  if (card?.dataset.card === thrown) return;
  sound("card");
  if (card && beat(1)) arrive(card, seatPlace(card.parentElement.dataset.place), placeOf(card), 260);
}

async function fly(card, from, to, ms, delay) {
  const flight = new Flight(card, from);
  await flight.fly(to, ms, delay);
  flight.land();
}

/** The new score is counted up to once the last trick has been seen. */
function countUp(figure, from) {
  const to = Number(figure.dataset.score);
  if (to === from || !beat(1)) return;
  const [start, length] = [performance.now() + scene.hold, beat(900)];
  (function frame() {
    if (Number(figure.dataset.score) !== to) return;
    const done = Math.min(Math.max((performance.now() - start) / length, 0), 1);
    const shown = String(Math.round(from + (to - from) * done));
    if (figure.textContent !== shown) figure.textContent = shown;
    if (done < 1) requestAnimationFrame(frame);
  })();
}
