// Find and replace, in the file that is shown. Letter case is not minded.

import { byId } from "./dom.js";
import { area, markFound, replace, revealCaret } from "./editor.js";
import { watch } from "./state.js";

const bar = byId("finder"), sought = byId("find", HTMLInputElement), substitute = byId("replace", HTMLInputElement);

const pattern = () => (bar.hidden || !sought.value ? null : new RegExp(sought.value.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&"), "giu"));

function matches() {
  const wanted = pattern();
  return wanted ? [...area.value.matchAll(wanted)].map(({ 0: text, index }) => ({ start: index, end: index + text.length })) : [];
}

/** @param {{start: number, end: number}} match */
const isSelected = ({ start, end }) => start === area.selectionStart && end === area.selectionEnd;

function draw() {
  const all = matches(), chosen = all.findIndex(isSelected);
  byId("found").textContent = !sought.value ? "" : chosen < 0 ? `${all.length} found` : `${chosen + 1} of ${all.length}`;
  for (const id of ["replace-one", "replace-all"]) byId(id, HTMLButtonElement).disabled = area.readOnly;
  markFound(pattern());
}

/** Selects the match before the selection, at it or after it, going round at the ends. @param {-1 | 0 | 1} step */
function seek(step) {
  const all = matches(), from = step > 0 ? area.selectionEnd : area.selectionStart;
  const match = step < 0 ? (all.findLast(({ start }) => start < from) ?? all.at(-1)) : (all.find(({ start }) => start >= from) ?? all[0]);
  if (match) area.setSelectionRange(match.start, match.end);
  draw();
  revealCaret();
}

function replaceOne() {
  if (matches().some(isSelected)) replace(area.selectionStart, area.selectionEnd, substitute.value);
  seek(0);
}

function replaceAll() {
  const wanted = pattern(), caret = area.selectionStart;
  if (wanted) replace(0, area.value.length, area.value.replace(wanted, () => substitute.value), [caret, caret]);
}

function hide() {
  bar.hidden = true;
  draw();
  area.focus({ preventScroll: true });
}

export function showFinder() {
  const selected = area.value.slice(area.selectionStart, area.selectionEnd);
  if (selected && !selected.includes("\n")) sought.value = selected;
  bar.hidden = false;
  sought.focus();
  sought.select();
  draw();
}

export function startFinder() {
  sought.oninput = () => seek(0);
  const clicks = { "show-finder": showFinder, "find-previous": () => seek(-1), "find-next": () => seek(1), "replace-one": replaceOne, "replace-all": replaceAll, "hide-finder": hide };
  for (const [id, act] of Object.entries(clicks)) byId(id).onclick = act;
  bar.onkeydown = (event) => {
    if (event.key === "Escape") hide();
    else if (event.key === "Enter" && event.target === sought) seek(event.shiftKey ? -1 : 1);
    else if (event.key === "Enter" && event.target === substitute) replaceOne();
    else return;
    event.preventDefault();
  };
  watch(["docs", "shown"], () => bar.hidden || draw());
}
