// Checks each hand as it ends, and shows the mark or the warning.

import { isLive } from "../js/table/connection.js";
import { beforeUpdate, onUpdate, scene } from "../js/table/updates.js";
import { check } from "./check.js";
import { onProof, promised, proof } from "./contribute.js";
import { choose, explain } from "./dialog.js";
import { memoryOf } from "./memory.js";
import { keep, look, showing } from "./sightings.js";

const [seal, mark, warning] = ["seal", "mark", "warning"].map((name) => document.getElementById(`fair-${name}`));

const KEY_IS_DUE = 15000; // ms; the server sends it with the hand's end, and a dead socket is noticed sooner

let checked = null; // {proof, hands, shuffles, failure}
let checking = Promise.resolve();
let dismissed = null; // the match whose warning has been put away

const isBetweenHands = () => scene.phase === "sheet" || scene.phase === "over";

const handsEnded = () => (isBetweenHands() ? showing()[1] : Math.max(showing()[1] - 1, 0));

/** Silence must not pass for honesty: a key that stays away is checked as if it had been sent, and fails. */
function expectKey() {
  const [[match], ended] = [showing(), handsEnded()];
  if (!ended || !memoryOf(match).get("given 0")) return;
  setTimeout(() => {
    const isLacking = proof && (proof.match === null || (proof.match === match && proof.ended < ended));
    if (isLacking && showing()[0] === match && isLive()) recheck({ shuffles: [], redeals: [], ...proof, match, ended });
  }, KEY_IS_DUE);
}

function recheck(claim) {
  look();
  keep();
  if (!claim) expectKey();
  checking = checking.then(async () => {
    const latest = claim ?? proof;
    if (latest) checked = latest.match ? { proof: latest, ...(await check(latest, memoryOf(latest.match))) } : null;
    show();
  }).catch(reportError);
}

/** What there is to say of the table as it is now shown, which may be some moves behind the proof. */
function standing() {
  const [match] = showing();
  const nothing = { hands: [], seat: null };
  if (scene.stage === "waiting") return promised && { ...nothing, verdict: "sealed", commitment: promised };
  if (checked?.proof.match !== match) return null;

  const { failure, proof: { shuffles, seat } } = checked;
  const ended = handsEnded();
  const hands = checked.hands.slice(0, failure ? failure.hand - 1 : ended);
  const { mix, part } = checked.shuffles.at(-1) ?? {};
  const facts = { failure, seat, mix, hands, shuffle: shuffles.at(-1), commitment: shuffles.at(-1)?.commitment };
  if (failure) return { ...facts, verdict: "failed", hands: hands.length === failure.hand - 1 ? [...hands, "failed"] : hands };
  if (!shuffles.length) return { ...nothing, verdict: "none" };
  if (ended) return { ...facts, verdict: hands[ended - 1] ?? "pending" };
  return { ...facts, verdict: part === "left-out" || part === "again" ? part : "sealed" };
}

function show() {
  const now = standing();
  seal.hidden = mark.hidden = !now;
  warning.hidden = !now?.failure || dismissed === checked.proof.match;
  if (!now) return;
  for (const button of [seal, mark]) {
    button.dataset.fair = now.verdict;
    choose(button, now.verdict);
  }
  mark.querySelector("code").textContent = `${String(now.commitment).slice(0, 4)}…`;
  explain(now);
  for (const figure of document.querySelectorAll("[data-failed-hand]")) figure.textContent = now.failure?.hand ?? "";
}

/** The mark lies on whatever closes a hand. Those are the server's panels, so it steps out while they change. */
function place() {
  mark.tabIndex = scene.stage === "waiting" ? 0 : -1; // on a sheet, Tab leads to the next hand; the seal serves keys
  if (scene.stage === "waiting") document.querySelector("#waiting .carpet")?.append(mark);
  else if (isBetweenHands()) document.querySelector("#sheet :is(.sheet > header, .redeal)")?.append(mark);
}

beforeUpdate(() => mark.remove());
onUpdate(({ was, moved, whole }) => {
  const changed = whole || scene.hand !== was.hand || (moved && isBetweenHands()) || (scene.phase === "over") !== (was.phase === "over");
  if (changed) {
    recheck();
    show();
  } else if (moved) look();
  place();
});
onProof(() => recheck());

warning.querySelector("[data-dismisses]").addEventListener("click", () => {
  dismissed = checked.proof.match;
  show();
});

mark.remove();
document.querySelector(".floor").append(seal);
place();
recheck();
