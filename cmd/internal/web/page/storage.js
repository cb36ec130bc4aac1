// Small things that the browser remembers: the theme, the panes' sizes and the view. A tab prefers its
// own copy to the one that all tabs share, which outlives it. Unsaved work is kept by keeping.js.

/** Returns what a use of the browser's storage gives, or undefined where that is full, barred or garbled. @template V @param {() => V} use */
export function attempt(use) {
  try {
    return use();
  } catch {
    return undefined;
  }
}

/** @param {string} key @returns {any} */
export const recall = (key) => attempt(() => JSON.parse(sessionStorage.getItem(`rulec:${key}`) ?? localStorage.getItem(`rulec:${key}`) ?? "null")) ?? null;

/** @param {string} key @param {unknown} value */
export function remember(key, value) {
  attempt(() => [sessionStorage, localStorage].forEach((storage) => storage.setItem(`rulec:${key}`, JSON.stringify(value))));
}
