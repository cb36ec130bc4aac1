// The Save button, and the list of all work that is not saved: in view, out of view, and from other tabs.

import { byId, count, el, fill, shortName, span } from "./dom.js";
import { downloadText } from "./exports.js";
import { load, openGame, report } from "./files.js";
import { discard, fileOf, isOpen, takeUp, whereIs } from "./keeping.js";
import { notice } from "./notices.js";
import { filesInView, filesToSave, mapToSave, save, unsavedFiles, unsavedSheets } from "./saving.js";
import { sheet, state, update, watch } from "./state.js";

/** @import { Entry } from "./keeping.js" */

const list = byId("work");

/** @param {string} text @param {...(false | undefined | [label: string, act: () => unknown])} actions */
function row(text, ...actions) {
  return el("li", {}, span("label", text), ...actions.map((action) => action && el("button", { onclick: () => (list.hidePopover(), action[1]()) }, action[0])));
}

/** @param {string} file */
const showFile = (file) => (filesInView().includes(file) && !file.startsWith("bundled:") ? update({ shown: file }) : openGame(file));

/** @param {string} id */
function showSheet(id) {
  const place = whereIs(id);
  if (place && id !== sheet()) openGame(place.game, { map: place.map, from: null, pinned: null });
}

/** @param {Entry} entry */
function use(entry) {
  const file = fileOf(entry.work.id);
  takeUp(entry);
  if (file) load(file).then(() => showFile(file), report);
  else showSheet(entry.work.id);
  update({ settled: { ...state.settled } });
}

/** @param {Entry} entry */
function otherRow(entry) {
  const { name, at, doc } = entry.work, when = new Date(at).toLocaleString([], { dateStyle: "medium", timeStyle: "short" }), open = isOpen(entry.work);
  const what = doc ? shortName(name) : `painting on ${shortName(name)}`;
  return row(open ? `Another version of ${what}, ${when}` : `${what}, which is not open, ${when}`,
    open && ["Use it", () => use(entry)], doc && ["Download", () => downloadText(shortName(name), doc.text)], ["Discard", () => discard(entry)]);
}

/** @param {string} id */
function sheetRow(id) {
  const { game = "", map = "" } = whereIs(id) ?? {};
  return row(`Painting on ${map === "file" ? shortName(state.session.map_file) : `${map.replace("example:", "the map for ")}, in ${shortName(game)}`}`, ["Show", () => showSheet(id)]);
}

const outOfView = () => unsavedFiles().length - filesToSave().length + unsavedSheets().length - Number(mapToSave());

function draw() {
  const rules = filesToSave().length > 0, map = mapToSave(), hidden = outOfView(), { others } = state;
  // It is never disabled, as that would take the keyboard's place away.
  Object.assign(byId("save"), {
    ariaDisabled: String(!rules && !map && !hidden),
    textContent: rules && map ? "Save both" : rules ? "Save rules" : map ? "Save map" : hidden ? "Not all saved" : "Saved",
  });
  Object.assign(byId("show-work"), {
    hidden: !hidden && !others.length,
    textContent: hidden ? `${hidden} unsaved elsewhere` : count(others.length, "other draft"),
  });
  const own = [...unsavedFiles().map((file) => row(shortName(file), ["Show", () => showFile(file)])), ...unsavedSheets().map(sheetRow)];
  fill(list, [
    own.length > 0 && el("h3", {}, "Not saved"), el("ul", {}, ...own),
    others.length > 0 && el("h3", {}, "Also kept in this browser"), el("ul", {}, ...others.map(otherRow)),
  ]);
}

/** With nothing to save in view, it shows what there is elsewhere. */
export function saveOrShow() {
  if (filesToSave().length || mapToSave()) save();
  else if (outOfView()) list.showPopover();
}

export function startWork() {
  const button = byId("save");
  button.onmousedown = (event) => event.preventDefault();
  button.onclick = saveOrShow;
  watch(["session", "game", "shown", "parts", "docs", "strokes", "settled", "map", "others"], draw);
  const rival = state.others.find(({ work }) => isOpen(work));
  if (rival) notice("rival", `This browser also keeps another unsaved version of ${shortName(rival.work.name)}.`, [["Show", () => list.showPopover()]]);
}
