// Fills the table's dialog of friends, and sends its forms without leaving the table.
const dialog = document.getElementById("friends-dialog");
const list = dialog.querySelector("[data-address]");
const style = Object.assign(document.createElement("link"), { rel: "stylesheet", href: new URL("friends.css", import.meta.url) });

async function load(address, options) {
  if (!style.isConnected) document.head.append(style);
  const response = await fetch(address, options).catch(() => null);
  if (response?.ok) list.innerHTML = await response.text();
}

dialog.addEventListener("opened", () => load(list.dataset.address));
dialog.addEventListener("submit", (event) => {
  event.preventDefault();
  load(event.target.action, { method: "POST", body: new URLSearchParams(new FormData(event.target)) });
});
if (dialog.open) load(list.dataset.address);
