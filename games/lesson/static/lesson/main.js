// Lights up the move that the coach is speaking of.

import { advise } from "../js/table/advice.js";
import { onUpdate } from "../js/table/updates.js";

const follow = () => advise(document.querySelector("[data-advises]")?.dataset.advises);
onUpdate(follow);
follow();

// A word about a wrong tap is stale once the right move is made.
onUpdate(({ moved }) => moved && document.querySelector("#notice p:not(.lasting)")?.remove());
