// This device's settings. A plain script in the head, so that the theme is set before anything is drawn.

(() => {
  const DEFAULTS = {
    theme: "auto",
    fourColours: false,
    confirm: false,
    onlyCard: false,
    cardSounds: true,
    spokenCalls: true,
    turnSound: true,
    vibration: true,
    title: true,
  };
  const night = matchMedia("(prefers-color-scheme: dark)");
  const values = { ...DEFAULTS };

  function apply() {
    const root = document.documentElement;
    root.dataset.theme = values.theme === "auto" ? (night.matches ? "dark" : "light") : values.theme;
    root.toggleAttribute("data-four-colours", values.fourColours);
  }

  // Storage may be refused, as in some private windows; the settings then last as long as the page.
  function load() {
    try {
      Object.assign(values, JSON.parse(localStorage.getItem("preferences")));
    } catch {}
    apply();
  }

  function set(name, value) {
    values[name] = value;
    apply();
    try {
      localStorage.setItem("preferences", JSON.stringify(values));
    } catch {}
  }

  load();
  night.addEventListener("change", apply);
  addEventListener("storage", load);
  addEventListener("pageshow", load);
  window.preferences = { get: (name) => values[name], set };
})();
