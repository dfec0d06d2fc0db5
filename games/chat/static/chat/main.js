// The chat's dialog. The server draws every line, and decides who reads it.

import { joinTopic } from "../js/topics.js";
import { onUpdate, scene } from "../js/table/updates.js";
import { showBubble } from "./bubbles.js";

const LINES_KEPT = 100;

const [dialog, log, scroll, people, form, input, error, turn] = ["dialog", "log", "scroll", "people", "form", "text", "error", "turn"].map(
  (part) => document.getElementById(`chat-${part}`),
);
const opener = document.querySelector('[data-action="chat"]');
let sending = null; // the words that the table has not yet answered
let unanswered = null; // the same when the socket dropped: the log will tell whether they arrived
let ownBefore; // this player's last line before those words

const lastOwn = () => [...log.querySelectorAll(".mine")].at(-1)?.dataset.line;

const tell = joinTopic("chat", { opened, heard });

function opened() {
  unanswered = sending ?? unanswered;
  sending = null;
  tell({});
}

function heard(message) {
  if (message.declined) refused(message.declined);
  else if (message.sent) accepted();
  else if (message.line) addLine(message);
  else redraw(message);
}

function say(words) {
  if (sending) return;
  error.textContent = "";
  ownBefore = lastOwn();
  if (tell(words)) sending = words;
  else refused(dialog.dataset.offline);
}

function refused(reason) {
  sending = null;
  error.textContent = reason;
}

/** A draft stays in its field until the table has taken it. */
function accepted() {
  if (sending?.phrase) dialog.close();
  else if (sending?.text === input.value) input.value = "";
  sending = null;
}

function redraw({ open, ...html }) {
  opener.hidden = !open;
  if (!open) dialog.close();
  log.innerHTML = html.log ?? "";
  people.innerHTML = html.people ?? "";
  if (unanswered?.text === input.value && lastOwn() !== ownBefore) input.value = "";
  unanswered = null;
  toTheEnd();
}

function addLine({ line, place, mine }) {
  const following = scroll.scrollHeight - scroll.scrollTop - scroll.clientHeight < 40;
  log.insertAdjacentHTML("beforeend", line);
  const added = log.lastElementChild;
  if (log.querySelector(`[data-line="${added.dataset.line}"]`) !== added) return added.remove(); // a redraw had it
  if (log.children.length > LINES_KEPT) log.firstElementChild.remove();
  if (following || mine) toTheEnd();
  if (!dialog.open && !mine && added.querySelector(".said:not(.reaction)")) opener.toggleAttribute("data-unread", true);
  if (place) showBubble(place, added);
}

const toTheEnd = () => scroll.scrollTo(0, scroll.scrollHeight);

dialog.addEventListener("opened", () => {
  opener.removeAttribute("data-unread");
  error.textContent = "";
  toTheEnd();
  if (matchMedia("(hover: hover)").matches) input.focus(); // a phone's keyboard would cover the phrases
});
dialog.addEventListener("click", ({ target }) => target.dataset.phrase && say({ phrase: target.dataset.phrase }));
form.addEventListener("submit", (event) => {
  event.preventDefault();
  if (input.value.trim()) say({ text: input.value });
});

// The dialog hides the table, and the clock runs on.
const showTurn = () => (turn.hidden = !scene.mine);
onUpdate(showTurn);
showTurn();
