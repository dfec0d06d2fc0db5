// Takes someone to the table at which the line has just seated them.
import { onUpdate } from "../js/table/updates.js";

const ownTable = () => document.querySelector('[data-action="own-table"]')?.href;
let isDue = !ownTable(); // someone who already had that seat came here to watch

onUpdate(() => {
  if (isDue && ownTable()) location.replace(ownTable());
  isDue = !ownTable();
});
