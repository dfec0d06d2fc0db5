// What this browser has been promised, has given and has seen. It outlasts a reload, and tabs share it.

const MOST_KEPT = 20; // matches and tables
const INDEX = "fair";

const here = new Map(); // all that there is, where storage is refused or full

function read(key) {
  try {
    return JSON.parse(localStorage.getItem(key));
  } catch {
    return null;
  }
}

function write(scope, key, value) {
  try {
    const kept = read(INDEX) ?? [];
    if (!kept.includes(scope)) {
      kept.unshift(scope);
      for (const old of kept.splice(MOST_KEPT)) {
        for (const name of Object.keys(localStorage)) if (name.startsWith(old)) localStorage.removeItem(name);
      }
      localStorage.setItem(INDEX, JSON.stringify(kept));
    }
    localStorage.setItem(key, JSON.stringify(value));
  } catch {
    // This page still has it.
  }
}

/** The memory of one match at this table, or of the table itself. Each fact is stored apart, so that no tab
 * overwrites another's. */
export function memoryOf(match = "table") {
  const scope = `fair ${location.pathname.toLowerCase()} ${match} `;
  return {
    get: (name) => here.get(scope + name) ?? read(scope + name),
    set(name, value) {
      here.set(scope + name, value);
      write(scope, scope + name, value);
    },
    /** Keeps the first value that it is ever given, and says whether this one is the same. */
    holdsTo(name, value) {
      if (this.get(name) === null) this.set(name, value);
      return this.get(name) === value;
    },
  };
}

/** A site that was restored from a backup deals other cards than those that this browser saw there since. */
export function noteRestore(time) {
  const table = memoryOf();
  if (!time || table.get("restored") === time) return;
  const [undealt, prefix] = [table.get("undealt"), `fair ${location.pathname.toLowerCase()} `];
  here.clear();
  try {
    for (const name of Object.keys(localStorage)) if (name.startsWith(prefix)) localStorage.removeItem(name);
  } catch {
    // Then nothing was stored.
  }
  table.set("restored", time);
  table.set("undealt", undealt && "before the restore"); // or a false restore could hide a thrown-out shuffle
}
