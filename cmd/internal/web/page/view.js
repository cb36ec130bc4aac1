// The map's two canvases, its legend, and what is said when the picture is stale.

import { Camera } from "./camera.js";
import { byId, count, el, fill, span, swatch } from "./dom.js";
import { goToNextFinding } from "./editor.js";
import { drawLand, shadeOf } from "./land.js";
import { Pen } from "./pen.js";
import { drawPieces } from "./pieces.js";
import { state, watch } from "./state.js";
import { survey } from "./survey.js";
import { eraseStrays, strays } from "./tools.js";

export const camera = new Camera();

const layers = [
  { canvas: byId("land", HTMLCanvasElement), draw: drawLand, old: true },
  { canvas: byId("map", HTMLCanvasElement), draw: drawPieces, old: true },
];
const backdrop = new Image();
let frame = 0, fittedTo = "";

function theme() {
  const style = getComputedStyle(document.body);
  return { dark: state.dark, paper: style.getPropertyValue("--table").trim(), ink: style.getPropertyValue("--ink").trim() };
}

function paint() {
  frame = 0;
  const map = survey(), image = map?.ground.image && backdrop.complete && backdrop.naturalWidth ? backdrop : null;
  for (const layer of layers.filter(({ old }) => old)) {
    const { canvas, draw } = layer, context = canvas.getContext("2d");
    [canvas.width, canvas.height, layer.old] = [camera.width * devicePixelRatio, camera.height * devicePixelRatio, false];
    context?.scale(devicePixelRatio, devicePixelRatio);
    if (map && context) draw({ pen: new Pen(context, camera, map.geometry), map, theme: theme(), reach: state.reach, image });
  }
}

/** @param {boolean} [landToo] */
export function redraw(landToo = true) {
  layers[0].old ||= landToo;
  layers[1].old = true;
  frame ||= requestAnimationFrame(paint);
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
  if (shape !== fittedTo) fit(12);
  fittedTo = shape;
  const address = `api/backdrop?version=${mapVersion}`;
  if (ground?.image && backdrop.getAttribute("src") !== address) backdrop.src = address;
}

function drawLegend() {
  const { reach, ground } = state, look = theme();
  byId("reach-count").textContent = reach ? `${count(reach.cells, "cell")} in reach` : "";
  byId("mover-at").textContent = ground ? `at ${ground.mover.at.x},${ground.mover.at.y}` : "";
  fill(byId("shades"), [
    ...(reach?.shades.map(({ name, count: n }, i) =>
      n > 0 && el("li", {}, swatch(shadeOf(reach, i, look)), reach.comparing ? `${n} ${name}` : name)) ?? []),
    reach?.note && !reach.comparing && el("li", { title: reach.note }, "not compared: see Changes"),
    reach?.marks.some((mark) => mark.risky) && el("li", {}, span("risk"), "check or effect"),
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
  backdrop.onload = () => redraw();
  byId("zoom-in").onclick = () => zoom(1.3);
  byId("zoom-out").onclick = () => zoom(1 / 1.3);
  byId("zoom-fit").onclick = () => fit();
  watch(["ground"], followGround);
  watch(["ground", "reach", "dark"], redraw);
  watch(["ground", "reach", "dark"], drawLegend);
  watch(["routes", "cursor", "side", "pinned", "tool", "panel", "strokes", "troubles"], () => redraw(false));
  watch(["errors", "troubles", "online", "ground", "reach"], drawStale);
}
