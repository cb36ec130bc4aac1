// Draws what changes only with an answer: the ground, the reach on it, and the edges.

import { Batch, channels, hex, lettering, mix } from "./pen.js";

/** @import { Pen } from "./pen.js" */
/** @import { Survey } from "./survey.js" */
/** @import { Cell, Mark, Point, Reach } from "./types.js" */
/** @typedef {{dark: boolean, paper: string, ink: string}} Theme */
/** @typedef {{pen: Pen, map: Survey, theme: Theme, reach: Reach | null, image: HTMLImageElement | null}} Scene */

/** Cells of fewer pixels have no words or motifs, and below outlined they are only dots of colour. */
export const labelled = 22;
const outlined = 9;

/** @type {Point[][]} */
const hatching = [[[-1, 0], [0, -1]], [[-1, 1], [1, -1]], [[0, 1], [1, 0]]];

/** Dims a colour that was chosen for paper. It loses light but not hue, so water still looks like water. @param {string} color @param {Theme} theme */
export function dimmed(color, theme) {
  const parts = channels(color), grey = (parts[0] + parts[1] + parts[2]) / 3;
  return theme.dark ? hex(parts.map((part, i) => [12, 12, 19][i] + grey * 0.235 + (part - grey) * 0.62)) : color;
}

/** Each tile's colour: browner, or in the dark lighter, the higher it lies. @param {Scene} scene */
function tints({ map, theme }) {
  const { tiles, kinds } = map.ground;
  const lowest = tiles.reduce((n, t) => Math.min(n, t.elevation), Infinity), highest = tiles.reduce((n, t) => Math.max(n, t.elevation), lowest + 4);
  return tiles.map((t) => mix(dimmed(kinds.terrain[t.terrain].color, theme), theme.dark ? "#d9bf94" : "#6e4f26", ((theme.dark ? 0.26 : 0.34) * (t.elevation - lowest)) / (highest - lowest)));
}

/** The cells that are on screen. @param {Scene} scene */
function visible({ pen: { camera, geometry }, map }) {
  const first = geometry.cellAt(camera.toMap([0, 0])), last = geometry.cellAt(camera.toMap([camera.width, camera.height]));
  /** @type {Cell[]} */
  const cells = [];
  for (let y = Math.max(first.y - 1, 0); y <= Math.min(last.y + 1, map.ground.height - 1); y++) {
    for (let x = Math.max(first.x - 1, 0); x <= Math.min(last.x + 1, map.ground.width - 1); x++) cells.push({ x, y });
  }
  return cells;
}

/** @param {Scene} scene @param {CanvasImageSource} image */
function cover({ pen, map }, image) {
  const [width, height] = pen.geometry.extent(map.ground.width, map.ground.height);
  pen.context.drawImage(image, pen.camera.x, pen.camera.y, width * pen.scale, height * pen.scale);
}

/** One pixel for each cell, so that a huge map takes no longer to draw from afar. @param {Scene} scene */
function drawCoarse(scene) {
  const { map, reach, pen, image } = scene, { width, height } = map.ground, colors = tints(scene), pixels = new ImageData(width, height);
  const packed = (/** @type {string} */ color, alpha = 255) => new Uint32Array(new Uint8Array([...channels(color), alpha]).buffer)[0];
  const words = new Uint32Array(pixels.data.buffer), ground = colors.map((color) => packed(color));
  if (!image) map.index.forEach((tile, i) => (words[i] = ground[tile]));
  const shaded = reach?.shades.map((shade) => colors.map((color) => packed(mix(color, shade.color, 0.6), image ? 150 : 255))) ?? [];
  for (const mark of reach?.marks ?? []) words[map.number(mark)] = shaded[mark.shade][map.index[map.number(mark)]];
  const layer = new OffscreenCanvas(width, height);
  layer.getContext("2d")?.putImageData(pixels, 0, 0);
  pen.context.imageSmoothingEnabled = pen.scale < 1;
  cover(scene, layer);
}

/** @param {Scene} scene @param {Cell[]} cells @param {(cell: Cell) => Mark | undefined} markAt */
function drawGround(scene, cells, markAt) {
  const { pen, map, theme, image } = scene, { geometry, scale } = pen, { kinds } = map.ground, colors = tints(scene);
  const fills = new Batch(), motifs = new Batch(), lines = new Path2D(), rim = new Path2D(), slopes = [new Path2D(), new Path2D()];
  /** @type {(() => void)[]} */
  const heights = [];
  for (const cell of cells) {
    const index = map.index[map.number(cell)], tile = map.ground.tiles[index], terrain = kinds.terrain[tile.terrain], color = colors[index];
    if (!image || tile.terrain > 0) pen.cell(fills.of(color), cell);
    geometry.corners.forEach((_, i) => {
      const next = map.tile(geometry.across(cell, i));
      if (!next) pen.line(rim, geometry.side(cell, i));
      else if (2 * i < geometry.corners.length) pen.line([lines, ...slopes][Math.min(Math.abs(next.elevation - tile.elevation), 2)], geometry.side(cell, i));
    });
    if (scale < labelled) continue;
    const [x, y] = geometry.centre(cell), faint = mix(color, lettering(color), 0.42);
    if (terrain.solid) for (const line of hatching) pen.shape(motifs.of(mix(color, lettering(color), 0.16)), line, [x, y], 0.28);
    const shown = [{ motif: terrain.motif, color: faint }, ...tile.features.map(({ kind }) => ({
      motif: kinds.feature[kind].motif, color: theme.dark ? mix(kinds.feature[kind].color, "#ffffff", 0.45) : kinds.feature[kind].color,
    }))].filter((thing) => thing.motif.length).slice(0, 3);
    const [size, drop] = markAt(cell) ? [0.085, 0.33] : [0.13, 0.05];
    shown.forEach((thing, i) => thing.motif.forEach((line) => pen.shape(motifs.of(thing.color), line, [x + (i - (shown.length - 1) / 2) * size * 2.5, y + drop], size)));
    const height = `${tile.elevation > 0 ? "▴" : "▾"}${Math.abs(tile.elevation)}`;
    if (tile.elevation && scale >= 29) heights.push(() => pen.text(height, geometry.hex ? [x, y - 0.33] : [x - 0.27, y - 0.32], Math.max(scale * 0.2, 8), mix(color, lettering(color), 0.7)));
  }
  for (const [color, path] of fills.paths) pen.fill(path, color);
  const contour = theme.dark ? "#d9bf94" : "#6e4f26";
  pen.stroke(lines, theme.ink, 1, 0.14);
  pen.stroke(slopes[0], contour, Math.max(scale / 44, 1), 0.55);
  pen.stroke(slopes[1], contour, Math.max(scale / 22, 1.4), 0.8);
  pen.stroke(rim, theme.ink, 1.2, 0.35);
  for (const [color, path] of motifs.paths) pen.stroke(path, color, Math.max(scale / 40, 1));
  heights.forEach((draw) => draw());
}

/** Draws each road from cell to cell, and on squares across a corner where it has no other way. @param {Scene} scene @param {Cell[]} cells */
function drawRoads({ pen, map, theme }, cells) {
  const { geometry } = pen;
  map.ground.kinds.feature.forEach(({ path: isRoad, color }, kind) => {
    const has = (/** @type {Cell} */ cell) => map.tile(cell)?.features.some((feature) => feature.kind === kind), path = new Path2D();
    for (const cell of isRoad ? cells.filter(has) : []) {
      const { x, y } = cell, centre = geometry.centre(cell);
      const corners = geometry.hex ? [] : [-1, 1].filter((dx) => !has({ x: x + dx, y }) && !has({ x, y: y + 1 })).map((dx) => ({ x: x + dx, y: y + 1 }));
      pen.line(path, [[centre[0] - 0.2, centre[1]], [centre[0] + 0.2, centre[1]]]);
      for (const next of [...geometry.corners.map((_, i) => geometry.across(cell, i)), ...corners].filter(has)) pen.line(path, [centre, geometry.centre(next)]);
    }
    pen.stroke(path, color, pen.scale / 6);
    pen.stroke(path, mix(color, "#ffffff", theme.dark ? 0.35 : 0.65), pen.scale / 10);
  });
}

/** A shade as it suits the theme. In the dark, deep colours are lifted, and cells that did not change stand back. @param {Reach} reach @param {number} i @param {Theme} theme */
export function shadeOf({ shades, comparing }, i, theme) {
  const { color } = shades[i];
  if (theme.dark && comparing && i === 0) return "#55525f";
  return theme.dark && lettering(color) === "#ffffff" ? hex(channels(color).map((part) => part + (comparing ? 22 : 95))) : color;
}

/** @param {Scene} scene @param {Cell[]} cells @param {(cell: Cell) => Mark | undefined} markAt */
function drawShades({ pen, reach, theme }, cells, markAt) {
  const fills = new Batch(), fronts = new Batch(), beyond = new Path2D();
  for (const cell of cells) {
    const mark = markAt(cell), color = mark && reach && shadeOf(reach, mark.shade, theme);
    if (!color) {
      pen.cell(beyond, cell);
      continue;
    }
    const front = fronts.of(reach.comparing && mark.shade === 0 ? mix(color, theme.ink, 0.35) : color);
    pen.cell(fills.of(color), cell);
    pen.geometry.corners.forEach((_, i) => {
      const other = markAt(pen.geometry.across(cell, i));
      if (!other || (reach.comparing ? other.shade < mark.shade : other.shade > mark.shade)) pen.line(front, pen.geometry.side(cell, i));
    });
  }
  if (reach) pen.fill(beyond, theme.paper, 0.3);
  for (const [color, path] of fills.paths) pen.fill(path, color, pen.scale < labelled ? 0.5 : reach?.comparing ? 0.2 : 0.07);
  for (const [color, path] of fronts.paths) pen.stroke(path, color, Math.max(pen.scale / 24, 1.2));
}

/** @param {Scene} scene */
function drawEdges({ pen, map, theme }) {
  const { edges, kinds } = map.ground, width = Math.max(pen.scale / 10, 1.2);
  for (const [, group] of Map.groupBy(edges, (edge) => 2 * edge.kind + Number(edge.open))) {
    const kind = kinds.edge[group[0].kind], path = new Path2D(), color = kind.solid ? theme.ink : kind.color;
    for (const edge of group) pen.line(path, edge.line);
    pen.stroke(path, theme.paper, width + 2, 0.6);
    pen.stroke(path, color, width, 1, group[0].open ? [0.1, 1.8] : []);
    if (kind.path) pen.stroke(path, mix(color, "#ffffff", 0.7), width * 0.5);
  }
}

/** @param {Pen} pen @param {Point} at @param {number} size In cells. */
export function warningSign(pen, at, size) {
  const sign = pen.shape(new Path2D(), [[0, -1], [1.05, 0.85], [-1.05, 0.85], [0, -1]], at, size);
  pen.fill(sign, "#ffd21f");
  pen.shape(pen.shape(sign, [[0, -0.25], [0, 0.15]], at, size), [[0, 0.5], [0, 0.52]], at, size);
  pen.stroke(sign, "#23201c", (size * pen.scale) / 6);
}

/** @param {Scene} scene @param {Mark} mark */
export function drawCost({ pen, reach, theme }, mark) {
  const [x, y] = pen.geometry.centre(mark), color = reach && shadeOf(reach, mark.shade, theme);
  if (color && mark.label && pen.scale >= labelled) pen.chip(mark.label, [x, y], Math.min(Math.max(pen.scale * 0.4, 14), 26), color);
  if (mark.risky) warningSign(pen, [x + 0.29, y - 0.22], Math.max(0.12, 3 / pen.scale));
}

/** @param {Scene} scene */
export function drawLand(scene) {
  const { pen, map, reach, image } = scene;
  if (image) cover(scene, image);
  if (pen.scale < outlined) {
    drawCoarse(scene);
    drawEdges(scene);
    return;
  }
  const marks = new Map(reach?.marks.map((mark) => [map.number(mark), mark])), cells = visible(scene);
  marks.delete(-1);
  const markAt = (/** @type {Cell} */ cell) => marks.get(map.number(cell));
  drawGround(scene, cells, markAt);
  drawRoads(scene, cells);
  drawShades(scene, cells, markAt);
  drawEdges(scene);
  for (const mark of cells.map(markAt)) if (mark) drawCost(scene, mark);
}
