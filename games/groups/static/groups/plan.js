// An evening is proposed by the proposer's own clock.
import { showTimes } from "../js/site.js";

document.addEventListener("submit", ({ target }) => {
  if (target.elements.zone) target.elements.zone.value = Intl.DateTimeFormat().resolvedOptions().timeZone;
});
document.addEventListener("htmx:after:swap", showTimes);
