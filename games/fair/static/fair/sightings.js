// Notes the cards as the player really saw them. They are read from the page, never from the proof.

import { scene } from "../js/table/updates.js";
import { proof } from "./contribute.js";
import { memoryOf } from "./memory.js";

const PLACES = ["bottom", "right", "top", "left"];

let current = null; // {match, number, phase, seen}

const cardsIn = (area) => [...document.querySelectorAll(`${area} > [data-card]`)];

/** The match and the number of the hand that the page is showing. */
export const showing = () => (scene.hand ?? "0-0").split("-").map(Number);

export function look() {
  const { value, dataset: status } = document.querySelector("#status input");
  if (value !== scene.seen || status.hand !== scene.hand) return; // an update is half drawn, and will call again
  const [match, number] = showing();
  if (current?.match !== match || current.number !== number) {
    keep();
    current = { match, number, seen: new Set() };
  }
  const dealer = PLACES.findIndex((place) => document.querySelector(`#seat_${place} .dealer`));
  if (dealer < 0) return;
  const turnAt = (place) => (PLACES.indexOf(place) - dealer + 3) % 4;
  const note = (...words) => current.seen.add(words.join(" "));

  const mine = cardsIn("#hand [data-move]");
  for (const { dataset } of mine) note(scene.phase === "calls" ? "first" : "held", turnAt("bottom"), dataset.card);
  for (const card of cardsIn("#centre .trick > .slot")) note("held", turnAt(card.parentElement.dataset.place), card.dataset.card);
  for (const { dataset } of cardsIn("#centre .pile")) note("up", dataset.card);
  if (scene.taker) note("taker", turnAt(scene.taker));
  if (mine.length && proof?.match === match && proof.seat !== null) note("dealer", (proof.seat + dealer) % 4);

  if (current.phase !== scene.phase) keep(); // storage is too slow for every move
  current.phase = scene.phase;
}

/** Adds what has been seen of the present hand to the memory. */
export function keep() {
  if (!current?.seen.size) return;
  const [memory, name] = [memoryOf(current.match), `seen ${current.number}`];
  memory.set(name, [...new Set([...(memory.get(name) ?? []), ...current.seen])]);
  if (memoryOf().get("undealt") === current.match) memoryOf().set("undealt", false);
}

addEventListener("pagehide", keep);
document.addEventListener("visibilitychange", keep);
