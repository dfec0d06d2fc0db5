// Shuffles a finished match again in this browser, from its record, and shows the table's mark.
import { commitTo } from "./hash.js";
import { deckOf, keyBefore, mixOf } from "./scheme.js";

const mark = document.getElementById("fair-mark");

async function verdictOn({ proof, hands }) {
  if (!proof) return "none";
  for (const [index, { key, deck }] of hands.entries()) {
    const shuffle = proof.shuffles.findLast(({ first_hand = 1 }) => first_hand <= index + 1);
    let sealed = key;
    for (let hand = shuffle.first_hand ?? 1; hand <= index + 1; hand++) sealed = await keyBefore(sealed);
    if (sealed !== shuffle.commitment || deck !== (await deckOf(key, await mixOf(shuffle))).join(" ")) return "failed";
  }
  const given = proof.shuffles.flatMap(({ contributions }) => contributions);
  for (const { commitment, randomness } of given) if (randomness && (await commitTo(randomness)) !== commitment) return "failed";
  return given.length && given.every(({ randomness }) => randomness) ? "verified" : "late";
}

const record = await fetch(mark.dataset.record).then((answer) => answer.json()).catch(() => null);
if (record) {
  mark.dataset.fair = await verdictOn(record).catch(() => "failed");
  for (const part of mark.querySelectorAll("[data-for]")) part.hidden = !part.dataset.for.split(" ").includes(mark.dataset.fair);
  mark.hidden = false;
}
