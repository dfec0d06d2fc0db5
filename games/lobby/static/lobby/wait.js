// Whoever leaves this page is not looking for a game, unless a notification can call them back.
// A reload, or coming back, carries on the wait.
const form = document.getElementById("queue");
let inBackground = "inBackground" in form.dataset;
let isLeaving = false;

const say = (wish) => navigator.sendBeacon(form.action, new URLSearchParams([...new FormData(form), ["do", wish]]));

function follow() {
  const goesOn = document.hidden && document.documentElement.hasAttribute("data-push-on");
  if (goesOn !== inBackground && !isLeaving) say((inBackground = goesOn) ? "meanwhile" : "back");
}

addEventListener("pagehide", () => {
  isLeaving = true;
  say("step-away");
});
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
document.addEventListener("visibilitychange", follow);
follow();
