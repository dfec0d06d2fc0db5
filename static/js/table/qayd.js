// Picking a card for Qayd. The table waits while this dialog is open, for as long as the server allows.
import { isLive } from "./connection.js";
import { send } from "./moves.js";
import { beforeUpdate, onUpdate } from "./updates.js";

const dialog = document.getElementById("qayd-dialog");
const confirm = dialog.querySelector('[data-action="confirm-qayd"]');
const asker = dialog.querySelector('[name="do"]');
const picked = () => dialog.querySelector(":checked");
let before;

function ask(wish) {
  if (!isLive()) return;
  asker.value = wish;
  asker.form.requestSubmit(asker);
}

function showPick() {
  confirm.disabled = !picked();
  confirm.value = confirm.dataset.move = picked()?.value ?? "";
}

dialog.addEventListener("opened", () => {
  if (picked()) picked().checked = false;
  showPick();
  dialog.querySelector(".tricks")?.lastElementChild.scrollIntoView({ block: "nearest" });
  ask("pick");
});
dialog.addEventListener("close", () => document.getElementById("call-qayd") && ask("stop-picking"));
dialog.addEventListener("change", showPick);
confirm.addEventListener("click", (event) => {
  event.preventDefault();
  send(confirm);
  confirm.disabled = true;
});

beforeUpdate(() => (before = picked()?.id));
onUpdate(() => {
  if (!dialog.open) return;
  if (!document.getElementById("call-qayd")) return dialog.close();
  if (document.getElementById(before)) document.getElementById(before).checked = true;
  showPick();
});
