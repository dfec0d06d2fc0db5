// Asks for notifications when a button that says why is tapped, and keeps the subscription with its player.
import { notify } from "../js/notice.js";

const form = document.getElementById("push");
const { key, player, session, on, failed } = form.dataset;
const isPossible = "PushManager" in window && Notification.permission !== "denied";

function remembered() {
  try {
    return (localStorage.push ?? "").split(" ");
  } catch {
    return []; // storage may be refused
  }
}

async function subscribe(kind = "") {
  await navigator.serviceWorker.register(document.body.dataset.worker);
  const { pushManager } = await navigator.serviceWorker.ready;
  const fresh = () => pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: key });
  // One that was made under another key has to go first.
  const subscription = await fresh().catch(async () => (await (await pushManager.getSubscription())?.unsubscribe(), fresh()));
  const { endpoint, keys } = subscription.toJSON();
  const body = new URLSearchParams([...new FormData(form), ...Object.entries({ endpoint, kind, ...keys })]);
  if (!(await fetch(form.action, { method: "POST", body })).ok) throw new Error("The subscription was refused");
  localStorage.push = `${player} ${session} ${new Date().getDate()}`;
}

function showButtons(isOn) {
  document.documentElement.toggleAttribute("data-push-on", isOn);
  for (const button of document.querySelectorAll("button[data-push]")) button.hidden = !isPossible || (isOn && !button.dataset.push);
}

document.addEventListener("click", async ({ target }) => {
  const button = target.closest("button[data-push]");
  if (!button) return;
  try {
    if ((await Notification.requestPermission()) !== "granted") throw new Error("No permission");
    await subscribe(button.dataset.push);
    showButtons(true);
    button.hidden = true;
    notify(on);
  } catch {
    notify(failed);
  }
});

const [whose, inSession, onDay] = remembered();
const isOn = isPossible && whose === player && Notification.permission === "granted";
showButtons(isOn);
// A sign-up starts a new session, and a browser may change its address at any time.
if (isOn && (inSession !== session || Number(onDay) !== new Date().getDate())) subscribe().catch(() => showButtons(false));
