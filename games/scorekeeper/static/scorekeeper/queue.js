// Typed hands, and their undoing, wait on the phone until the server has them. Each has a key, so it counts once.
import { notify } from "../js/notice.js";

const name = `sheet ${document.getElementById("keeper").dataset.slug}`;
const form = document.getElementById("write");
let inMemory = []; // where storage is refused
let isSending = false;

export function waiting() {
  try {
    return !form ? [] : JSON.parse(localStorage[name] ?? "[]");
  } catch {
    return inMemory;
  }
}

function keep(changes) {
  inMemory = changes;
  try {
    if (changes.length) localStorage[name] = JSON.stringify(changes);
    else delete localStorage[name];
  } catch {}
}

export const add = (change) => keep([...waiting(), change]);

/** Sends them in order, and awaits `arrived()` before it lets each go. Returns false if the line is down. */
export async function send(arrived) {
  if (isSending || !form) return true;
  isSending = true;
  try {
    for (let next; (next = waiting()[0]); ) {
      const body = new URLSearchParams([...new FormData(form), ...Object.entries({ ...next, queued: "" })]);
      const response = await fetch(form.action, { method: "POST", body, signal: AbortSignal.timeout?.(8000) });
      if (response.status === 422) notify(await response.text());
      else if ([403, 404].includes(response.status)) return refused(response);
      else if (!response.ok) return false;
      await arrived();
      keep(waiting().filter((change) => change.key !== next.key));
    }
    return true;
  } catch {
    return false;
  } finally {
    isSending = false;
  }
}

let hasBeenRefused = false;

/** The page is out of date: it may no longer write, or its token is an old one. What waits is kept. */
async function refused(response) {
  if (hasBeenRefused) return true;
  hasBeenRefused = true;
  if (response.headers.get("Content-Type").startsWith("text/plain")) notify(await response.text());
  setTimeout(() => location.reload(), 3000);
  return true;
}
