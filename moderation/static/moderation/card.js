// A player's card: mute, block and report. The server draws it, and draws it again after each of its forms.

import { notify } from "../js/notice.js";
import { showTimes } from "../js/site.js";

const dialog = document.getElementById("person-dialog");
let busy = false; // so that a double tap files one report

/** Returns whether there is a card to show. After a failure, the card keeps what was typed. */
async function load(address, options) {
  if (busy) return false;
  busy = true;
  try {
    const response = await fetch(address, { ...options, signal: AbortSignal.timeout?.(15000) });
    if (!response.ok) throw new Error(response.statusText);
    const html = await response.text();
    if (html) dialog.innerHTML = html;
    showTimes();
    return html !== "";
  } catch {
    sayFailed();
    return false;
  } finally {
    busy = false;
  }
}

function sayFailed() {
  if (!dialog.open) return notify(dialog.dataset.failed);
  const line = document.createElement("p");
  Object.assign(line, { textContent: dialog.dataset.failed, className: "error", role: "alert" });
  dialog.querySelector(":scope > .error")?.remove();
  dialog.append(line);
  line.scrollIntoView();
}

export async function openCard(address) {
  if ((await load(address)) && !dialog.open) dialog.showModal();
}

document.addEventListener("click", ({ target }) => {
  const slug = target.closest("[data-person]")?.dataset.person;
  if (slug) openCard(dialog.dataset.address.replace("SLUG", slug));
});

dialog.addEventListener("toggle", ({ target }) => target.matches("details[open]") && target.scrollIntoView(), true);

dialog.addEventListener("submit", async (event) => {
  event.preventDefault();
  const { target: form, submitter } = event;
  const body = new URLSearchParams(new FormData(form));
  if (submitter?.name) body.set(submitter.name, submitter.value);
  const draft = dialog.querySelector("details");
  if (!(await load(form.action, { method: "POST", body }))) return;
  const muting = body.has("stance");
  if (muting && draft) dialog.querySelector("details")?.replaceWith(draft); // a half-written report stays
  dialog.querySelector(muting ? "[aria-pressed=true]" : "[data-reported], [aria-invalid], details input")?.focus();
});
