// The keys that a text area lacks, and an editor has.

import { area, lineStart, replace, revealCaret, turnPage, undo } from "./editor.js";

const indent = "  ";

/** Whether Escape was the last key, after which Tab leaves the text. */
let leaving = false;

/** @param {number} at */
const lineEnd = (at) => (area.value.indexOf("\n", at) + 1 || area.value.length + 1) - 1;

const beforeCaret = () => area.value.slice(lineStart(area.selectionStart), area.selectionStart);

/** @param {string} line */
const marginOf = (line) => line.slice(0, line.length - line.trimStart().length);

/** Leaves out a line's quoted texts and its comment. @param {string} line */
const codeOf = (line) => line.replace(/"[^"]*"|#.*/g, "");

/** @param {string} text */
const type = (text) => replace(area.selectionStart, area.selectionEnd, text);

/** Rewrites the lines that the selection touches, and keeps it on them. @param {(lines: string[]) => string[]} change */
function rewriteLines(change) {
  const { selectionStart: from, selectionEnd: to } = area, start = lineStart(from), end = lineEnd(to > from && lineStart(to) === to ? to - 1 : to);
  const old = area.value.slice(start, end).split("\n"), lines = change(old), text = lines.join("\n");
  const first = from === start && to > from ? start : Math.max(from + lines[0].length - old[0].length, start);
  replace(start, end, text, [first, Math.max(to + text.length - (end - start), first)]);
}

/** @param {boolean} out */
function tab(out) {
  if (out) rewriteLines((lines) => lines.map((line) => line.replace(/^(\t| {1,2})/, "")));
  else if (area.selectionStart === area.selectionEnd) type(indent);
  else rewriteLines((lines) => lines.map((line) => line && indent + line));
}

function comment() {
  rewriteLines((lines) => {
    const written = lines.filter((line) => line.trim()), depth = written.reduce((least, line) => Math.min(least, marginOf(line).length), Infinity);
    if (written.every((line) => line.trimStart().startsWith("#"))) return lines.map((line) => line.replace(/# ?/, ""));
    return lines.map((line) => (line.trim() ? `${line.slice(0, depth)}# ${line.slice(depth)}` : line));
  });
}

/** Sets a closing brace under the start of the line that opened its block. */
function close() {
  const start = lineStart(area.selectionStart);
  let depth = 0;
  const opener = area.value.slice(0, start).split("\n").findLast((line) => (depth += codeOf(line).split("{").length - codeOf(line).split("}").length) > 0);
  replace(start, area.selectionEnd, `${marginOf(opener ?? "")}}`);
}

/** Adds to the last digit of the number at the caret. A minus is its sign unless it follows a value. @param {number} amount */
function nudge(amount) {
  const caret = area.selectionStart, start = lineStart(caret);
  for (const { 0: text, 1: decimals, index } of area.value.slice(start, caret + 30).matchAll(/(?:(?<![\p{L}\d_)\]])-)?(?<![\p{L}\d_])\d+(?:\.(\d+))?/gu)) {
    if (start + index > caret || caret > start + index + text.length) continue;
    const places = decimals?.length ?? 0, units = Math.round(Number(text) * 10 ** places) + amount;
    replace(start + index, start + index + text.length, (units / 10 ** places).toFixed(places));
    return;
  }
}

/** @param {number} direction @param {boolean} selecting */
function page(direction, selecting) {
  const backward = area.selectionDirection === "backward", ends = [area.selectionStart, area.selectionEnd], [anchor, caret] = backward ? ends.reverse() : ends;
  area.setSelectionRange(caret, caret);
  const lines = Math.abs(turnPage(direction));
  let start = lineStart(caret);
  for (let i = 0; i < lines; i++) start = direction > 0 ? lineEnd(start) + 1 : lineStart(start - 1);
  const to = lines ? Math.min(start + caret - lineStart(caret), lineEnd(start)) : direction > 0 ? area.value.length : 0, from = selecting ? anchor : to;
  area.setSelectionRange(Math.min(from, to), Math.max(from, to), to < from ? "backward" : "forward");
  if (!selecting) revealCaret();
}

/** @param {KeyboardEvent} event @returns {(() => void) | false | undefined} */
function actionOf({ key, shiftKey, ctrlKey, metaKey, altKey, isComposing }) {
  if (isComposing) return undefined;
  // Some keyboards need Alt, or Ctrl and Alt, for a brace.
  if (key === "}") return !beforeCaret().trim() && close;
  if ((ctrlKey || metaKey) && !altKey) return { z: () => undo(!shiftKey), y: () => undo(false), "/": comment }[key.toLowerCase()];
  if (altKey) return { ArrowUp: () => nudge(1), ArrowDown: () => nudge(-1) }[key];
  return {
    Enter: () => type(`\n${marginOf(beforeCaret())}${codeOf(beforeCaret()).trimEnd().endsWith("{") ? indent : ""}`),
    Tab: !leaving && !area.readOnly && (() => tab(shiftKey)),
    PageDown: () => page(1, shiftKey), PageUp: () => page(-1, shiftKey),
  }[key];
}

export function startHabits() {
  area.addEventListener("keydown", (event) => {
    const action = actionOf(event);
    if (event.key !== "Shift") leaving = event.key === "Escape";
    if (!action) return;
    event.preventDefault();
    action();
  });
  // Undo from a menu or a gesture.
  area.addEventListener("beforeinput", (event) => {
    if (!event.inputType.startsWith("history")) return;
    event.preventDefault();
    undo(event.inputType === "historyUndo");
  });
}
