// Keeps unsaved work in the browser, so that it survives a reload. A tab prefers its own copy to the
// one that all tabs share, which outlives it.

import { dismiss, notice } from "./notices.js";
import { currentSetup, state, watch } from "./state.js";

/** @import { Doc, Setup } from "./state.js" */
/** @import { Stroke } from "./types.js" */
/** @typedef {{run: string, game: string, docs: Record<string, Doc>, setups: Record<string, Setup>, strokes: Record<string, Stroke[]>}} Kept */

/** @param {string} key @returns {any} */
export function recall(key) {
  try {
    return JSON.parse(sessionStorage.getItem(`rulec:${key}`) ?? localStorage.getItem(`rulec:${key}`) ?? "null");
  } catch {
    return null;
  }
}

/** Reports whether the browser took it. @param {string} key @param {unknown} value */
export function remember(key, value) {
  try {
    for (const storage of [sessionStorage, localStorage]) storage.setItem(`rulec:${key}`, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/** Tells a reload from a new run of the server, by a part of the token too short to stand for it. */
export const run = location.pathname.slice(1, 7);

export function keepWork() {
  let kept = true;
  watch(["game", "docs", "strokes", "map", "from", "settings", "as", "without", "safe", "likeliest", "where", "turns", "compare"], () => {
    const docs = Object.fromEntries(Object.entries(state.docs).filter(([, doc]) => doc.text !== doc.saved));
    /** @type {Kept} */
    const work = { run, game: state.game, docs, setups: { ...state.setups, [state.game]: currentSetup() }, strokes: state.strokes };
    kept = remember(state.session.project, work);
    if (kept) dismiss("storage");
    else notice("storage", "This browser has no room for your unsaved work, so a reload would lose it. Save soon.", []);
  });
  addEventListener("beforeunload", (event) => {
    if (!kept) event.preventDefault();
  });
}
