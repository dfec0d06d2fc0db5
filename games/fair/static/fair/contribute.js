// This browser's part in a shuffle: commit to a random number, and reveal it once every commitment is known.
// The first deal waits for this module, so it loads with the table and the checking loads later.

import { joinTopic } from "../js/topics.js";
import { scene } from "../js/table/updates.js";
import { commitTo, newRandomness } from "./hash.js";
import { memoryOf, noteRestore } from "./memory.js";

/** The server's latest word, as in games/fair/frames.py. */
export let proof = null;
/** The commitment for the table's next match. */
export let promised = null;

let listener = () => {};
export const onProof = (follow) => (listener = follow);

let secret = draw(); // never stored until it is revealed, so no two pages can be made to reveal the same one
let lastSaid = null; // on this socket
let turn = Promise.resolve();

const inTurn = (work) => (turn = turn.then(work).catch(reportError));
const tell = joinTopic("fair", { opened: () => inTurn(greet), heard: (frame) => inTurn(() => hear(frame)) });

async function draw() {
  const randomness = newRandomness();
  return { commitment: await commitTo(randomness), randomness };
}

/** All that was committed to apart from this seat, as text. */
export const othersIn = ({ commitment, contributions }, seat) =>
  [commitment, ...contributions.filter((one) => one.seat !== seat).map((one) => `${one.seat}:${one.commitment}`)].join();

async function greet() {
  proof = promised = lastSaid = null;
  const alone = document.querySelector("#shuffling[data-commitment]")?.dataset; // saves a round trip
  if (alone) {
    const seat = Number(alone.seat);
    await takePart(parseInt(scene.hand), 0, seat, { commitment: alone.commitment, contributions: [{ seat }], stage: "committing" });
  }
  if (!lastSaid) tell({ next: true }); // at once, since it is also how the table knows to wait for this page
}

async function hear(frame) {
  noteRestore(frame.restored);
  if (frame.next) promised = frame.next;
  if ("match" in frame) {
    const isNew = frame.match && frame.match !== proof?.match;
    if (promised && isNew && !frame.between) memoryOf(frame.match).holdsTo("commitment 0", promised);
    if (!frame.between || (isNew && proof)) promised = null;
    proof = frame;
    const index = frame.shuffles?.findIndex(({ stage }) => stage !== "dealt") ?? -1;
    if (frame.between && frame.seat !== null && !promised) tell({ next: true });
    else if (index >= 0 && !frame.between) await takePart(frame.match, index, frame.seat, frame.shuffles[index]);
  }
  listener();
}

async function takePart(match, index, seat, shuffle) {
  const mine = shuffle.contributions.find((one) => one.seat === seat);
  if (!mine) return;
  const [memory, { commitment }] = [memoryOf(match), await secret];
  const open = shuffle.stage === "committing";
  const hasSeenAll = open ? shuffle.contributions.length === 1 : mine.commitment === commitment;
  if (hasSeenAll && !memory.get(`given ${index}`)) {
    memory.set(`given ${index}`, { ...(await secret), seat, others: othersIn(shuffle, seat), again: followsAnUndealt(match, index) });
    secret = draw();
  }
  const given = memory.get(`given ${index}`); // once to a shuffle, or the server could ask until it liked the cards
  if (given) say(shuffle, { commitment: given.commitment, randomness: given.randomness });
  else if (open) say(shuffle, { commitment });
}

/** Whether this table took randomness for another match, and never showed its cards. */
function followsAnUndealt(match, index) {
  if (index) return false;
  const undealt = memoryOf().get("undealt");
  memoryOf().set("undealt", match);
  return Boolean(undealt) && undealt !== match;
}

function say(shuffle, message) {
  const saying = JSON.stringify([shuffle.commitment, message]);
  if (saying !== lastSaid && tell(message)) lastSaid = saying;
}
