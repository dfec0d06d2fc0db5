/** Makes one move's control glow, or none. */
export function advise(move) {
  for (const control of document.querySelectorAll("[data-move]")) {
    control.toggleAttribute("data-my-advised", control.dataset.move === move);
  }
}
