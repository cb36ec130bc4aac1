// The editor's tabs, one for the game and one for each file that it extends or uses, and what is said above the text.

import { byId, el, fill, shortName, span } from "./dom.js";
import { replaceText } from "./editor.js";
import { editable, edited, load, overwrite, report, revise } from "./files.js";
import { state, update, watch } from "./state.js";

/** @param {string} file @param {number} i */
function tab(file, i) {
  const onclick = () => (state.docs[file] ? Promise.resolve() : load(file)).then(() => update({ shown: file }), report);
  const unsaved = editable(file) && edited(file);
  return el("button", { id: `file-${i}`, className: "tab", title: file, ariaPressed: String(file === state.shown), onclick },
    span("clipped", shortName(file)),
    unsaved && el("span", { className: "dot", role: "img", ariaLabel: "unsaved" }),
    file !== state.game && span("tag", `${state.verdict?.bases.includes(file) === false ? "used" : "base"}${editable(file) ? "" : ", read-only"}`));
}

/** Takes the saved text, or the newer one. Undo brings the edits back. */
function revert() {
  const file = state.shown, { saved, version, newer } = state.docs[file];
  replaceText(newer?.text ?? saved);
  revise(file, { text: newer?.text ?? saved, saved: newer?.text ?? saved, version: newer?.version ?? version, newer: undefined });
}

function draw() {
  const { game, shown, docs, verdict } = state;
  if (!docs[shown]) return;
  fill(byId("files"), [...new Set([game, ...(verdict?.files ?? []), shown])].map(tab));
  byId("revert").hidden = !editable(shown) || !edited(shown);
  byId("conflict").hidden = !docs[shown].newer;
  byId("conflict-text").textContent = `${shortName(shown)} has changed on disk, and you have edits here.`;
}

export function startTabs() {
  byId("revert").onclick = byId("take-theirs").onclick = revert;
  byId("keep-mine").onclick = () => overwrite(state.shown);
  watch(["game", "shown", "docs", "verdict"], draw);
}
