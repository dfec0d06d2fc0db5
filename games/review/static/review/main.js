import { go } from "./frames.js";
import "./steering.js";
import { followReview } from "./waiting.js";

// Someone who has hidden the other hands finds them hidden, however they come back.
let change = {};
try {
  if (sessionStorage[location.pathname] === "own") change = { cards: "own" };
} catch {}
go(change);
followReview();
