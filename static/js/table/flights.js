// Cards in flight: copies that travel above the table, so that no panel's layout is disturbed.

import { scene } from "./updates.js";

const stillness = matchMedia("(prefers-reduced-motion: reduce)");

/** A length of time at the table's tempo, or none for someone who has asked for no motion. */
export const beat = (ms) => (stillness.matches ? 0 : ms * scene.tempo);

/** Where an element's middle is, and how wide it is when upright. */
export function placeOf(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2, width: element.offsetWidth };
}

export const seatPlace = (place) => placeOf(document.querySelector(`#seat_${place} .portrait`));

export class Flight {
  /** A copy of `card` (a card's name, or null for a back), lying at `from`. */
  constructor(card, from) {
    this.element = document.createElement("i");
    this.element.className = card ? "card flying" : "card back flying";
    if (card) this.element.dataset.card = card;
    this.element.style.setProperty("--w", `${from.width}px`);
    this.width = from.width;
    this.put(from);
    document.body.append(this.element);
  }

  put({ x, y, width }) {
    this.element.style.transform = `translate(${x}px, ${y}px) translate(-50%, -50%) scale(${width / this.width})`;
  }

  /** Resolves on arrival. The copy stays there until it lands. */
  fly(to, ms, delay = 0) {
    // Asking where it is restyles the page, so that is done only if it is between two places.
    const { transform: from } = this.trip?.playState === "running" ? getComputedStyle(this.element) : this.element.style;
    this.put(to);
    const timing = { duration: beat(ms), delay: beat(delay), easing: "ease-out", fill: "backwards" };
    this.trip = this.element.animate({ transform: [from, this.element.style.transform] }, timing);
    return this.trip.finished;
  }

  land() {
    this.element.remove();
  }
}

/** Brings an element that is already in its place in from somewhere else. */
export function arrive(element, from, to, ms, delay = 0) {
  const start = { translate: `${from.x - to.x}px ${from.y - to.y}px`, scale: from.width / to.width, opacity: 0 };
  const timing = { duration: beat(ms), delay: beat(delay), easing: "ease-out", fill: "backwards" };
  element.animate([{ ...start, offset: 0 }, { opacity: 1, offset: 0.2 }], timing);
}
