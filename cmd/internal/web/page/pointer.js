// Draws what follows the pointer and cannot wait for the server: the cursor, and paint that it has not yet laid on the map.

import { painting, state } from "./state.js";
import { joins } from "./tools.js";

/** @import { Camera } from "./camera.js" */
/** @import { Survey } from "./survey.js" */
/** @import { Cell, Point, Stroke } from "./types.js" */

/** @param {Camera} camera @param {Point[][]} lines */
const pathOf = (camera, lines) => new Path2D(lines.map((points) => `M${points.map((point) => camera.toScreen(point)).join(" ")}`).join(""));

/** @param {Survey} map @param {Cell} cell @returns {Point[]} */
function outline({ geometry }, cell, size = 1) {
  const [x, y] = geometry.centre(cell);
  return [...geometry.corners, geometry.corners[0]].map((corner) => [x + corner[0] * size, y + corner[1] * size]);
}

/** @param {string} name */
const themeColor = (name) => getComputedStyle(document.body).getPropertyValue(name);

/** Shows the latest stroke, as far as it is not among those drawn. @param {CanvasRenderingContext2D} context @param {Camera} camera @param {Survey} map @param {Stroke[]} drawn */
export function drawPendingStroke(context, camera, map, drawn) {
  const strokes = painting(), last = strokes.at(-1);
  if (!last || drawn.includes(last) || ["edge", "start"].includes(last.paint) || state.troubles.ground) return;
  const terrain = last.paint === "terrain" && map.ground.kinds.terrain.find((kind) => kind.name === last.name);
  const cells = last.cells.slice(drawn[strokes.length - 1]?.cells.length);
  context.fillStyle = terrain ? terrain[state.dark ? "dark" : "color"] : themeColor("--ink");
  context.globalAlpha = terrain ? 0.9 : 0.15;
  context.fill(pathOf(camera, cells.map((cell) => outline(map, cell))));
  context.globalAlpha = 1;
}

/** @param {CanvasRenderingContext2D} context @param {Camera} camera @param {Survey} map */
export function drawCursors(context, camera, map) {
  const { pinned, anchor, cursor, tool } = state, { geometry } = map;
  context.lineCap = context.lineJoin = "round";
  if (anchor && cursor) Object.assign(context, { strokeStyle: "#8a63e8", lineWidth: 3 }).stroke(pathOf(camera, [[geometry.centre(anchor), geometry.centre(cursor)]]));
  for (const cell of [pinned, anchor, cursor]) {
    if (!cell) continue;
    const side = cell === cursor && tool === "edge" && !joins();
    const path = pathOf(camera, [side ? geometry.side(cell, state.side % geometry.corners.length) : outline(map, cell, 0.94)]);
    Object.assign(context, { strokeStyle: themeColor("--table"), lineWidth: side ? 9 : 4.5 }).stroke(path);
    Object.assign(context, { strokeStyle: side ? "#8a63e8" : themeColor("--ink"), lineWidth: side ? 5 : 2 }).stroke(path);
  }
}
