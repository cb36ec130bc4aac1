// Keeps unsaved work in the browser, one entry for each file or sheet in each tab.
//
// No tab writes over another's entry. One that takes up an entry removes it only once it has stored what
// became of it, and only if it is as it was found. A tab that is still open puts its own back.

import { dismiss, notice } from "./notices.js";
import { sheet, state, unlessSame, update, watch } from "./state.js";
import { attempt } from "./storage.js";

/** @import { Doc } from "./state.js" */
/** @import { Stroke } from "./types.js" */
/** @typedef {{doc?: Doc, strokes?: Stroke[], settled?: boolean}} Content */
/** @typedef {Content & {id: string, name: string, at: number}} Work Its id is a file's identity, or a sheet. */
/** @typedef {{key: string, json: string, work: Work}} Entry */

const prefix = "rulec:work:", thisTab = Math.random().toString(36).slice(2);

/** By id, the entries that hold what this tab shows. @type {Map<string, Entry[]>} */
const held = new Map();
let unkept = false;

/** @param {Content} a @param {Content} b */
const alike = (a, b) => a.doc?.text === b.doc?.text && (a.strokes === b.strokes || JSON.stringify(a.strokes) === JSON.stringify(b.strokes));

/** The newest come first. @returns {Entry[]} */
function entries() {
  return (attempt(() => Object.entries(localStorage)) ?? [])
    .flatMap(([key, json]) => (key.startsWith(prefix) ? [{ key, json, work: attempt(() => JSON.parse(json)) }] : []))
    .filter(({ work }) => work?.doc || work?.strokes)
    .sort((a, b) => b.work.at - a.work.at);
}

/** Returns the entry, or undefined if the browser would not take it. @param {Work} work @param {string} [owner] */
export function store(work, owner = thisTab) {
  const entry = { key: `${prefix}${work.id}:${owner}`, json: JSON.stringify(work), work };
  return attempt(() => (localStorage.setItem(entry.key, entry.json), entry));
}

/** @param {Entry} entry */
const remove = ({ key, json }) => attempt(() => localStorage.getItem(key) === json && localStorage.removeItem(key));

/** @param {string} id */
export const fileOf = (id) => state.session.games.find(({ file }) => state.session.identities[file] === id)?.file;

/** Returns the game and the map that show a sheet, if it can be shown. @param {string} id */
export function whereIs(id) {
  const [owner, map] = id.split("/"), game = fileOf(owner);
  if (map) return game ? { game, map } : undefined;
  return state.session.map_file && id === sheet(state.game, "file") ? { game: state.game, map: "file" } : undefined;
}

/** @param {Work} work */
export const isOpen = (work) => Boolean(work.doc ? fileOf(work.id) : whereIs(work.id));

/** Shows an entry's work. What this tab had in its place stays in the browser as another version. @param {Entry} entry */
export function takeUp({ work }) {
  const { id, doc, strokes, settled } = work, file = fileOf(id), own = held.get(id)?.find(({ key }) => key.endsWith(thisTab));
  if (own) store(own.work, `${thisTab}-${own.work.at}`);
  if (own) remove(own);
  held.set(id, entries().filter((other) => other.work.id === id && alike(other.work, work)));
  if (doc && file) update({ docs: { ...state.docs, [file]: doc } });
  if (strokes) update({ strokes: { ...state.strokes, [id]: strokes } });
  if (settled) update({ settled: { ...state.settled, [id]: doc?.text ?? strokes ?? "" } });
}

/** Takes up the work on the open files: what this tab had before a reload, or else the newest. */
export function resumeWork() {
  const all = entries(), own = attempt(() => JSON.parse(sessionStorage.getItem("rulec:held") ?? "")) ?? [];
  for (const entry of [...all.filter(({ key }) => own.includes(key)), ...all]) {
    if (!held.has(entry.work.id) && isOpen(entry.work)) takeUp(entry);
  }
  listOthers();
}

/** @param {Entry} entry */
export function discard(entry) {
  remove(entry);
  listOthers();
  notice("discard", `Discarded the work on ${entry.work.name}.`, [["Undo", () => (store(entry.work, `undone-${Date.now()}`), listOthers())]], "passed");
}

function listOthers() {
  const mine = [...held.values()].flat(), others = entries().filter(({ key, work }) => {
    const doc = state.docs[fileOf(work.id) ?? ""];
    return !work.settled && !(doc && work.doc?.text === doc.saved) && !mine.some((entry) => entry.key === key && entry.work.at === work.at || entry.work.id === work.id && alike(entry.work, work));
  });
  update({ others: unlessSame(state.others, others) });
}

/** @param {string} id */
function sheetName(id) {
  const { game = "", map = "" } = whereIs(id) ?? {};
  return map === "file" ? state.session.map_file : `the map “${map.replace("example:", "")}” of ${game.replace("bundled:", "")}`;
}

/** @returns {Work[]} */
function unsaved() {
  const { docs, strokes, settled, session: { identities } } = state, at = Date.now();
  return [
    ...Object.entries(docs).filter(([file, doc]) => identities[file] && (doc.text !== doc.saved || doc.version === "missing"))
      .map(([name, doc]) => ({ id: identities[name], name, at, doc: { ...doc, newer: undefined }, settled: settled[identities[name]] === doc.text })),
    ...Object.entries(strokes).filter(([id, list]) => list.length && whereIs(id))
      .map(([id, list]) => ({ id, name: sheetName(id), at, strokes: list, settled: settled[id] === list })),
  ];
}

function keep() {
  const wanted = new Map(unsaved().map((work) => [work.id, work]));
  unkept = false;
  for (const id of new Set([...held.keys(), ...wanted.keys()])) {
    const work = wanted.get(id), old = held.get(id) ?? [], was = old[0]?.work;
    if (work && was && alike(work, was) && work.doc?.saved === was.doc?.saved && work.settled === Boolean(was.settled)) continue;
    const entry = work && store(work);
    if (work && !entry) {
      unkept = true;
      continue;
    }
    // Work on a file that has been closed stays as it is.
    if (was && isOpen(was)) old.forEach(remove);
    if (entry) held.set(id, [entry]);
    else held.delete(id);
  }
  attempt(() => sessionStorage.setItem("rulec:held", JSON.stringify([...held.values()].flat().map(({ key }) => key))));
  if (unkept) notice("storage", "This browser has no room for your unsaved work, so a reload would lose it. Save soon.", []);
  else dismiss("storage");
}

function putBack() {
  for (const { key, work } of [...held.values()].flat()) if (key.endsWith(thisTab) && !attempt(() => localStorage.getItem(key))) store(work);
  listOthers();
}

export function keepWork() {
  watch(["docs", "strokes", "settled", "session"], keep);
  watch(["session", "game", "settled"], listOthers);
  addEventListener("storage", putBack);
  addEventListener("pagehide", putBack);
  addEventListener("beforeunload", (event) => unkept && event.preventDefault());
}
