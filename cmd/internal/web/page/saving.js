// Saving, and what is left to save. Save writes only what is in view.

import { ask, Refusal, troubleOf } from "./api.js";
import { shortName } from "./dom.js";
import { downloadMap, downloadText, newestQuestion, renamed } from "./exports.js";
import { editable, edited, inTurn, look, onDisk, report, revise } from "./files.js";
import { whereIs } from "./keeping.js";
import { dismiss, notice } from "./notices.js";
import { sheet, state, update } from "./state.js";

/** The files that have a tab. */
export const filesInView = () => [...new Set([state.game, ...state.parts.files, state.shown])];

/** Every rule file with work that is neither saved nor downloaded. */
export function unsavedFiles() {
  const { docs, settled, session: { identities } } = state;
  return Object.keys(docs).filter((file) => identities[file] && settled[identities[file]] !== docs[file].text && (edited(file) || docs[file].version === "missing"));
}

export const unsavedSheets = () => Object.keys(state.strokes).filter((id) => state.strokes[id].length && state.strokes[id] !== state.settled[id] && whereIs(id));

/** The rule files that Save would write or download. */
export const filesToSave = () => unsavedFiles().filter((file) => editable(file) && filesInView().includes(file));

export const mapToSave = () => unsavedSheets().includes(sheet());

/** @param {string} file @param {{downloaded?: boolean}} answer */
function saySaved(file, { downloaded }) {
  notice(`saved ${file}`, downloaded ? `Saved ${shortName(file)} in this browser, and to your downloads.` : `Saved ${shortName(file)}.`);
}

/** @param {string} file @param {string} version The version that may be replaced. */
async function saveRules(file, version) {
  const { text } = state.docs[file];
  try {
    const saved = await ask("save/rules", { file, text, version });
    revise(file, { saved: text, version: saved.version, newer: undefined });
    saySaved(file, saved);
  } catch (error) {
    if (error instanceof Refusal && error.status === 409) {
      await look();
      update({ shown: file });
      notice(`saved ${file}`, `${shortName(file)} was not saved: it has changed on disk.`);
    } else {
      notice(`saved ${file}`, `${shortName(file)} was not saved: ${troubleOf(error).message}.`, [["Download it", () => downloadText(shortName(file), state.docs[file].text)]]);
    }
  }
}

/** Saves over the newer text that the page has shown. @param {string} file */
export function overwrite(file) {
  const { newer } = state.docs[file];
  if (newer) inTurn(() => saveRules(file, newer.version));
}

/** Says what has been downloaded, and how to go on with it. @param {string} rules @param {string} [map] */
export function sayDownloaded(rules, map) {
  const word = (/** @type {string} */ name) => (/^[\w./:-]+$/.test(name) ? name : "FILE");
  const next = state.opened ? "use Open" : `run \`rulec serve ${word(rules || state.game.replace(/^bundled:(.*)\.rule$/, "$1"))}${map ? ` --map ${word(map)}` : ""}\` where you put ${rules && map ? "them" : "it"}`;
  notice("copy", `Saved ${[rules && `a copy of the rules as ${rules}`, map && `the map as ${map}`].filter(Boolean).join(" and ")} to your downloads. To go on from there, ${next}.`, [], "passed");
}

export const saveAsSketch = () => downloadMap().then((name) => sayDownloaded("", name));

/** A bundled game cannot change, so it is saved as a copy, and its map beside it. @param {string} file */
async function saveCopy(file) {
  const { text } = state.docs[file];
  downloadText(shortName(file), text);
  update({ settled: { ...state.settled, [state.session.identities[file]]: text } });
  const map = state.map === "file" ? undefined : await downloadMap(renamed(file, ".sketch")).catch(() => undefined);
  sayDownloaded(shortName(file), map);
}

async function saveMap() {
  const asked = await newestQuestion(), id = sheet();
  if (asked.map !== "file") return saveAsSketch();
  try {
    const saved = await ask("save/map", { ...asked, version: state.mapVersion });
    update({ strokes: { ...state.strokes, [id]: state.strokes[id].filter((stroke) => !asked.strokes.includes(stroke)) }, undone: [], mapVersion: saved.version });
    saySaved(state.session.map_file, saved);
  } catch (error) {
    await look();
    notice("map", `${troubleOf(error).message}.`, [["Download as a sketch", () => saveAsSketch().catch(report)]]);
  }
}

/** Saves the files and the map that are in view. What has no file of its own is downloaded. */
export function save() {
  dismiss("trouble");
  return inTurn(async () => {
    for (const file of filesToSave()) await (onDisk(file) ? saveRules(file, state.docs[file].version) : saveCopy(file));
    if (mapToSave()) await saveMap();
  });
}
