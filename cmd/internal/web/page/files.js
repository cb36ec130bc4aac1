// The files: opening them, and following what other programs do to them.

import { ask, troubleOf } from "./api.js";
import { shortName } from "./dom.js";
import { notice } from "./notices.js";
import { currentSetup, freshSetup, sheet, state, unlessSame, update } from "./state.js";

/** @import { Doc } from "./state.js" */
/** @import { SavedFile } from "./types.js" */

/** @param {string} file */
export const onDisk = (file) => state.session.games.some((game) => game.file === file && game.kind === "file");

/** @param {string} file */
export const edited = (file) => state.docs[file]?.text !== state.docs[file]?.saved;

/** A bundled base is shown as it is, since a saved variant could not take edits to it along. @param {string} file */
export const editable = (file) => file === state.game || onDisk(file);

/** @param {string} file @param {Partial<Doc>} change */
export function revise(file, change) {
  update({ docs: { ...state.docs, [file]: { ...state.docs[file], ...change } } });
}

/** Reads a file afresh. Edits are never replaced: the newer text waits beside them. @param {string} file */
export async function load(file) {
  /** @type {SavedFile} */
  const disk = await ask(`file?name=${encodeURIComponent(file)}`);
  const doc = state.docs[file];
  if (!edited(file) || doc.text === disk.text || disk.text === doc.saved || !onDisk(file)) {
    revise(file, { text: edited(file) ? doc.text : disk.text, saved: disk.text, version: disk.version, newer: undefined });
  } else {
    revise(file, { newer: disk });
  }
}

/** @param {string} file @param {Partial<import("./state.js").Setup>} [change] */
export async function openGame(file, change) {
  await load(file).catch(report);
  if (!state.docs[file]) return;
  const setups = state.game ? { ...state.setups, [state.game]: currentSetup() } : state.setups;
  const setup = { ...freshSetup(), ...setups[file], ...change };
  update({
    ...setup, setups, game: file, shown: file, undone: [], errors: [], troubles: {},
    good: null, verdict: null, panel: null, ground: null, reach: null, routes: null, lint: null, tests: null, difference: null,
    parts: { files: [], bases: [] }, cursor: null, target: setup.pinned,
  });
}

/** @param {unknown} error */
export function report(error) {
  notice("trouble", `${troubleOf(error).message}.`, []);
}

/** Saves and looks at the disk take turns, so that the page never takes its own save for another's. */
let turn = Promise.resolve();

/** @param {() => Promise<void>} task */
export function inTurn(task) {
  return (turn = turn.then(task).catch(report));
}

/** An editor may remove a file for a moment as it saves, so one is gone only if it was missing before. @type {Record<string, string>} */
let seen = {};

export async function look() {
  /** @type {Record<string, string>} */
  let versions;
  try {
    versions = await ask("versions");
  } catch (error) {
    update({ silence: troubleOf(error).message });
    return;
  }
  update({ silence: "", gone: unlessSame(state.gone, Object.keys(versions).filter((file) => versions[file] === "missing" && seen[file] === "missing")) });
  seen = versions;
  for (const [file, version] of Object.entries(versions)) {
    const doc = state.docs[file];
    if (file === state.session.map_file) {
      if (state.mapVersion && ![state.mapVersion, "missing"].includes(version) && state.strokes[sheet(state.game, "file")]?.length) {
        notice("map", `${shortName(file)} changed on disk. Your unsaved painting now lies on the new map.`, []);
      }
      update({ mapVersion: version });
    } else if (file === state.session.roster) {
      update({ rosterVersion: version });
    } else if (version === "missing") {
      if (doc && doc.version !== version) revise(file, { version, newer: undefined });
    } else if (version && version !== (doc?.newer ?? doc)?.version) {
      await load(file).catch((error) => notice("trouble", troubleOf(error).message));
    }
  }
}

export async function followDisk() {
  await inTurn(look);
  setTimeout(followDisk, 500);
}
