// What someone says shows for a moment at their seat. Bubbles lie above the table, which updates redraw.

import { onUpdate } from "../js/table/updates.js";

const layer = document.getElementById("chat-bubbles");
const MARGIN = 8; // px

const avatarAt = (place) => document.querySelector(`#seat_${place} .avatar, .chair[data-place="${place}"] .avatar`);

export function showBubble(place, line) {
  layer.querySelector(`[data-place="${place}"]`)?.remove();
  if (!avatarAt(place)) return;
  const bubble = line.querySelector("p").cloneNode(true);
  bubble.dataset.place = place;
  bubble.firstElementChild.className = "unseen"; // the name, for a screen reader
  layer.append(bubble);
  position(bubble);
  setTimeout(() => bubble.remove(), Math.min(3500 + 50 * bubble.textContent.length, 8000));
}

/** How far a seat reaches up and down, with the call that it has just made. */
function reach(place, { top, bottom }) {
  const call = document.querySelector(`#seat_${place} .bubble`);
  if (!call?.offsetParent) return { top, bottom };
  const callTop = call.offsetParent.getBoundingClientRect().top + call.offsetTop; // its own box may still be growing
  return { top: Math.min(top, callTop), bottom: Math.max(bottom, callTop + call.offsetHeight) };
}

function position(bubble) {
  const { place } = bubble.dataset;
  const seat = avatarAt(place)?.getBoundingClientRect();
  if (!seat) return;
  const { top, bottom } = reach(place, seat);
  const middle = seat.left + seat.width / 2;
  const left = Math.max(MARGIN, Math.min(middle - bubble.offsetWidth / 2, innerWidth - bubble.offsetWidth - MARGIN));
  const above = top - bubble.offsetHeight - MARGIN;
  const below = place === "top" || above < 0 || (place !== "bottom" && top < seat.top); // a call has the place above
  bubble.toggleAttribute("data-below", below);
  bubble.style.left = `${left}px`;
  bubble.style.top = `${scrollY + (below ? bottom + MARGIN : above)}px`;
  bubble.style.setProperty("--tail", `${middle - left}px`);
}

onUpdate(() => [...layer.children].forEach(position));
