// At the table: a tap on another person opens their card, and what the moderators have said is shown.

import { notify } from "../js/notice.js";
import { showTimes } from "../js/site.js";
import { wire } from "../js/table/connection.js";
import { openCard } from "./card.js";

wire.toggleAttribute("data-my-people", true); // seats now answer a tap, and look so
wire.addEventListener("click", ({ target }) => {
  const holder = target.closest(".seat:not(#seat_bottom), .chair");
  if (!holder?.querySelector("[data-avatar]") || target.closest("button")) return; // a bot has no picture
  const where = holder.dataset.place ? `chair/${holder.dataset.place}` : holder.id.replace("_", "/");
  openCard(`${location.pathname}card/${where}/`);
});

document.getElementById("unread-dialog")?.showModal();
showTimes();

const notice = document.getElementById("site-notice");
if (notice && isNewHere(notice.dataset.number)) notify(notice.textContent).classList.add("lasting");

/** Once a tab, so that it does not cover every new table. */
function isNewHere(number) {
  try {
    if (sessionStorage.siteNotice === number) return false;
    sessionStorage.siteNotice = number;
  } catch {} // storage may be refused
  return true;
}
