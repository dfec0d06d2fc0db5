// Puts every date and time in the viewer's zone. The server writes them in Riyadh's.
const DAY = { day: "numeric", month: "long", year: "numeric" };
const TIME = { hour: "2-digit", minute: "2-digit", hourCycle: "h23" };
const PARTS = { moment: [DAY, TIME], day: [DAY], month: [{ month: "long", year: "numeric" }], time: [TIME], soon: [{ weekday: "long" }, TIME] };
const LOCALE = `${document.documentElement.lang === "ar" ? "ar" : "en-GB"}-u-ca-gregory-nu-latn`;

export function localiseTimes() {
  for (const time of document.querySelectorAll("time[data-shows]")) {
    time.textContent = PARTS[time.dataset.shows].map((part) => new Date(time.dateTime).toLocaleString(LOCALE, part)).join(" · ");
  }
}
