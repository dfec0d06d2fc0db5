// Whoever leaves this page is not looking for a game. A reload, or coming back, carries on the wait.
const form = document.getElementById("queue");

addEventListener("pagehide", () => {
  navigator.sendBeacon(form.action, new URLSearchParams([...new FormData(form), ["do", "step-away"]]));
});
