const area = document.getElementById("notice");
const CARRIED = 5000; // ms within which a lasting notice comes along to the next page

/** Shows a few words at the top of the page. */
export function notify(text) {
  const notice = document.createElement("p");
  notice.textContent = text;
  area.replaceChildren(notice);
  return notice;
}

/** The same for longer, and again if the page is reloaded at once, as it is when its table closes. */
export function announce(text) {
  notify(text).classList.add("lasting");
  try {
    sessionStorage.notice = JSON.stringify([Date.now(), text]);
  } catch {} // storage may be refused
}

// Only the browser's top layer is above a dialog.
new MutationObserver(() => {
  area.removeAttribute("popover");
  if (!area.showPopover || !document.querySelector("dialog[open]")) return;
  area.popover = "manual";
  area.showPopover();
}).observe(area, { childList: true });

try {
  const [at, text] = JSON.parse(sessionStorage.notice);
  delete sessionStorage.notice;
  if (Date.now() - at < CARRIED && !area.firstChild) notify(text).classList.add("lasting");
} catch {}
