// What the pointer and the keyboard do on the map.

import { byId } from "./dom.js";
import { distance, sameCell } from "./geometry.js";
import { state, update } from "./state.js";
import { survey } from "./survey.js";
import { brush, joins, nextBrush, pin, redo, tools, undo, use } from "./tools.js";
import { camera, fit, redraw, zoom } from "./view.js";

/** @import { Cell, Point } from "./types.js" */

const canvas = byId("map", HTMLCanvasElement);

/** @type {{last: Point, start: Point, paints: boolean, pans: boolean} | null} */
let drag = null;
/** The last cell that the pointer stayed on. Its route comes back when the pointer leaves, as it must to reach the receipt. @type {Cell | null} */
let rested = null;
let resting = 0;

/** @param {MouseEvent} event @returns {Point} */
function pointOf(event) {
  const { left, top } = canvas.getBoundingClientRect();
  return [event.clientX - left, event.clientY - top];
}

/** @param {Point} screen */
function hit(screen) {
  const map = survey(), point = camera.toMap(screen), cell = map?.geometry.cellAt(point);
  return map && cell && map.tile(cell) ? { cell, side: map.geometry.nearestSide(cell, point) } : null;
}

/** @param {Cell | null} cell */
function aim(cell) {
  if (sameCell(cell, state.cursor)) return;
  const last = rested && survey()?.tile(rested) ? rested : null, wanted = state.pinned ?? (brush() ? state.target : (cell ?? last));
  update({ cursor: cell, target: sameCell(wanted, state.target) ? state.target : wanted });
  clearTimeout(resting);
  if (cell) resting = setTimeout(() => (rested = cell), 250);
}

/** @param {PointerEvent} event */
function press(event) {
  const at = pointOf(event), found = hit(at), paints = event.button === 0 && !event.shiftKey && Boolean(brush()) && !joins();
  canvas.setPointerCapture(event.pointerId);
  drag = { last: at, start: at, paints, pans: false };
  if (paints && found) use(found.cell, found.side);
}

/** @param {PointerEvent} event */
function move(event) {
  const at = pointOf(event);
  if (drag?.paints) {
    // A quick drag skips cells, so the way between two events is painted too.
    const { last } = drag, parts = state.tool === "edge" ? 1 : Math.ceil((3 * distance(last, at)) / camera.scale);
    for (let i = 1; i <= parts; i++) {
      const found = hit([last[0] + ((at[0] - last[0]) * i) / parts, last[1] + ((at[1] - last[1]) * i) / parts]);
      if (found && (state.tool !== "edge" || nearSide(found, at))) use(found.cell, found.side, true);
    }
    drag.last = at;
  } else if (drag && (drag.pans ||= distance(drag.start, at) > 4)) {
    camera.pan(at[0] - drag.last[0], at[1] - drag.last[1]);
    drag.last = at;
    redraw();
    return;
  }
  const found = hit(at);
  aim(found?.cell ?? null);
  if (found && state.tool === "edge") update({ side: found.side });
}

/** A drag along a wall passes close to the ends of other sides, but not to their middles. @param {{cell: Cell, side: number}} found @param {Point} at */
function nearSide({ cell, side }, at) {
  const ends = survey()?.geometry.side(cell, side);
  return ends && distance([(ends[0][0] + ends[1][0]) / 2, (ends[0][1] + ends[1][1]) / 2], camera.toMap(at)) < 0.24;
}

/** @param {PointerEvent} event */
function release(event) {
  const found = hit(pointOf(event));
  if (drag && !drag.paints && !drag.pans && found) {
    if (event.button === 2 || event.shiftKey) pin(found.cell);
    else if (event.button === 0) use(found.cell, found.side);
  }
  drag = null;
}

/** @param {number} dx @param {number} dy @param {boolean} paints */
function step(dx, dy, paints) {
  const map = survey();
  if (!map) return;
  const from = [state.cursor, state.target].find((cell) => cell && map.tile(cell)) ?? map.ground.mover.at, to = { x: from.x + dx, y: from.y + dy };
  const cell = map.tile(to) ? to : from;
  aim((rested = cell));
  if (paints && brush()) use(cell, state.side, true);
  camera.reveal(map.geometry.centre(cell));
  redraw();
}

/** @param {KeyboardEvent} event @returns {(() => void) | undefined} */
function actionOf({ key, shiftKey, ctrlKey, metaKey, altKey }) {
  if (ctrlKey || metaKey) return { z: shiftKey ? redo : undo, y: redo }[key.toLowerCase()];
  if (altKey) return undefined;
  const { cursor, side } = state, apply = () => cursor && use(cursor, side), tool = tools[Number(key) - 1];
  if (tool) return () => update({ tool });
  return {
    ArrowLeft: () => step(-1, 0, shiftKey), ArrowRight: () => step(1, 0, shiftKey),
    ArrowUp: () => step(0, -1, shiftKey), ArrowDown: () => step(0, 1, shiftKey),
    Enter: apply, " ": apply,
    p: () => cursor && pin(cursor), Escape: () => update({ pinned: null, tool: "mover" }),
    "]": () => nextBrush(1), "[": () => nextBrush(-1), r: () => update({ side: side + 1 }),
    "+": () => zoom(1.3), "=": () => zoom(1.3), "-": () => zoom(1 / 1.3), 0: () => fit(),
  }[key];
}

export function startGestures() {
  canvas.onpointerdown = press;
  canvas.onpointermove = move;
  canvas.onpointerup = release;
  canvas.onpointercancel = () => (drag = null);
  canvas.onpointerleave = () => aim(null);
  canvas.oncontextmenu = (event) => event.preventDefault();
  canvas.onfocus = () => !drag && canvas.matches(":focus-visible") && step(0, 0, false);
  canvas.onblur = () => update({ cursor: null });
  canvas.addEventListener("wheel", (event) => {
    event.preventDefault();
    zoom(Math.exp(-event.deltaY * (event.deltaMode ? 0.05 : event.ctrlKey ? 0.01 : 0.0018)), pointOf(event));
  }, { passive: false });
  canvas.onkeydown = (event) => {
    const action = actionOf(event);
    if (action) event.preventDefault();
    action?.();
  };
}
