// The map's two canvases, its legend, and what is said when the picture is stale.

import { Camera } from "./camera.js";
import { byId, count, el, fill, span, swatch } from "./dom.js";
import { goToNextFinding } from "./editor.js";
import { inFrame, paintShapes, rasterize } from "./layers.js";
import { drawCursors, drawPendingStroke } from "./pointer.js";
import { state, update, watch } from "./state.js";
import { nameOf, survey } from "./survey.js";
import { eraseStrays, strays } from "./tools.js";

/** @import { Stroke } from "./types.js" */

export const camera = new Camera();

/** The land lies under the routes. All else is painted again whenever the pointer moves. */
const landCanvas = byId("land", HTMLCanvasElement), topCanvas = byId("map", HTMLCanvasElement);
const backdrop = new Image();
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
  const painted = drawing && { ...(await rasterize(drawing, backdrop.complete && backdrop.naturalWidth ? backdrop : undefined)), strokes: drawing.strokes };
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

function followGround() {
  const { ground, mapVersion } = state, shape = ground ? [ground.map, ground.width, ground.height, ground.layout].join() : "";
  if (shape !== fittedTo) {
    picture = null;
    fit(12);
  }
  fittedTo = shape;
  const address = `api/backdrop?version=${mapVersion}`;
  if (ground?.image && backdrop.getAttribute("src") !== address) backdrop.src = address;
}

function drawLegend() {
  const { reach, ground } = state;
  byId("reach-count").textContent = reach ? `${count(reach.cells, ground?.areas ? "area" : "cell")} in reach` : "";
  byId("mover-at").textContent = ground ? `at ${nameOf(ground.mover.at)}` : "";
  fill(byId("shades"), [
    ...(reach?.shades.map(({ name, color, dark, count: n }) =>
      n > 0 && el("li", {}, swatch(state.dark ? dark : color), reach.comparing ? `${n} ${name}` : name)) ?? []),
    reach?.note && !reach.comparing && el("li", { title: reach.note }, "not compared: see Changes"),
    reach?.risky && el("li", {}, span("risk"), "check or effect"),
  ]);
}

function drawStale() {
  const { errors, troubles, ground, online } = state, trouble = troubles.check ?? troubles.ground ?? troubles.reach;
  const stale = !online || errors.length > 0 || Boolean(trouble);
  document.body.classList.toggle("stale", stale);
  byId("stale").hidden = !stale;
  let reason = trouble?.diagnostics[0]?.message ?? trouble?.message;
  const lacking = online && !errors.length && troubles.ground?.diagnostics.length ? [...new Set(strays().map(({ name }) => name))].join(", ") : "";
  if (lacking) reason = `You have painted what these rules do not have: ${lacking}. Put it in the rules, or erase it.`;
  if (errors.length) reason = `${count(errors.length, "mistake")} in the rules${state.reach ? "; this is the last good picture" : ""}.`;
  if (!online) reason = "rulec serve has stopped. Your unsaved work is kept in this browser: start it again, and open the new address.";
  fill(byId("stale"), [
    el("strong", {}, ground ? "Stale" : "No picture"), span("", reason),
    online && errors.length > 0 && el("button", { onclick: goToNextFinding }, "Show me"),
    lacking && el("button", { onclick: eraseStrays }, "Erase it"),
  ]);
}

export function startView() {
  new ResizeObserver(([{ contentRect }]) => {
    [camera.width, camera.height] = [contentRect.width, contentRect.height];
    if (camera.moved) redraw();
    else fit(12);
  }).observe(byId("stage"));
  backdrop.onload = followDrawing;
  byId("zoom-in").onclick = () => zoom(1.3);
  byId("zoom-out").onclick = () => zoom(1 / 1.3);
  byId("zoom-fit").onclick = () => fit();
  watch(["ground"], followGround);
  watch(["drawing"], followDrawing);
  watch(["dark"], redraw);
  watch(["ground", "reach", "dark"], drawLegend);
  watch(["routeDrawing", "cursor", "side", "pinned", "anchor", "tool", "strokes", "troubles"], () => redraw(false));
  watch(["errors", "troubles", "online", "ground", "reach"], drawStale);
}
