// What someone says shows for a moment at their seat. Bubbles lie above the table, which updates redraw.

import { onUpdate } from "../js/table/updates.js";

const layer = document.getElementById("chat-bubbles");
const MARGIN = 8; // px
const KEPT_CLEAR = "#calls button, #hand .card, .score, .sheet :is(td, button, .final)";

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
  makeWay(bubble);
}

const boxOf = ({ offsetLeft: left, offsetTop, offsetWidth, offsetHeight }) => new DOMRect(left, offsetTop - scrollY, offsetWidth, offsetHeight);
const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

/** It moves below an earlier bubble. It never lies on a move or a score: the chat still has its words. */
function makeWay(bubble) {
  for (let other = layer.firstElementChild; other !== bubble; other = other.nextElementSibling) {
    if (overlap(boxOf(bubble), boxOf(other))) bubble.style.top = `${other.offsetTop + other.offsetHeight + 4}px`;
  }
  const covers = [...document.querySelectorAll(KEPT_CLEAR)].some((one) => overlap(boxOf(bubble), one.getBoundingClientRect()));
  bubble.style.visibility = covers ? "hidden" : "";
}

onUpdate(() => [...layer.children].forEach(position));
