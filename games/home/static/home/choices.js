// The pickers show what was last chosen: here, at a table, or in another tab.
const form = document.getElementById("choices");
const pickers = (area) => [...area.querySelectorAll("[type=radio], [type=checkbox]")];
let stored = read(form, "defaultChecked"); // as the server has them

function read(area, state) {
  return pickers(area).map((input) => Number(input[state])).join("");
}

/** A choice that has not been played with lasts until the server's own changes. */
function show() {
  let chosen = stored;
  try {
    const [was, changed] = localStorage.choices.split(" ");
    if (was === stored) chosen = changed;
    else delete localStorage.choices;
  } catch {} // there is none, or storage is refused
  pickers(form).forEach((input, n) => (input.checked = chosen[n] === "1"));
}

async function refresh() {
  const page = await fetch("/").then((answer) => answer.text(), () => "");
  const fresh = new DOMParser().parseFromString(page, "text/html").getElementById(form.id);
  if (fresh) stored = read(fresh, "defaultChecked");
  show();
}

form.addEventListener("change", () => {
  try {
    localStorage.choices = `${stored} ${read(form, "checked")}`;
  } catch {}
});
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
document.addEventListener("visibilitychange", () => document.hidden || refresh());
addEventListener("focus", refresh);
show();
