// The screen stays awake, and the score is read aloud for whoever asks.
let isOn = false;
let said;

const stayAwake = () => document.hidden || navigator.wakeLock?.request("screen").catch(() => {});
document.addEventListener("visibilitychange", stayAwake);
addEventListener("click", stayAwake, { once: true }); // Safari wants a tap first
stayAwake();

export function readAloud() {
  const { says } = document.getElementById("totals").dataset;
  const button = document.querySelector('[data-action="aloud"]');
  Object.assign(button, { ariaPressed: isOn, hidden: !window.speechSynthesis });
  if (said === (said = says) || !isOn) return;
  speechSynthesis.cancel();
  speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(says), { lang: document.documentElement.lang }));
}

document.addEventListener("click", ({ target }) => {
  if (!target.closest('[data-action="aloud"]')) return;
  [isOn, said] = [!isOn, null];
  readAloud();
});
