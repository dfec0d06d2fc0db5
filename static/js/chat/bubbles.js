// What someone says shows for a moment at their seat. Bubbles lie above the table, which updates redraw.

const layer = document.getElementById("chat-bubbles");
const MARGIN = 8; // px

export function showBubble(place, line) {
  layer.querySelector(`[data-place="${place}"]`)?.remove();
  const avatar = document.querySelector(`#seat_${place} .avatar, .chair[data-place="${place}"] .avatar`);
  if (!avatar) return;
  const bubble = line.querySelector("p").cloneNode(true);
  bubble.dataset.place = place;
  bubble.firstElementChild.className = "unseen"; // the name, for a screen reader
  layer.append(bubble);

  const seat = avatar.getBoundingClientRect();
  const middle = seat.left + seat.width / 2;
  const left = Math.max(MARGIN, Math.min(middle - bubble.offsetWidth / 2, innerWidth - bubble.offsetWidth - MARGIN));
  const above = seat.top - bubble.offsetHeight - MARGIN;
  const below = place === "top" || above < 0;
  bubble.toggleAttribute("data-below", below);
  bubble.style.left = `${left}px`;
  bubble.style.top = `${scrollY + (below ? seat.bottom + MARGIN : above)}px`;
  bubble.style.setProperty("--tail", `${middle - left}px`);
  setTimeout(() => bubble.remove(), Math.min(3500 + 50 * bubble.textContent.length, 8000));
}
