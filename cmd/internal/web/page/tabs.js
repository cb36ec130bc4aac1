// The editor's tabs, one for the game and one for each file that it extends or uses, and what is said above the text.

import { byId, el, fill, shortName, span } from "./dom.js";
import { area } from "./editor.js";
import { editable, edited, load, report, revise } from "./files.js";
import { sharedEnds } from "./history.js";
import { filesInView, overwrite, unsavedFiles } from "./saving.js";
import { state, update, watch } from "./state.js";

/** @param {string} file @param {number} i */
function tab(file, i) {
  const onclick = () => (state.docs[file] ? Promise.resolve() : load(file)).then(() => update({ shown: file }), report);
  const unsaved = editable(file) && unsavedFiles().includes(file);
  return el("button", { id: `file-${i}`, className: "tab", title: file, ariaPressed: String(file === state.shown), onclick },
    span("clipped", shortName(file)),
    unsaved && el("span", { className: "dot", role: "img", ariaLabel: "unsaved" }),
    file !== state.game && span("tag", `${state.parts.bases.includes(file) ? "base" : "used"}${editable(file) ? "" : ", read-only"}`));
}

/** Takes the saved text, or the newer one. Undo brings the edits back. */
function revert() {
  const file = state.shown, { saved, version, newer } = state.docs[file];
  area.focus({ preventScroll: true });
  revise(file, { text: newer?.text ?? saved, saved: newer?.text ?? saved, version: newer?.version ?? version, newer: undefined });
}

/** Shows the text that another program has saved, with the lines marked that the editor lacks. @param {string} mine @param {string} theirs */
function showTheirs(mine, theirs) {
  const own = mine.split("\n"), lines = theirs.split("\n"), [head] = sharedEnds(own, lines), known = new Set(own), box = byId("theirs");
  fill(box, lines.map((line) => el("div", { className: known.has(line) ? "" : "differs" }, line || " ")));
  box.scrollTop = /** @type {HTMLElement} */ (box.children[Math.min(head, lines.length - 1)]).offsetTop - box.clientHeight / 3;
}

/** @type {string | undefined} */
let theirsShown;

function draw() {
  const { shown, docs, gone } = state, doc = docs[shown];
  if (!doc) return;
  fill(byId("files"), filesInView().map(tab));
  byId("revert").hidden = !editable(shown) || !edited(shown);
  byId("conflict").hidden = !doc.newer;
  byId("conflict-text").textContent = `${shortName(shown)} has changed on disk, and you have edits here. The file now reads:`;
  if (theirsShown !== (theirsShown = doc.newer?.text) && doc.newer) showTheirs(doc.text, doc.newer.text);
  byId("gone").hidden = !gone.length;
  fill(byId("gone"), gone.map((file) => el("p", {}, `${shortName(file)} has been renamed or deleted outside.${docs[file] ? " Its text is still here, and Save writes it again." : ""}`)));
}

export function startTabs() {
  byId("revert").onclick = byId("take-theirs").onclick = revert;
  byId("keep-mine").onclick = () => overwrite(state.shown);
  watch(["game", "shown", "docs", "parts", "gone", "settled"], draw);
}
