// Holds the server's proof against what this browser remembers.

import { othersIn } from "./contribute.js";
import { allowsKawesh, fits } from "./deal.js";
import { commitTo } from "./hash.js";
import { CHAIN, deckOf, firstDealer, keyBefore, mixOf } from "./scheme.js";

const HEX = /^[0-9a-f]{64}$/;

class Failure {
  /** `fault` is "commitment", "randomness", "key" or "cards". */
  constructor(hand, fault) {
    Object.assign(this, { hand, fault });
  }
}

const decks = new Map(); // worked out once each, since the whole match is checked after every hand

/** Gives `{hands, shuffles, failure}`: a verdict for each hand that has ended, each shuffle's mix and this
 * browser's part in it, and the first failure, which is never forgotten. */
export async function check(proof, memory) {
  const found = { hands: [], shuffles: [] };
  try {
    await checkMatch(proof, memory, found);
  } catch (error) {
    const failure = error instanceof Failure ? error : new Failure(found.hands.length + 1, "key"); // a proof that makes no sense
    if (!memory.get("failure")) memory.set("failure", failure);
  }
  return { ...found, failure: memory.get("failure") };
}

async function checkMatch({ shuffles, ended, redeals, seat }, memory, found) {
  if (!shuffles.length && !memory.get("commitment 0") && !memory.get("given 0")) return; // it never had a proof
  let dealer;
  for (let index = 0, first = 1; index < shuffles.length || first <= Math.max(ended, 1); index++) {
    const shuffle = shuffles[index];
    const next = Math.max(first + 1, Math.min(shuffles[index + 1]?.first_hand ?? Infinity, first + CHAIN));
    const checked = (found.shuffles[index] = await checkShuffle(shuffle, index, first, seat, memory));
    if (checked.part === "in" && first !== index * CHAIN + 1) checked.part = "restored";
    const { mix, part } = checked;
    const keys = await keysOf(shuffle, Math.min(ended + 1, next) - first);
    if (!keys || (keys.length && !mix)) throw new Failure(Math.min(ended, next - 1), "key");

    for (const [place, key] of keys.entries()) {
      const hand = first + place;
      if (!decks.has(key + mix)) decks.set(key + mix, await deckOf(key, mix));
      const [deck, seen, again] = [decks.get(key + mix), memory.get(`seen ${hand}`) ?? [], redeals.includes(hand)];
      dealer ??= await firstDealer(shuffle, key, mix);
      if (!fits(seen, deck, dealer) || (again && !allowsKawesh(deck))) throw new Failure(hand, "cards");
      const heldCards = seen.some((sighting) => sighting.startsWith("dealer"));
      if (part === "in") found.hands.push(heldCards ? "verified" : "unseen");
      else found.hands.push(seen.length ? part : "unseen");
      dealer = (dealer + (again ? 0 : 1)) % 4;
    }
    first = next;
  }
}

async function checkShuffle(shuffle, index, first, seat, memory) {
  const require = (holds, fault) => {
    if (!holds) throw new Failure(first, fault);
  };
  require(shuffle && memory.holdsTo(`commitment ${index}`, shuffle.commitment), "commitment");
  if (shuffle.stage === "committing") return {};

  const given = memory.get(`given ${index}`);
  require(isWellFormed(shuffle) && memory.holdsTo(`list ${index}`, othersIn(shuffle, null)), "commitment");
  require(!given || given.others === othersIn(shuffle, given.seat), "commitment");
  if (shuffle.stage !== "dealt") return {};

  for (const { commitment, randomness } of shuffle.contributions) {
    require(randomness === null || (await commitTo(randomness)) === commitment, "randomness");
  }
  const mix = await mixOf(shuffle);
  require(memory.holdsTo(`mix ${index}`, mix), "randomness");
  return { mix, part: partIn(shuffle, given, seat) };
}

/** Anything looser would let the server write one list in several ways, and pick among their decks. */
function isWellFormed({ commitment, contributions }) {
  const isHex = (value) => typeof value === "string" && HEX.test(value);
  const inOrder = ({ seat }, n) => [0, 1, 2, 3].includes(seat) && seat > (contributions[n - 1]?.seat ?? -1);
  const values = contributions.flatMap((one) => [one.commitment, one.randomness]).filter((value) => value !== null);
  return contributions.every(inOrder) && [commitment, ...values].every(isHex);
}

/** "in", or why this browser cannot rule out that the server chose the cards. */
function partIn({ contributions }, given, seat) {
  const mine = contributions.find((one) => one.seat === seat);
  if (given?.seat === seat) return mine?.randomness !== given.randomness ? "left-out" : given.again ? "again" : "in";
  return mine && !mine.randomness ? "left-out" : "late";
}

/** The keys of a shuffle's first `count` hands, or null if they do not lead back to its commitment. */
async function keysOf({ key, commitment }, count) {
  if (count <= 0) return [];
  const keys = [key];
  while (keys.length <= count) keys.unshift(await keyBefore(keys[0]));
  return keys.shift() === commitment && typeof key === "string" && HEX.test(key) ? keys : null;
}
