// Fills in the dialog that explains the mark. Its words are all in templates/fair/dialog.html.

const dialog = document.getElementById("fair-explained").content.querySelector("dialog");
const part = (name) => dialog.querySelector(`[data-part="${name}"]`);

// Before the shuffle the seal is all that there is to show, so it is not folded away.
dialog.addEventListener("opened", () => (part("codes").open = part("mix").hidden));

const inGroups = (hex) => hex.replace(/.{4}(?=.)/g, "$& ");

/** Shows only the children of `area` that are meant for `value`. */
export function choose(area, value) {
  for (const child of area.querySelectorAll("[data-for]")) child.hidden = !child.dataset.for.split(" ").includes(value);
}

export function explain({ verdict, failure, hands, shuffle, commitment, mix, seat }) {
  if (!dialog.isConnected) document.body.append(dialog);
  dialog.dataset.fair = verdict;
  choose(part("verdict"), verdict);
  choose(part("fault"), failure?.fault);
  part("codes").hidden = !commitment;
  showCode("commitment", commitment);
  showCode("mix", mix?.slice(0, 16));

  part("hands").hidden = !hands.length;
  part("hands").querySelector("ol").replaceChildren(...hands.map(handMark));

  const contributions = mix ? shuffle.contributions : [];
  part("people").hidden = !contributions.length;
  for (const [steps, row] of part("people").querySelectorAll("li").entries()) {
    const given = contributions.find((one) => one.seat === ((seat ?? 0) + steps) % 4);
    row.hidden = !given;
    row.dataset.fair = given?.randomness ? "verified" : "left-out";
    choose(row.lastElementChild, given?.randomness ? "in" : "missing");
  }
  choose(part("own-seat"), seat === null ? "watching" : "seated");
}

function showCode(name, hex) {
  part(name).hidden = !hex;
  part(name).querySelector("code").textContent = inGroups(String(hex ?? ""));
}

function handMark(verdict, index) {
  const mark = part("hand").content.firstElementChild.cloneNode(true);
  mark.dataset.fair = verdict;
  mark.querySelector("b").textContent = index + 1;
  choose(mark, verdict);
  return mark;
}
