// Draws what lies on top of the land and follows the pointer: routes, figures, the mover and the cursor.

import { distance, sameCell } from "./geometry.js";
import { dimmed, drawCost, labelled, warningSign } from "./land.js";
import { lettering } from "./pen.js";
import { state } from "./state.js";

/** @import { Scene } from "./land.js" */
/** @import { Point, Route } from "./types.js" */

/** Pieces stay visible however small the cells. @param {Scene} scene */
const pieceSize = ({ pen }) => Math.max(pen.scale, 24);

/** A move over several cells is an arc. @param {Scene} scene @param {Route} route @param {string} color @param {number[]} dashes */
function drawRoute(scene, route, color, dashes) {
  const { pen, theme } = scene, width = Math.min(pieceSize(scene) / 12, 5), path = new Path2D();
  route.waypoints.map((w) => pen.geometry.centre(w)).forEach((point, i, points) => {
    const from = points[i - 1], bend = 0.14;
    if (!from) path.moveTo(...pen.camera.toScreen(point));
    else if (distance(from, point) < 1.5) path.lineTo(...pen.camera.toScreen(point));
    else {
      const peak = pen.camera.toScreen([(from[0] + point[0]) / 2 + (point[1] - from[1]) * bend, (from[1] + point[1]) / 2 - (point[0] - from[0]) * bend]);
      path.quadraticCurveTo(...peak, ...pen.camera.toScreen(point));
    }
  });
  pen.stroke(path, theme.paper, width + 3.5, 0.85);
  pen.stroke(path, color, width, 1, dashes);
}

/** Puts the costs back on top of a route, and numbers the ends of its turns. @param {Scene} scene @param {Route} route */
function drawStops(scene, { waypoints }) {
  const { pen, map, reach, theme } = scene, passed = new Set(waypoints.map((w) => map.number(w)));
  for (const mark of reach?.marks ?? []) if (pen.scale >= labelled && passed.has(map.number(mark))) drawCost(scene, mark);
  waypoints.forEach((w, i) => {
    const [x, y] = pen.geometry.centre(w), ends = i > 0 && w.turn !== waypoints[i + 1]?.turn;
    if (w.risky) warningSign(pen, [x + 0.29, y - 0.22], Math.max(0.12, 4 / pen.scale));
    if (ends && (waypoints.at(-1)?.turn ?? 0) > 1) pen.chip(String(w.turn), [x - 0.27, y + 0.24], 15, theme.ink, 30, 3);
  });
}

/** @param {Scene} scene @param {Point} middle @param {number} radius @param {string} color */
function token({ pen }, middle, radius, color) {
  pen.disc([middle[0], middle[1] + 1.5 / pen.scale], radius + 1, "#000000", 0.3);
  pen.disc(middle, radius, "#ffffff");
  pen.disc(middle, radius - Math.max(radius / 9, 1.5), color);
}

/** @param {Scene} scene */
function drawMover(scene) {
  const { pen, map } = scene, { middle, size } = map.ground.mover, radius = pieceSize(scene) * (0.46 * size - 0.12);
  const facing = state.panel?.controls.find((c) => c.group === "posture" && c.name === "facing");
  const angle = (Number(facing?.value ?? 0) * Math.PI) / 180;
  const polar = (/** @type {number} */ turn, /** @type {number} */ length) => /** @type {Point} */ ([Math.sin(angle + turn) * length, -Math.cos(angle + turn) * length]);
  const emblem = facing
    ? [polar(0, 0.66), polar(2.45, 0.62), polar(Math.PI, 0.22), polar(-2.45, 0.62)]
    : Array.from({ length: 10 }, (_, i) => polar((i * Math.PI) / 5, i % 2 ? 0.26 : 0.62));
  token(scene, middle, radius, "#23201c");
  pen.fill(pen.shape(new Path2D(), emblem, middle, radius / pen.scale), "#ffffff");
}

/** Shows the latest stroke until the server has laid it on the map. @param {Scene} scene */
function drawWetPaint({ pen, map, theme }) {
  const strokes = state.strokes[state.map], laid = state.ground?.strokes ?? [], last = strokes?.at(-1);
  if (!last || laid.includes(last) || last.paint === "edge" || state.troubles.ground) return;
  const path = new Path2D(), terrain = last.paint === "terrain" && map.ground.kinds.terrain.find((kind) => kind.name === last.name);
  for (const cell of last.cells.slice(laid[strokes.length - 1]?.cells.length)) pen.cell(path, cell);
  pen.fill(path, terrain ? dimmed(terrain.color, theme) : theme.ink, terrain ? 0.9 : 0.15);
}

/** @param {Scene} scene */
export function drawPieces(scene) {
  const { pen, map, theme } = scene, { figures, kinds, places, mover } = map.ground, { routes, cursor, pinned, tool } = state;
  drawWetPaint(scene);
  if (routes && !state.troubles.route) {
    if (routes.before && routes.before.plan !== routes.now.plan) drawRoute(scene, routes.before, "#d98200", [1.6, 1.8]);
    drawRoute(scene, routes.now, theme.ink, routes.now.in_reach ? [] : [0.1, 1.9]);
    drawStops(scene, routes.now);
  }
  for (const [name, cell] of Object.entries(places).slice(0, 100)) {
    const [x, y] = pen.geometry.centre(cell);
    if (pen.scale >= labelled && !sameCell(cell, mover.at)) pen.chip(name.slice(0, 24), [x, y + 0.36], 14, theme.paper, 160, 4);
  }
  for (const { middle, size, kind } of figures) {
    const { name, color } = kinds.figure[kind], radius = Math.max(pen.scale * (0.46 * size - 0.12), 4);
    token(scene, middle, radius, color);
    if (radius > 7) pen.text([...name.toUpperCase()][0], middle, radius, lettering(color));
  }
  drawMover(scene);
  for (const cell of [pinned, cursor]) {
    if (!cell) continue;
    const side = cell === cursor && tool === "edge";
    const path = side ? pen.line(new Path2D(), pen.geometry.side(cell, state.side % pen.geometry.corners.length)) : pen.cell(new Path2D(), cell, 0.94);
    pen.stroke(path, theme.paper, side ? 9 : 4.5);
    pen.stroke(path, side ? "#8a63e8" : theme.ink, side ? 5 : 2);
  }
}
