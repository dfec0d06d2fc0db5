// Plays the only legal card by itself. It takes as long as one of the player's own late choices did, so that
// nobody can tell from the wait that there was no choice.
import { play } from "./hand.js";
import { isBusy, LEGAL } from "./moves.js";
import { onUpdate, scene } from "./updates.js";

const LONGEST = 4000; // ms, which is within the shortest clock
const waits = [900, 1400, 2200]; // the last few, with these to begin with
let timer;
let turn = null; // {seen, began, isForced}

const legalCards = () => [...document.querySelectorAll(`#hand [data-choosing] button${LEGAL}`)];

function follow() {
  if (turn?.seen === scene.seen && scene.mine) return;
  clearTimeout(timer);
  if (turn && !turn.isForced && waits.push(performance.now() - turn.began) > 12) waits.shift();
  const cards = legalCards();
  turn = cards.length ? { seen: scene.seen, began: performance.now(), isForced: cards.length === 1 } : null;
  if (!turn?.isForced || "free" in scene) return;
  const wait = Math.min(waits[Math.floor(Math.random() * waits.length)], LONGEST) * (0.85 + 0.2 * Math.random());
  timer = setTimeout(() => preferences.get("onlyCard") && !isBusy() && !cards[0].matches(":disabled") && play(cards[0]), wait);
}

onUpdate(follow);
follow();
