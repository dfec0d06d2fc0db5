// Keeps the sheet up to date, with whatever is still waiting on this phone counted in.
import { notify } from "../js/notice.js";
import { joinTopic } from "../js/socket.js";
import { readAloud } from "./aloud.js";
import { add, send, waiting } from "./queue.js";

const { slug, address, cache } = document.getElementById("keeper").dataset;
const typing = document.getElementById("typing");
const all = (selector) => [...document.querySelectorAll(selector)];
const newKey = () => crypto.getRandomValues(new Uint32Array(3)).join("-");
const plain = (typed) => typed.trim().replace(/[٠-٩۰-۹]/g, (digit) => digit.charCodeAt(0) % 16);
const drawn = new Map();
let fetches = 0;

async function refresh() {
  const mine = ++fetches;
  const response = await fetch(address, { signal: AbortSignal.timeout?.(8000) });
  if (!response.ok) return;
  if (typing) keepForNoSignal(response.clone()).catch(() => {});
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  if (mine !== fetches) return;
  for (const part of all("[data-part]")) {
    const fresh = page.getElementById(part.id);
    // Tokens differ each time. A part that is otherwise the same may have someone typing in it.
    const html = fresh?.outerHTML.replace(/value="\w{64}"/g, "");
    if (fresh && drawn.get(part.id) !== html) part.replaceWith(fresh);
    drawn.set(part.id, html);
  }
  show();
  readAloud();
}

/** The service worker falls back on it. */
async function keepForNoSignal(page) {
  const kept = await caches.open(cache);
  for (const old of await kept.keys()) if (old.url.includes("/score/") && !old.url.endsWith(address)) kept.delete(old);
  await kept.put(address, page);
}

/** The present match's hands, oldest first. */
function hands() {
  const known = new Set(all("#hands [data-key]").map((row) => row.dataset.key));
  let rows = all("#hands > ol > [data-key]").reverse().map((row) => row.dataset);
  for (const change of waiting()) {
    if (change.do !== "add") rows = rows.filter(({ key }) => change.do !== `undo:${key}`);
    else if (!known.has(change.key)) rows = isWon(rows) ? [change] : [...rows, change];
  }
  return rows;
}

const total = (rows, side) => rows.reduce((sum, row) => sum + Number(row[side]), 0);

function isWon(rows) {
  const [us, them] = [total(rows, "us"), total(rows, "them")];
  return us !== them && Math.max(us, them) >= document.getElementById("totals").dataset.target;
}

function show() {
  const rows = hands();
  for (const figure of all("[data-total]")) figure.textContent = total(rows, figure.dataset.total);
  document.getElementById("unsent")?.replaceChildren(...rows.filter((row) => row.do).reverse().map(unsentRow));
  if (!waiting().length) return;
  document.querySelector("#totals > h2")?.remove();
  const won = document.getElementById("won");
  if (isWon(rows)) won.after(won.content.children[Number(total(rows, "them") > total(rows, "us"))].cloneNode(true));
  drawn.delete("totals");
}

function unsentRow({ us, them }) {
  const row = document.createElement("li");
  row.append(...[us, them].map((points) => Object.assign(document.createElement("b"), { textContent: Number(points) })));
  return row;
}

async function deliver() {
  show();
  const hadWaiting = waiting().length;
  const hasSignal = await send(refresh);
  if (hadWaiting && !waiting().length) await refresh().catch(() => {});
  if (typing && !(hasSignal && waiting().length)) document.getElementById("waiting").hidden = hasSignal;
  show();
}

let undoneAt = -Infinity;
typing?.addEventListener("submit", (event) => {
  const [us, them] = [plain(typing.us.value), plain(typing.them.value)];
  if (event.submitter?.value.startsWith("undo")) {
    const isSecondTap = event.timeStamp - undoneAt < 350;
    undoneAt = event.timeStamp;
    if (hands().length && !isSecondTap) add({ do: `undo:${hands().at(-1).key}`, key: newKey() });
  } else if (!/^\d{0,3} \d{0,3}$/.test(`${us} ${them}`)) {
    return; // the server says what is wrong
  } else if (us || them) {
    add({ do: "add", key: newKey(), us, them });
    typing.reset();
  } else {
    typing.us.focus();
  }
  event.preventDefault();
  deliver();
});

// Nothing may overtake the hands that wait.
document.getElementById("keeper").addEventListener("submit", (event) => {
  if (event.target === typing || !waiting().length) return;
  event.preventDefault();
  notify(document.getElementById("waiting").textContent);
});

const tell = joinTopic("sheet", { opened: () => tell({ slug }), heard: () => refresh().catch(() => {}) });
addEventListener("online", deliver);
setInterval(() => waiting().length && deliver(), 3000);
setInterval(() => document.hidden || tell({ slug }), 60_000); // news can be lost
readAloud();
deliver();
