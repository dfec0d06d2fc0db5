// What the first move does not need waits in a <template data-when-live="MODULE"> until the table is live.

import { onUpdate } from "./updates.js";

let added = false;

onUpdate(() => {
  if (added) return;
  added = true;
  for (const template of document.querySelectorAll("template[data-when-live]")) add(template);
});

async function add(template) {
  const styles = [...template.content.querySelectorAll("link")];
  const loads = styles.map((link) => new Promise((resolve) => (link.onload = link.onerror = resolve)));
  template.replaceWith(template.content);
  await Promise.all(loads);
  import(template.dataset.whenLive);
}
