// Where each card of a deck goes, as in engine/rules/deal.py. Turns count from 0, at the seat after the dealer.

const TURNS = [0, 1, 2, 3];
const FACE_UP = 20;

const firstFive = (deck, turn) => [...deck.slice(3 * turn, 3 * turn + 3), ...deck.slice(12 + 2 * turn, 14 + 2 * turn)];

/** All that a page could truly see of this deal, in the words of sightings.js. */
function truths(deck, dealer, taker) {
  const rest = deck.slice(FACE_UP + 1);
  const cards = TURNS.flatMap((turn) => {
    const five = firstFive(deck, turn);
    const three = turn === taker ? [deck[FACE_UP], ...rest.splice(0, 2)] : rest.splice(0, 3);
    return [...five.map((card) => `first ${turn} ${card}`), ...[...five, ...three].map((card) => `held ${turn} ${card}`)];
  });
  return new Set([`dealer ${dealer}`, `taker ${taker}`, `up ${deck[FACE_UP]}`, ...cards]);
}

/** Whether the sightings fit this deal. Who took the face-up card is among them, unless the page missed it. */
export const fits = (sightings, deck, dealer) =>
  TURNS.map((taker) => truths(deck, dealer, taker)).some((all) => sightings.every((seen) => all.has(seen)));

export const allowsKawesh = (deck) => TURNS.some((turn) => firstFive(deck, turn).every((card) => "789".includes(card[0])));
