// What the pointer and the keyboard do on the map.

import { byId } from "./dom.js";
import { between, distance, sameCell } from "./geometry.js";
import { state, update } from "./state.js";
import { survey } from "./survey.js";
import { brush, joins, lift, nextBrush, pin, redo, swing, tools, undo, use } from "./tools.js";
import { camera, fit, redraw, zoom } from "./view.js";

/** @import { Cell, Point } from "./types.js" */

const canvas = byId("map", HTMLCanvasElement);

/** Its corner is the last that an edge was drawn to, and it has moved once it is no click. @type {{last: Point, start: Point, paints: boolean, moved: boolean, corner?: Point} | null} */
let drag = null;
/** Where each finger is. Two of them zoom. @type {Map<number, Point>} */
const fingers = new Map();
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
  if (event.isPrimary) fingers.clear();
  fingers.set(event.pointerId, at);
  drag = fingers.size > 1 ? null : { last: at, start: at, paints, moved: false };
  lift();
  if (drag?.paints && found && state.tool !== "edge") use(found.cell, found.side);
}

/** @param {number} finger @param {Point} at */
function pinch(finger, at) {
  const from = fingers.get(finger), other = [...fingers].find(([id]) => id !== finger)?.[1];
  if (!from || !other) return;
  fingers.set(finger, at);
  camera.pan((at[0] - from[0]) / 2, (at[1] - from[1]) / 2);
  zoom(Math.max(distance(at, other), 1) / Math.max(distance(from, other), 1), between(at, other));
}

/** @param {Point} screen */
function paintAt(screen) {
  const found = hit(screen);
  if (found) use(found.cell, found.side, true);
}

/** Edges are drawn from corner to corner, so a line has neither holes nor stubs. @param {Point} screen */
function traceEdge(screen) {
  const geometry = survey()?.geometry;
  if (!drag || !geometry) return;
  const to = geometry.nearestCorner(camera.toMap(screen)), from = drag.corner ?? geometry.nearestCorner(camera.toMap(drag.start));
  drag.corner = to;
  // A line straight through the middle of a square goes round it.
  const way = distance(from, to) > 1.1 ? [from, /** @type {Point} */ ([to[0], from[1]]), to] : [from, to];
  for (let i = 1; i < way.length; i++) if (distance(way[i - 1], way[i]) > 0.1) paintAt(camera.toScreen(between(way[i - 1], way[i])));
}

/** @param {PointerEvent} event */
function move(event) {
  const at = pointOf(event);
  if (fingers.size > 1) return pinch(event.pointerId, at);
  if (drag) fingers.set(event.pointerId, at);
  if (drag && (drag.moved ||= distance(drag.start, at) > (event.pointerType === "touch" ? 10 : 4))) {
    const { last, paints } = drag, parts = Math.ceil((5 * distance(last, at)) / camera.scale);
    drag.last = at;
    if (!paints) {
      camera.pan(at[0] - last[0], at[1] - last[1]);
      return redraw();
    }
    // A quick drag skips cells, so the way between two events is painted too.
    for (let i = 1; i <= parts; i++) (state.tool === "edge" ? traceEdge : paintAt)(between(last, at, i / parts));
  }
  const found = hit(at);
  aim(found?.cell ?? null);
  if (found && state.tool === "edge") update({ side: found.side });
  canvas.classList.toggle("on-door", Boolean(doorAt(at)));
}

/** @param {Point} screen */
const doorAt = (screen) => (state.tool === "mover" ? survey()?.doorNear(camera.toMap(screen)) : undefined);

/** @param {PointerEvent} event */
function release(event) {
  const at = pointOf(event), found = hit(at), door = doorAt(at);
  if (drag && !drag.moved && (!drag.paints || state.tool === "edge") && found) {
    if (event.button === 2 || event.shiftKey) pin(found.cell);
    else if (event.button === 0 && door) swing(door);
    else if (event.button === 0) use(found.cell, found.side);
  }
  letGo(event);
}

/** @param {PointerEvent} event */
function letGo(event) {
  fingers.delete(event.pointerId);
  drag = null;
  lift();
}

function swingBeside() {
  const { cursor } = state, map = survey();
  const door = cursor && map?.geometry.corners.map((_, i) => map.doorNear(between(...map.geometry.side(cursor, (state.side + i) % map.geometry.corners.length)))).find(Boolean);
  if (door) swing(door);
}

/** @param {number} dx @param {number} dy @param {boolean} paints */
function step(dx, dy, paints) {
  const map = survey();
  if (!map) return;
  const from = [state.cursor, state.target].find((cell) => cell && map.tile(cell)) ?? map.ground.mover.at, to = { x: from.x + dx, y: from.y + dy };
  const cell = map.tile(to) ? to : from;
  aim((rested = cell));
  if (paints && brush()) use(cell, state.side, true);
  else lift();
  camera.reveal(map.geometry.centre(cell));
  redraw();
}

/** @param {KeyboardEvent} event @returns {(() => void) | undefined} */
function actionOf({ key, shiftKey, ctrlKey, metaKey, altKey }) {
  if (ctrlKey || metaKey) return { z: shiftKey ? redo : undo, y: redo }[key.toLowerCase()];
  if (altKey) return undefined;
  const { cursor, side } = state, apply = () => cursor && use(cursor, side), tool = tools[Number(key) - 1];
  if (tool && byId(`tool-${tool}`).checkVisibility()) return () => update({ tool });
  return {
    ArrowLeft: () => step(-1, 0, shiftKey), ArrowRight: () => step(1, 0, shiftKey),
    ArrowUp: () => step(0, -1, shiftKey), ArrowDown: () => step(0, 1, shiftKey),
    Enter: apply, " ": apply,
    d: swingBeside, p: () => cursor && pin(cursor), Escape: () => update({ pinned: null, tool: "mover" }),
    "]": () => nextBrush(1), "[": () => nextBrush(-1), r: () => update({ side: side + 1 }),
    "+": () => zoom(1.3), "=": () => zoom(1.3), "-": () => zoom(1 / 1.3), 0: () => fit(),
  }[key];
}

export function startGestures() {
  canvas.onpointerdown = press;
  canvas.onpointermove = move;
  canvas.onpointerup = release;
  canvas.onpointercancel = letGo;
  canvas.onpointerleave = () => aim(null);
  canvas.oncontextmenu = (event) => event.preventDefault();
  canvas.onfocus = () => !drag && canvas.matches(":focus-visible") && step(0, 0, false);
  canvas.onblur = () => update({ cursor: null });
  canvas.addEventListener("wheel", (event) => {
    event.preventDefault();
    zoom(Math.exp(-event.deltaY * (event.deltaMode ? 0.05 : event.ctrlKey ? 0.01 : 0.0018)), pointOf(event));
  }, { passive: false });
  canvas.onkeyup = ({ key }) => void (key === "Shift" && lift());
  canvas.onkeydown = (event) => {
    const action = actionOf(event);
    if (action) event.preventDefault();
    action?.();
  };
}
