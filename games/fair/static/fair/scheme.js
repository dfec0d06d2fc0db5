// How decks follow from everyone's randomness. engine/fair/scheme.py is the same in Python.

import { digest } from "./hash.js";

export const CHAIN = 64; // hands to a shuffle

const DECK = [..."SHDC"].flatMap((suit) => [..."789TJQKA"].map((rank) => rank + suit));

export const keyBefore = (key) => digest("key", key);

export const mixOf = ({ commitment, contributions }) =>
  digest("mix", commitment, ...contributions.flatMap((one) => [one.seat, one.commitment ?? "-", one.randomness ?? "-"]));

export async function deckOf(key, mix) {
  const lots = await Promise.all(DECK.map(async (card) => (await digest("card", key, mix, card)) + card));
  return lots.sort().map((lot) => lot.slice(-2));
}

export async function firstDealer({ contributions }, key, mix) {
  if (contributions.length === 1) return (contributions[0].seat + 3) % 4;
  return parseInt((await digest("dealer", key, mix)).at(-1), 16) % 4;
}
