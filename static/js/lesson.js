// Lights up the move that the coach is speaking of.

import { advise } from "./table/advice.js";
import { onUpdate } from "./table/updates.js";

const follow = () => advise(document.querySelector("[data-advises]")?.dataset.advises);
onUpdate(follow);
follow();
