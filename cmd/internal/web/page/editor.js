// The editor is a text area with invisible letters, over a coloured copy of its lines. So typing,
// undo, input methods and screen readers are all the browser's own.

import { byId, el, fill, span, worded } from "./dom.js";
import { editable, load, report, revise } from "./files.js";
import { classify } from "./highlight.js";
import { state, update, watch } from "./state.js";

/** @import { Diagnostic, Place } from "./types.js" */

const area = byId("text", HTMLTextAreaElement), copy = byId("lines"), scroller = byId("editor"), bubble = byId("bubble");

/** What each child of the copy shows: its line, and the marks on it. @type {string[]} */
let drawn = [];
let file = "";
/** @type {Map<string, {top: number, caret: number}>} */
const positions = new Map();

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

/** @param {string} line @param {Diagnostic[]} marks */
function drawLine(line, marks) {
  const classes = classify(line, state.session.keywords);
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
  const keys = lines.map((line, i) => line + (marks.get(i)?.map((d) => `\n${d.column} ${d.end_line - d.line} ${d.end_column} ${d.severity}`) ?? ""));
  const rows = [...copy.children], fresh = (/** @type {number} */ i) => drawLine(lines[i], marks.get(i) ?? []);
  if (keys.length === drawn.length) {
    keys.forEach((key, i) => key !== drawn[i] && rows[i].replaceWith(fresh(i)));
  } else {
    const shared = Math.min(keys.length, drawn.length), middle = document.createDocumentFragment();
    let head = 0, tail = 0;
    while (head < shared && keys[head] === drawn[head]) head++;
    while (head + tail < shared && keys.at(-1 - tail) === drawn.at(-1 - tail)) tail++;
    for (const row of rows.slice(head, rows.length - tail)) row.remove();
    for (let i = head; i < keys.length - tail; i++) middle.append(fresh(i));
    copy.insertBefore(middle, rows[rows.length - tail] ?? null);
  }
  drawn = keys;
  followCaret();
}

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
  if (d) bubble.style.top = `${rowOf(d.line).offsetTop + rowOf(d.line).offsetHeight}px`;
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
    type(d.fix ?? "");
  };
  return Boolean(d.fix) && editable(d.file) && el("button", { className: "fix", onclick }, "Write ", el("code", {}, d.fix));
}

/** Set while the page types, since a browser may report each line as an input of its own. */
let typing = false;

function takeInput() {
  if (typing) return;
  revise(file, { text: area.value });
  draw();
  // The area scrolls itself if a new line comes before the copy has grown.
  area.scrollTop = 0;
  if (rowOf(caretLine()).offsetHeight < scroller.clientHeight) rowOf(caretLine()).scrollIntoView({ block: "nearest" });
}

/** Replaces the selection. The old command is still the only way that leaves undo working. @param {string} text */
function type(text) {
  area.focus({ preventScroll: true });
  if (area.readOnly) return;
  typing = true;
  document.execCommand(text ? "insertText" : "delete", false, text);
  typing = false;
  takeInput();
}

/** Replaces all of the text in a way that can be undone. Typing is slow, so the same lines at either end stay. @param {string} text */
export function replaceText(text) {
  const { scrollTop } = scroller, caret = area.selectionStart;
  const [old, next] = [area.value, text].map((whole) => whole.split(/(?<=\n)/)), shared = Math.min(old.length, next.length);
  let head = 0, tail = 0;
  while (head < shared && old[head] === next[head]) head++;
  while (head + tail < shared && old.at(-1 - tail) === next.at(-1 - tail)) tail++;
  area.setSelectionRange(old.slice(0, head).join("").length, old.slice(0, old.length - tail).join("").length);
  if (area.value !== text) type(next.slice(head, next.length - tail).join(""));
  area.setSelectionRange(caret, caret);
  scroller.scrollTop = scrollTop;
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
  if (file) positions.set(file, { top: scroller.scrollTop, caret: area.selectionStart });
  const switched = file !== state.shown;
  file = state.shown;
  area.readOnly = !editable(file);
  const text = area.readOnly ? doc.saved : doc.text, { top, caret } = positions.get(file) ?? { top: 0, caret: 0 };
  if (area.value !== text) {
    area.value = text;
    area.setSelectionRange(caret, caret);
  }
  draw();
  if (switched) scroller.scrollTop = top;
}

/** Adds to the last digit of the number at the caret. @param {number} amount */
function nudge(amount) {
  const caret = area.selectionStart, start = area.value.slice(0, caret).lastIndexOf("\n") + 1;
  for (const { 0: text, 1: decimals, index } of area.value.slice(start, caret + 30).matchAll(/(?<![\p{L}\d_])\d+(?:\.(\d+))?/gu)) {
    if (start + index > caret || caret > start + index + text.length) continue;
    const places = decimals?.length ?? 0;
    area.setSelectionRange(start + index, start + index + text.length);
    type(Math.max(Number(text) + amount / 10 ** places, 0).toFixed(places));
    return;
  }
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  if (event.isComposing || event.ctrlKey || event.metaKey) return;
  if (event.key === "Enter") {
    const line = area.value.slice(0, area.selectionStart).split("\n").at(-1) ?? "";
    type(`\n${line.match(/^[ \t]*/)?.[0]}${line.trimEnd().endsWith("{") ? "  " : ""}`);
  } else if (event.altKey && (event.key === "ArrowUp" || event.key === "ArrowDown")) {
    nudge(event.key === "ArrowUp" ? 1 : -1);
  } else {
    return;
  }
  event.preventDefault();
}

export function startEditor() {
  area.addEventListener("input", takeInput);
  area.addEventListener("keydown", onKey);
  document.addEventListener("selectionchange", () => document.activeElement === area && followCaret());
  new ResizeObserver(followCaret).observe(copy);
  watch(["shown", "game", "docs", "errors", "good", "lint", "tests", "troubles"], showFile);
}
