// All that the page knows. Modules change it with update, and follow it with watch. Values are
// replaced and never changed in place, so that comparing them tells what is new.

/** @import * as T from "./types.js" */

/**
 * A rule file: the text in the editor, the saved text that it began from, and that one's version.
 * Newer is what another program has saved since, while there were edits here.
 * @typedef {{text: string, saved: string, version: string, newer?: T.SavedFile}} Doc
 */

/** What is asked of one game. Its map is empty until one is picked or the rules suggest one. */
export const freshSetup = () => ({
  map: "",
  from: /** @type {T.Cell | null} */ (null),
  settings: /** @type {Record<string, string>} */ ({}),
  /** The profile whose values lie under the settings, or empty. */
  as: "",
  without: /** @type {string[]} */ ([]),
  safe: false,
  likeliest: false,
  /** What the last turn must end with, or empty. */
  where: "",
  turns: 1,
  /** The cell whose route stays shown, wherever the cursor goes. */
  pinned: /** @type {T.Cell | null} */ (null),
  /** Empty, "saved", "base" or a file. */
  compare: "",
});

/** @typedef {ReturnType<typeof freshSetup>} Setup */

export const state = {
  session: /** @type {T.Session} */ (/** @type {unknown} */ (null)),
  /** Why the engine does not answer, or empty while it does. */
  silence: "",
  /** Whether the page is a player's copy, which edits nothing and keeps nothing. */
  player: false,
  /** The files that have been opened in a page without a server, or null with one. */
  opened: /** @type {string[] | null} */ (null),

  /** The file that is played, and the one in the editor, which may be its base. */
  game: "",
  shown: "",
  docs: /** @type {Record<string, Doc>} */ ({}),
  ...freshSetup(),
  /** The setups of the other games. */
  setups: /** @type {Record<string, Setup>} */ ({}),
  /** Unsaved painting by sheet, and what was undone on this one. */
  strokes: /** @type {Record<string, T.Stroke[]>} */ ({}),
  undone: /** @type {T.Stroke[]} */ ([]),
  /** By a file's identity or a sheet, the text or the strokes that need no saving: they were downloaded, or change nothing. */
  settled: /** @type {Record<string, string | T.Stroke[]>} */ ({}),
  /** What the browser keeps besides: other tabs' versions, and work on files that are not open. */
  others: /** @type {import("./keeping.js").Entry[]} */ ([]),
  /** The files that have stayed away from the disk. */
  gone: /** @type {string[]} */ ([]),
  mapVersion: "",
  rosterVersion: "",

  /** The mistakes in the text. All that follows comes from good, the last text without any. */
  errors: /** @type {T.Diagnostic[]} */ ([]),
  /** The files that the text is made of, as far as that can be told in spite of mistakes. */
  parts: /** @type {{files: string[], bases: string[]}} */ ({ files: [], bases: [] }),
  good: /** @type {T.Draft | null} */ (null),
  verdict: /** @type {T.Verdict | null} */ (null),
  before: /** @type {T.Draft | null} */ (null),
  panel: /** @type {T.Panel | null} */ (null),
  ground: /** @type {(T.Ground & {map: string, of: Question}) | null} */ (null),
  reach: /** @type {(T.Reach & {of: Question}) | null} */ (null),
  routes: /** @type {T.Routes | null} */ (null),
  /** The part of the map to be drawn, and the last drawings of the map and of the routes. */
  frame: /** @type {T.Frame | null} */ (null),
  drawing: /** @type {(T.Layers & {strokes: T.Stroke[]}) | null} */ (null),
  routeDrawing: /** @type {T.Layers | null} */ (null),
  lint: /** @type {{of: T.Draft, diagnostics: T.Diagnostic[], sampled: T.Place[]} | null} */ (null),
  tests: /** @type {(T.TestRun & {of: T.Draft, file: string}) | null} */ (null),
  difference: /** @type {T.Difference | null} */ (null),
  /** Why an answer is missing or old, by route. */
  troubles: /** @type {Record<string, T.Trouble | null>} */ ({}),

  /** The cell under the pointer or the keyboard's cursor, and which of its sides is nearest. */
  cursor: /** @type {T.Cell | null} */ (null),
  side: 0,
  /** The cell whose route is shown. */
  target: /** @type {T.Cell | null} */ (null),
  /** The first end of a link that is being drawn. */
  anchor: /** @type {T.Cell | null} */ (null),
  tool: "mover",
  /** The key of each tool's chosen brush. */
  brushes: /** @type {Record<string, string>} */ ({}),
  dark: false,
};

/** @typedef {keyof typeof state} Key */

/** @type {{keys: Key[], react: () => void}[]} */
const watchers = [];
/** @type {Set<string>} */
let changed = new Set();

/** Watchers run once after all the updates of an event. @param {Partial<typeof state>} patch */
export function update(patch) {
  const idle = changed.size === 0;
  for (const [key, value] of Object.entries(patch)) {
    if (state[/** @type {Key} */ (key)] !== value) changed.add(key);
  }
  Object.assign(state, patch);
  if (idle && changed.size > 0) queueMicrotask(notify);
}

function notify() {
  const fresh = changed;
  changed = new Set();
  for (const { keys, react } of watchers) if (keys.some((key) => fresh.has(key))) react();
}

/** @param {Key[]} keys @param {() => void} react */
export function watch(keys, react) {
  watchers.push({ keys, react });
}

/** Returns the old value if the new one says the same, so that nobody is disturbed. @template V @param {V} old @param {V} next */
export const unlessSame = (old, next) => (JSON.stringify(old) === JSON.stringify(next) ? old : next);

export const setupKeys = /** @type {(keyof Setup)[]} */ (Object.keys(freshSetup()));

export const currentSetup = () => /** @type {Setup} */ (Object.fromEntries(setupKeys.map((key) => [key, state[key]])));

/** A sheet is what is painted on: the map's file, or else a map as one game has it. */
export function sheet(game = state.game, map = state.map) {
  const { identities, map_file: file } = state.session;
  return map === "file" ? identities[file] : `${identities[game]}/${map}`;
}

/** @type {T.Stroke[]} */
const unpainted = [];

/** The unsaved painting on the map that is shown. */
export const painting = () => state.strokes[sheet()] ?? unpainted;

/** @typedef {{rules: T.Draft | null, before: T.Draft | null, strokes: T.Stroke[]} & Omit<Setup, "compare" | "pinned">} Question */

/** The question that the map answers. @returns {Question} */
export function question() {
  const { good, before, map, from, settings, as, without, safe, likeliest, where, turns } = state;
  return { rules: good, before, map, strokes: painting(), from, settings, as, without, safe, likeliest, where, turns };
}
