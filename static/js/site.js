// What every page has: dialogs, the settings form, copying and sharing, and the offline page.

import { notify } from "./notice.js";

const all = (selector) => document.querySelectorAll(selector);

document.addEventListener("click", (event) => {
  const { target, clientX, clientY } = event;
  const opener = target.closest("[data-opens]");
  if (opener || target.closest("[data-closes]") || isBackdrop(target, clientX, clientY)) {
    target.closest("dialog")?.close();
  }
  if (opener) {
    const dialog = document.getElementById(opener.dataset.opens);
    dialog.showModal();
    dialog.dispatchEvent(new Event("opened"));
  }

  const copier = target.closest("[data-copies]");
  if (copier) copy(copier.previousElementSibling, copier);

  const sharer = target.closest("[data-shares]");
  if (sharer && navigator.share) {
    event.preventDefault();
    navigator.share({ url: sharer.dataset.shares, text: sharer.dataset.text }).catch(() => {});
  }
});
document.addEventListener("saved", () => document.querySelector("dialog[open]")?.close());

function isBackdrop(target, x, y) {
  if (target.localName !== "dialog") return false;
  const box = target.getBoundingClientRect();
  return x < box.left || x > box.right || y < box.top || y > box.bottom;
}

async function copy(input, button) {
  try {
    await navigator.clipboard.writeText(input.value);
  } catch {
    // There is no clipboard on plain HTTP, as on a home network.
    input.select();
    if (!document.execCommand("copy")) return;
  }
  const icon = button.querySelector("use");
  icon.setAttribute("href", "#i-check");
  setTimeout(() => icon.setAttribute("href", "#i-copy"), 2000);
  notify(button.dataset.copies);
}

for (const button of all("button[data-shares]")) button.hidden = !navigator.share;

for (const input of all("[data-preference]")) {
  input.addEventListener("change", () => preferences.set(input.name, input.type === "radio" ? input.value : input.checked));
}

function showPreferences() {
  for (const input of all("[data-preference]")) {
    const value = preferences.get(input.name);
    input.checked = input.type === "radio" ? input.value === value : value;
  }
}
document.getElementById("settings")?.addEventListener("opened", showPreferences);
addEventListener("storage", showPreferences);
showPreferences();

export const showTimes = () => document.querySelector("time") && import("./times.js").then((times) => times.localiseTimes());
showTimes();

// Later, so that it does not compete with a first game for the network.
setTimeout(() => navigator.serviceWorker?.register(document.body.dataset.worker).catch(() => {}), 3000);
