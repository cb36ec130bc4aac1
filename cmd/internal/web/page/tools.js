// The tools and their brushes, and the list of strokes that they add to.

import { byId, el, fill, span, swatch } from "./dom.js";
import { sameCell } from "./geometry.js";
import { painting as strokes, sheet, state, update, watch } from "./state.js";
import { survey } from "./survey.js";

/** @import { Cell, Door, Stroke } from "./types.js" */
/** @typedef {{label: string, paint: string, name: string, level: number, color?: string, detail?: string}} Brush */

export const tools = ["mover", "route", "terrain", "height", "edge", "figure", "link"];

/** @type {Record<string, string>} */
const hints = {
  mover: "Click to place the mover, or to open or close a door. Drag to pan, and scroll to zoom.",
  route: "Click a cell to keep its route on show while you edit.",
  figure: "These rules have no other figures. Declare some, as in: figure enemy",
  link: "These rules have no links. Declare some, as in: link stairs",
};

/** @returns {Brush[]} */
function brushes() {
  const kinds = state.ground?.kinds;
  const of = (/** @type {"terrain" | "feature" | "edge" | "link" | "figure"} */ paint, /** @type {string} */ eraser) => [
    ...(kinds?.[paint] ?? []).filter(({ hidden }) => !hidden).flatMap(({ name, color, detail, levels }) =>
      (levels ?? [1]).map((level) => ({ label: levels ? `${name} ${level}` : name, paint, name, level, color, detail }))),
    ...(eraser && kinds?.[paint].length ? [{ label: eraser, paint, name: "", level: 0 }] : []),
  ];
  switch (state.tool) {
    case "terrain": return [...of("terrain", ""), ...of("feature", "no features")];
    case "edge": return of("edge", "remove");
    case "figure": return of("figure", "remove");
    case "link": {
      const links = [
        ...(state.ground?.areas ? [{ label: "neighbours", paint: "neighbours", name: "", level: 1 }] : []),
        ...of("link", "").flatMap((b) => [b, { ...b, label: `${b.label}, one way`, paint: "one-way" }]),
      ];
      return links.length ? [...links, { label: "remove", paint: "unlink", name: "", level: 0 }] : [];
    }
    case "height": return [
      { label: "raise", paint: "raise", name: "", level: 1 }, { label: "lower", paint: "raise", name: "", level: -1 },
      ...[0, 1, 2, 3, 4, 5].map((level) => ({ label: `level ${level}`, paint: "elevation", name: "", level })),
    ];
    default: return [];
  }
}

/** @param {Brush} b */
const keyOf = (b) => `${b.paint} ${b.label}`;

/** The first terrain is what a map is already covered in, so the second is the likelier wish. @returns {Brush | undefined} */
export function brush() {
  const all = brushes();
  return all.find((b) => keyOf(b) === state.brushes[state.tool]) ?? all[state.tool === "terrain" ? 1 : 0] ?? all[0];
}

/** @param {Brush} b */
const choose = (b) => update({ brushes: { ...state.brushes, [state.tool]: keyOf(b) } });

/** @param {number} step */
export function nextBrush(step) {
  const all = brushes(), current = brush();
  if (current) choose(all[(all.map(keyOf).indexOf(keyOf(current)) + step + all.length) % all.length]);
}

/** @param {Stroke[]} list @param {Stroke[]} undone */
const setStrokes = (list, undone) => update({ strokes: { ...state.strokes, [sheet()]: list }, undone });

export function undo() {
  if (strokes().length) setStrokes(strokes().slice(0, -1), [...state.undone, ...strokes().slice(-1)]);
}

export function redo() {
  if (state.undone.length) setStrokes([...strokes(), ...state.undone.slice(-1)], state.undone.slice(0, -1));
}

/** The strokes of things that the rules lack, as after a terrain is renamed. */
export const strays = () => strokes().filter(({ paint, name }) => name && state.verdict?.paints[paint]?.includes(name) === false);

/** Leaves the other strokes, and lets Redo bring these back. */
export function eraseStrays() {
  const gone = strays();
  setStrokes(strokes().filter((stroke) => !gone.includes(stroke)), [...state.undone, ...gone.reverse()]);
}

/** Whether the brush takes two clicks, one for each end. */
export const joins = () => state.tool === "link" || (state.tool === "edge" && Boolean(state.ground?.areas));

/** Takes a cell for one end, and paints once it has both. @param {Brush} b @param {Cell} cell */
function join({ paint, name, level }, cell) {
  const { anchor } = state;
  update({ anchor: anchor ? null : cell });
  if (anchor && !sameCell(anchor, cell)) setStrokes([...strokes(), { paint, name, level, cells: [anchor, cell] }], []);
}

/** On a map whose file has a start, that is what moves, and so it is saved. @param {Cell} cell */
function placeMover(cell) {
  const starts = state.map === "file" && !state.player && Object.keys(state.ground?.place_cells ?? {}).some((name) => name.toLowerCase() === "start");
  if (starts) setStrokes([...strokes().slice(0, strokes().at(-1)?.paint === "start" ? -1 : undefined), { paint: "start", name: "", level: 0, cells: [cell] }], []);
  update({ from: starts ? null : cell });
}

/** @param {Door} door */
export function swing({ line, open }) {
  setStrokes([...strokes(), { paint: "door", name: "", level: open ? 0 : 1, cells: [], line }], []);
}

/** The stroke that a drag adds to, until the brush is lifted. @type {Stroke | undefined} */
let wet;

export function lift() {
  wet = undefined;
}

/** Uses the tool on a cell, or on a side of it. @param {Cell} cell @param {number} side @param {boolean} [dragging] */
export function use(cell, side, dragging = false) {
  const b = brush(), map = survey();
  if (state.tool === "mover") placeMover(cell);
  if (state.tool === "route") pin(cell);
  if (b && joins() && !dragging) join(b, cell);
  if (!b || !map || joins() || (dragging && b.paint === "figure" && b.name)) return;
  let cells = [cell];
  if (b.paint === "edge") cells = [cell, map.geometry.across(cell, side % map.geometry.corners.length)];
  if (b.paint === "figure" && !b.name) cells = [map.figuresOn(cell).at(-1)?.at ?? cell];
  const old = dragging && wet && wet === strokes().at(-1) ? wet.cells : [];
  if (old.some((_, i) => i % cells.length === 0 && cells.every((c, j) => sameCell(c, old[i + j])))) return;
  wet = { paint: b.paint, name: b.name, level: b.level, cells: [...old, ...cells] };
  setStrokes([...(old.length ? strokes().slice(0, -1) : strokes()), wet], []);
}

/** @param {Cell} cell */
export function pin(cell) {
  update({ pinned: sameCell(cell, state.pinned) ? null : cell, target: cell });
}

let drawnFrom = "";

function draw() {
  for (const tool of tools) byId(`tool-${tool}`).ariaPressed = String(tool === state.tool);
  byId("undo", HTMLButtonElement).disabled = !strokes().length;
  byId("redo", HTMLButtonElement).disabled = !state.undone.length;
  const all = brushes(), current = brush(), shape = JSON.stringify([state.tool, all, current, joins(), state.anchor]);
  if (shape === drawnFrom) return;
  drawnFrom = shape;
  fill(byId("brushes"), !current ? [span("remark", hints[state.tool])] : [...all.map((b) => el("button", {
    id: `brush-${keyOf(b).replaceAll(" ", "-")}`, className: "chip", title: b.detail ?? "", ariaPressed: String(keyOf(b) === keyOf(current)), onclick: () => choose(b),
  }, b.color && swatch(b.color), span("clipped", b.label))), joins() && span("remark", state.anchor ? "Now click the other end." : "Click one end.")]);
}

export function startTools() {
  for (const tool of tools) byId(`tool-${tool}`).onclick = () => update({ tool });
  byId("undo").onclick = undo;
  byId("redo").onclick = redo;
  watch(["tool", "brushes", "ground", "strokes", "undone", "map", "anchor"], draw);
  watch(["tool", "map", "game"], () => update({ anchor: null }));
  watch(["tool", "brushes"], lift);
}
