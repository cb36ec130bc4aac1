// The map's two canvases.

import { send } from "./api.js";
import { Camera } from "./camera.js";
import { byId } from "./dom.js";
import { inFrame, paintShapes, rasterize } from "./layers.js";
import { drawCursors, drawPendingStroke } from "./pointer.js";
import { state, update, watch } from "./state.js";
import { survey } from "./survey.js";

/** @import { Stroke } from "./types.js" */

export const camera = new Camera();

/** The land lies under the routes. All else is painted again whenever the pointer moves. */
const landCanvas = byId("land", HTMLCanvasElement), topCanvas = byId("map", HTMLCanvasElement);
/** The map's own image, and the file and version that it is from. @type {ImageBitmap | undefined} */
let backdrop;
let backdropOf = "";
/** @type {(Awaited<ReturnType<typeof rasterize>> & {strokes: Stroke[]}) | null} */
let picture = null;
let animation = 0, landIsOld = true, fittedTo = "";

/** @param {HTMLCanvasElement} canvas */
function cleared(canvas) {
  [canvas.width, canvas.height] = [camera.width * devicePixelRatio, camera.height * devicePixelRatio];
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.scale(devicePixelRatio, devicePixelRatio);
  return context;
}

function paint() {
  const map = survey(), land = landIsOld && cleared(landCanvas), top = cleared(topCanvas), route = !state.troubles.route && state.routeDrawing;
  [animation, landIsOld] = [0, false];
  // This is how a program that drives the page finds a cell.
  topCanvas.dataset.camera = JSON.stringify([camera.x, camera.y, camera.scale]);
  if (!map || !picture) return;
  const { frame, paintUnder, paintOver, strokes } = picture;
  if (land) inFrame(land, camera, frame, () => paintUnder(land));
  if (route) inFrame(top, camera, route.frame, () => paintShapes(top, route.under));
  drawPendingStroke(top, camera, map, strokes);
  inFrame(top, camera, frame, () => paintOver(top));
  if (route) inFrame(top, camera, route.frame, () => paintShapes(top, route.over));
  drawCursors(top, camera, map);
}

/** @param {boolean} [landToo] */
export function redraw(landToo = true) {
  landIsOld ||= landToo;
  animation ||= requestAnimationFrame(paint);
  if (!state.frame || state.frame.dark !== state.dark || !camera.within(state.frame)) update({ frame: { ...camera.frame(), dark: state.dark } });
}

async function followDrawing() {
  const { drawing } = state;
  const painted = drawing && { ...(await rasterize(drawing, backdrop)), strokes: drawing.strokes };
  if (drawing !== state.drawing) return;
  picture = painted;
  redraw();
}

/** @param {number} [least] The smallest cells, in pixels, at which all of the map is worth showing. */
export function fit(least = 0) {
  const map = survey();
  if (map) camera.fit(map.geometry.extent(map.ground.width, map.ground.height), map.ground.mover.middle, least);
  redraw();
}

/** @param {number} factor @param {import("./types.js").Point} [still] */
export function zoom(factor, still) {
  camera.zoom(factor, still);
  redraw();
}

async function followGround() {
  const { ground, mapVersion } = state, shape = ground ? [ground.map, ground.width, ground.height, ground.layout].join() : "";
  if (shape !== fittedTo) {
    picture = null;
    fit(12);
  }
  fittedTo = shape;
  const source = `${state.session.map_file} ${mapVersion}`;
  if (!ground?.image || backdropOf === (backdropOf = source)) return;
  const image = await send("backdrop").then((answer) => answer.blob()).then(createImageBitmap).catch(() => undefined);
  if (backdropOf !== source) return;
  backdrop = image;
  followDrawing();
}

export function startView() {
  new ResizeObserver(([{ contentRect }]) => {
    [camera.width, camera.height] = [contentRect.width, contentRect.height];
    if (camera.moved) redraw();
    else fit(12);
  }).observe(byId("stage"));
  byId("zoom-in").onclick = () => zoom(1.3);
  byId("zoom-out").onclick = () => zoom(1 / 1.3);
  byId("zoom-fit").onclick = () => fit();
  watch(["ground"], followGround);
  watch(["drawing"], followDrawing);
  watch(["dark"], redraw);
  watch(["routeDrawing", "cursor", "side", "pinned", "anchor", "tool", "strokes", "troubles"], () => redraw(false));
}
