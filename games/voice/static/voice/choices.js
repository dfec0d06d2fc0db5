// What this tab has chosen at this table. It outlives a reload, which sitting down or a new language also cause.

const KEY = `voice:${location.pathname}`;
const RESUME_WITHIN = 120_000; // ms; someone who comes back later than this does not expect an open microphone

export const choices = {
  joined: false,
  mic: false,
  pushToTalk: false,
  volumes: {}, // by player, from 0 to 1
  muted: {}, // by player
  ...stored(),
};

// Storage may be refused, as in some private windows; the choices then last as long as the page.
function stored() {
  try {
    const { at, ...before } = JSON.parse(sessionStorage.getItem(KEY));
    return { ...before, joined: before.joined && Date.now() - at < RESUME_WITHIN };
  } catch {
    return {};
  }
}

export function choose(changes = {}) {
  Object.assign(choices, changes);
  try {
    sessionStorage.setItem(KEY, JSON.stringify({ ...choices, at: Date.now() }));
  } catch {}
}

addEventListener("pagehide", () => choose());
document.addEventListener("visibilitychange", () => choose()); // a phone may discard a hidden page unannounced
