// The files: opening them, following what other programs do to them, and saving.

import { ask, checks, Refusal, send, troubleOf } from "./api.js";
import { download, shortName } from "./dom.js";
import { dismiss, notice } from "./notices.js";
import { currentSetup, freshSetup, question, state, update } from "./state.js";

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

/** @param {string} file */
export async function openGame(file) {
  await load(file).catch(report);
  if (!state.docs[file]) return;
  const setups = state.game ? { ...state.setups, [state.game]: currentSetup() } : state.setups;
  update({
    ...freshSetup(), ...setups[file], setups, game: file, shown: file, undone: [], errors: [], troubles: {},
    good: null, verdict: null, panel: null, ground: null, reach: null, routes: null, lint: null, tests: null, difference: null,
    cursor: null, target: null, pinned: null,
  });
}

/** @param {unknown} error */
export function report(error) {
  notice("trouble", troubleOf(error).message, []);
}

/** Saves and looks at the disk take turns, so that the page never takes its own save for another's. */
let turn = Promise.resolve();

/** @param {() => Promise<void>} task */
function inTurn(task) {
  return (turn = turn.then(task).catch(report));
}

async function look() {
  /** @type {Record<string, string> | null} */
  const versions = await ask("versions").catch(() => null);
  update({ online: versions !== null });
  for (const [file, version] of Object.entries(versions ?? {})) {
    const doc = state.docs[file];
    if (file === state.session.map_file) {
      if (state.mapVersion && version !== state.mapVersion && state.strokes.file?.length) {
        notice("map", `${shortName(file)} changed on disk. Your unsaved painting now lies on the new map.`, []);
      }
      update({ mapVersion: version });
    } else if (file === state.session.roster) {
      update({ rosterVersion: version });
    } else if (version === "missing") {
      // An editor may remove a file for a moment as it saves. If it stays away, Save brings it back.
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

/** The rule files that Save would write or download. */
export function unsavedFiles() {
  return Object.keys(state.docs).filter((file) => editable(file) && (edited(file) || state.docs[file].version === "missing"));
}

export const mapUnsaved = () => state.strokes[state.map]?.length > 0 && state.strokes[state.map] !== state.downloaded;

/** @param {string} file */
export function downloadRules(file) {
  download(shortName(file), new Blob([state.docs[file].text], { type: "text/plain" }));
}

/** @param {string} file @param {string} version The version that may be replaced. */
async function saveRules(file, version) {
  const { text } = state.docs[file];
  try {
    const saved = await ask("save/rules", { file, text, version });
    revise(file, { saved: text, version: saved.version, newer: undefined });
    notice(`saved ${file}`, `Saved ${shortName(file)}.`);
  } catch (error) {
    if (!(error instanceof Refusal) || error.status !== 409) throw error;
    await look();
    update({ shown: file });
    notice(`saved ${file}`, `${shortName(file)} was not saved: it has changed on disk.`);
  }
}

/** Saves over the newer text that the page has shown. @param {string} file */
export function overwrite(file) {
  const { newer } = state.docs[file];
  if (newer) inTurn(() => saveRules(file, newer.version));
}

/** What is written out must not go by the rules as they were before the last keystroke. */
const newestQuestion = () => checks.idle().then(question);

export async function downloadMap() {
  const asked = await newestQuestion(), { text, lost } = await ask("export/map", asked);
  if (asked.map !== "file") update({ downloaded: asked.strokes });
  const name = `${state.map === "file" ? shortName(state.session.map_file).replace(/\.[^.]*$/, "") : "map"}.sketch`;
  download(name, new Blob([text], { type: "text/plain" }));
  if (lost.length) notice("map", `Downloaded ${name}, which does not hold ${lost.join(" or ")}.`, []);
  else notice("map", `Downloaded ${name}. To work on it, give it to rulec serve with --map.`);
}

async function saveMap() {
  const asked = await newestQuestion();
  if (asked.map !== "file") return downloadMap();
  try {
    const { version } = await ask("save/map", { ...asked, version: state.mapVersion });
    const strokes = state.strokes.file.filter((stroke) => !asked.strokes.includes(stroke));
    update({ strokes: { ...state.strokes, file: strokes }, undone: [], mapVersion: version });
    notice("map", `Saved ${shortName(state.session.map_file)}.`);
  } catch (error) {
    await look();
    notice("map", `${troubleOf(error).message}.`, [["Download as a sketch", () => downloadMap().catch(report)]]);
  }
}

/** Saves all that is unsaved. What has no file of its own is downloaded. */
export function save() {
  dismiss("trouble");
  inTurn(async () => {
    for (const file of unsavedFiles()) {
      if (onDisk(file)) {
        await saveRules(file, state.docs[file].version);
      } else {
        downloadRules(file);
        notice(`saved ${file}`, `Downloaded a copy, ${shortName(file)}. To work on it, run rulec serve with that file.`);
      }
    }
    if (mapUnsaved()) await saveMap();
  });
}

/** @param {string} format */
export async function downloadPicture(format) {
  const picture = await send("export/picture", { ...await newestQuestion(), to: state.routes?.now.to, format });
  download(shortName(state.game).replace(/(\.rule)?$/, `.${format}`), await picture.blob());
}
