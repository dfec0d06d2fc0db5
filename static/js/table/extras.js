// What the first move does not need waits in a <template data-when-live="MODULE"> until there are cards to see.

import { wire } from "./connection.js";
import { onUpdate, scene } from "./updates.js";

const { dataset } = document.documentElement;
let begun = false;
let wasLost = false;

wire.addEventListener("htmx:ws:before:connection", () => (wasLost = begun));

onUpdate(async ({ whole }) => {
  // A browser does not ask twice for a module that it has failed to get, so a new socket brings a new page.
  if (dataset.extras === "failed" && whole && wasLost) location.reload();
  if (begun || scene.phase === "shuffle") return;
  begun = true;
  try {
    await Promise.all([...document.querySelectorAll("template[data-when-live]")].map(add));
    dataset.extras = "ready";
  } catch (error) {
    dataset.extras = "failed";
    console.warn("Part of the table did not load", error);
  }
});

async function add(template) {
  const links = [...template.content.querySelectorAll("link[rel=stylesheet]")];
  const loads = links.map((link) => new Promise((resolve, reject) => Object.assign(link, { onload: resolve, onerror: reject })));
  template.replaceWith(template.content);
  await Promise.all(loads);
  await import(template.dataset.whenLive);
}
