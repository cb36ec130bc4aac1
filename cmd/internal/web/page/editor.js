// The editor is a text area with invisible letters, over a coloured copy of its lines. So typing,
// input methods and screen readers are all the browser's own.

import { byId, el, fill, span, worded } from "./dom.js";
import { editable, load, report, revise } from "./files.js";
import { classify } from "./highlight.js";
import { History, sharedEnds } from "./history.js";
import { state, update, watch } from "./state.js";

/** @import { Diagnostic, Place } from "./types.js" */

export const area = byId("text", HTMLTextAreaElement);
const copy = byId("lines"), scroller = byId("editor"), bubble = byId("bubble");

/** What each child of the copy shows: its line, and the marks on it. @type {string[]} */
let drawn = [];
let file = "";
/** @type {Map<string, {top: number, caret: number, history: History}>} */
const desks = new Map();
/** What is being looked for, to be marked wherever it occurs. @type {{pattern: RegExp, line: number, start: number} | null} */
let sought = null;

/** The findings that belong to the text as it is now. @returns {Diagnostic[]} */
function findings() {
  const { errors, good, lint, tests, troubles } = state;
  const fresh = good?.texts[file] === undefined || good.texts[file] === area.value;
  const later = [
    ...(troubles.reach?.diagnostics ?? []),
    ...(tests?.of === good ? tests.tests.flatMap((test) => test.failures) : []),
    ...(lint?.of === good ? lint.diagnostics : []),
  ];
  return (errors.length ? errors : fresh ? later : []).filter((d) => d.file === file && d.line > 0);
}

/** Columns count characters from 1, and the text area UTF-16 units from 0. @param {string} line @param {number} column */
const unitOf = (line, column) => [...line].slice(0, Math.max(column - 1, 0)).join("").length;

/** @param {string} line @param {number} i @returns {[start: number, end: number, className: string][]} */
function foundIn(line, i) {
  if (!sought) return [];
  const { pattern, ...chosen } = sought;
  return [...line.matchAll(pattern)].map(({ 0: text, index }) => [index, index + text.length, i === chosen.line && index === chosen.start ? " found chosen" : " found"]);
}

/** @param {RegExp | null} pattern Its match at the selection stands out. */
export function markFound(pattern) {
  sought = pattern && { pattern, line: caretLine() - 1, start: area.selectionStart - lineStart(area.selectionStart) };
  draw();
}

/** @param {string} line @param {number} number @param {Diagnostic[]} marks */
function drawLine(line, number, marks) {
  const classes = classify(line, state.session.keywords);
  for (const [start, end, className] of foundIn(line, number)) for (let i = start; i < Math.min(end, classes.length); i++) classes[i] += className;
  for (const d of marks) {
    const start = Math.max(Math.min(unitOf(line, d.column), line.length - 1), 0);
    const end = Math.max(d.end_line > d.line ? line.length : unitOf(line, d.end_column), start + 1);
    for (let i = start; i < Math.min(end, classes.length); i++) classes[i] += ` marked ${d.severity}`;
  }
  const row = el("div", { className: marks.some((d) => d.severity === "error") ? "has-error" : marks.length ? "has-warning" : "" });
  for (let start = 0, end = 1; start < line.length; start = end++) {
    while (end < line.length && classes[end] === classes[start]) end++;
    row.append(classes[start] ? span(classes[start], line.slice(start, end)) : line.slice(start, end));
  }
  return row;
}

/** Redraws only the lines that differ: one by one if as many are left, else all between the first and the last. */
function draw() {
  const lines = area.value.split("\n"), marks = Map.groupBy(findings(), (d) => Math.min(d.line, lines.length) - 1);
  const keys = lines.map((line, i) => line + foundIn(line, i) + (marks.get(i)?.map((d) => `\n${d.column} ${d.end_line - d.line} ${d.end_column} ${d.severity}`) ?? ""));
  const rows = [...copy.children], fresh = (/** @type {number} */ i) => drawLine(lines[i], i, marks.get(i) ?? []);
  if (keys.length === drawn.length) {
    keys.forEach((key, i) => key !== drawn[i] && rows[i].replaceWith(fresh(i)));
  } else {
    const [head, tail] = sharedEnds(drawn, keys), middle = document.createDocumentFragment();
    for (const row of rows.slice(head, rows.length - tail)) row.remove();
    for (let i = head; i < keys.length - tail; i++) middle.append(fresh(i));
    copy.insertBefore(middle, rows[rows.length - tail] ?? null);
  }
  drawn = keys;
  followCaret();
}

/** @param {number} at */
export const lineStart = (at) => (at > 0 ? area.value.lastIndexOf("\n", at - 1) + 1 : 0);

const caretLine = () => area.value.slice(0, area.selectionStart).split("\n").length;

/** @param {number} line */
const rowOf = (line) => /** @type {HTMLElement} */ (copy.children[Math.min(line, copy.children.length) - 1]);

/** @type {Diagnostic | undefined} */
let explained;

/** Marks the caret's line, and explains the finding on it or else the first error. */
function followCaret() {
  const line = caretLine(), all = findings();
  copy.querySelector(".current")?.classList.remove("current");
  rowOf(line)?.classList.add("current");
  const d = all.find((finding) => finding.line === line) ?? all.find((finding) => state.errors.includes(finding));
  bubble.hidden = !d;
  if (d) {
    // It keeps below the caret, since the lines after an unclosed brace are the ones being typed.
    const row = rowOf(line > d.line && line - d.line <= 8 ? line : d.line);
    bubble.style.top = `${row.offsetTop + row.offsetHeight}px`;
    bubble.dataset.about = row === rowOf(d.line) ? "" : `Line ${d.line}: `;
  }
  if (d && d !== explained) {
    bubble.className = d.severity;
    fill(bubble, [worded(d.message), fixButton(d)]);
  }
  explained = d;
}

/** @param {Diagnostic} d */
export function fixButton(d) {
  const onclick = async () => {
    await goTo(d, true);
    replace(area.selectionStart, area.selectionEnd, d.fix ?? "");
  };
  return Boolean(d.fix) && editable(d.file) && el("button", { className: "fix", onclick }, "Write ", el("code", {}, d.fix));
}

export function revealCaret() {
  // The area scrolls itself if a new line comes before the copy has grown.
  area.scrollTop = 0;
  if (rowOf(caretLine()).offsetHeight < scroller.clientHeight) rowOf(caretLine()).scrollIntoView({ block: "nearest" });
}

/** @param {{caret: number, composing: boolean}} [keystroke] */
function takeInput(keystroke) {
  desks.get(file)?.history.record(area.value, keystroke);
  revise(file, { text: area.value });
  draw();
  revealCaret();
}

/** Replaces a part of the text as one edit. @param {number} start @param {number} end @param {string} text @param {[number, number]} [selection] */
export function replace(start, end, text, selection) {
  if (area.readOnly) return;
  area.setRangeText(text, start, end, "end");
  if (selection) area.setSelectionRange(...selection);
  takeInput();
}

/** @param {boolean} back */
export function undo(back) {
  const history = desks.get(file)?.history, caret = area.readOnly ? undefined : history?.step(back);
  if (history && caret !== undefined) replace(0, area.value.length, history.text, [caret, caret]);
}

/** Scrolls by a screen, and returns how many lines that is from the caret's. @param {number} direction */
export function turnPage(direction) {
  const from = caretLine(), top = rowOf(from).offsetTop, height = scroller.clientHeight * 0.9;
  let to = from;
  while (copy.children[to - 1 + direction] && Math.abs(rowOf(to).offsetTop - top) < height) to += direction;
  scroller.scrollTop += rowOf(to).offsetTop - top;
  return to - from;
}

/** Shows a place, in whichever file. @param {Place} place @param {boolean} [select] */
export async function goTo(place, select = false) {
  if (!state.docs[place.file]) await load(place.file).catch(report);
  if (!state.docs[place.file]) return;
  update({ shown: place.file });
  showFile();
  const lines = area.value.split("\n"), line = Math.max(place.line, 1);
  const offset = (/** @type {number} */ n, /** @type {number} */ column) =>
    lines.slice(0, n - 1).reduce((sum, text) => sum + text.length + 1, 0) + unitOf(lines[n - 1] ?? "", column);
  const start = offset(line, place.column);
  area.setSelectionRange(start, select ? offset(place.end_line, place.end_column) : start);
  area.focus({ preventScroll: true });
  scroller.scrollTop = rowOf(line).offsetTop - scroller.clientHeight / 3;
  followCaret();
  rowOf(line).animate([{ background: "var(--flash)" }, {}], 1400);
}

export function goToNextFinding() {
  const all = findings().sort((a, b) => a.line - b.line);
  const next = all.find((d) => d.line > caretLine()) ?? all[0] ?? state.errors[0];
  if (next) goTo(next);
}

function showFile() {
  const doc = state.docs[state.shown];
  if (!doc) return;
  Object.assign(desks.get(file) ?? {}, { top: scroller.scrollTop, caret: area.selectionStart });
  const switched = file !== state.shown;
  file = state.shown;
  area.readOnly = !editable(file);
  const text = area.readOnly ? doc.saved : doc.text, desk = desks.get(file) ?? { top: 0, caret: 0, history: new History(text) }, { top, caret } = desk;
  desks.set(file, desk);
  // A revert, or a change from outside, can be undone like any other.
  if (!area.readOnly) desk.history.record(text);
  if (area.value !== text) {
    area.value = text;
    area.setSelectionRange(caret, caret);
  }
  draw();
  if (switched) scroller.scrollTop = top;
}

export function startEditor() {
  area.addEventListener("input", (event) => {
    const { inputType = "", isComposing: composing = false } = /** @type {Partial<InputEvent>} */ (event);
    takeInput(/^(insertText|insertCompositionText|deleteContent)/.test(inputType) ? { caret: area.selectionEnd, composing } : undefined);
  });
  document.addEventListener("selectionchange", () => document.activeElement === area && followCaret());
  new ResizeObserver(followCaret).observe(copy);
  watch(["shown", "game", "docs", "errors", "good", "lint", "tests", "troubles"], showFile);
}
