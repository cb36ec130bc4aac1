// The server's account of the map, unpacked for looking cells up.

import { AreaGeometry, between, distance, Geometry, sameCell } from "./geometry.js";
import { state } from "./state.js";

/** @import { Cell, Ground, Point, Tile } from "./types.js" */

export class Survey {
  /** @param {Ground} ground */
  constructor(ground) {
    this.ground = ground;
    this.geometry = ground.areas ? new AreaGeometry(ground.areas.map(({ middle }) => middle)) : new Geometry(ground.layout);
    this.index = new Uint16Array(ground.width * ground.height);
    for (let i = 0, at = 0; i < ground.runs.length; at += ground.runs[i + 1], i += 2) {
      this.index.fill(ground.runs[i], at, at + ground.runs[i + 1]);
    }
  }

  /** A cell's number, row by row, or -1 off the map. @param {Cell} cell */
  number({ x, y }) {
    return x >= 0 && y >= 0 && x < this.ground.width && y < this.ground.height ? y * this.ground.width + x : -1;
  }

  /** @param {Cell} cell @returns {Tile | undefined} */
  tile(cell) {
    return this.ground.tiles[this.index[this.number(cell)]];
  }

  /** The figures that cover a cell. @param {Cell} cell */
  figuresOn(cell) {
    return this.ground.figures.filter(({ at, cells = [at] }) => cells.some((covered) => sameCell(covered, cell)));
  }

  /** @param {Point} point */
  doorNear(point) {
    return this.ground.doors.find(({ line: [from, to] }) => {
      const [dx, dy] = [to[0] - from[0], to[1] - from[1]];
      const along = Math.min(Math.max(((point[0] - from[0]) * dx + (point[1] - from[1]) * dy) / (dx * dx + dy * dy), 0.1), 0.9);
      return distance(point, between(from, to, along)) < 0.18;
    });
  }
}

/** @type {Survey | null} */
let latest = null;

export function survey() {
  if (latest?.ground !== state.ground) latest = state.ground && new Survey(state.ground);
  return latest;
}

/** An area's name, or else a cell's column and row. @param {Cell} cell */
export const nameOf = ({ x, y }) => state.ground?.areas?.[x]?.name ?? `${x},${y}`;

/** Says what is in a cell. @param {Cell} cell */
export function describe(cell) {
  const map = survey(), tile = map?.tile(cell);
  if (!map || !tile) return "";
  const { kinds, place_cells: places } = map.ground;
  return [
    kinds.terrain[tile.terrain].name,
    ...tile.features.filter(({ kind }) => !kinds.feature[kind].hidden).map(({ kind, level }) => kinds.feature[kind].name + (kinds.feature[kind].levels ? ` ${level}` : "")),
    tile.elevation !== 0 && `height ${tile.elevation}`,
    ...map.figuresOn(cell).map((figure) => kinds.figure[figure.kind].name),
    ...Object.keys(places).filter((name) => name !== nameOf(cell) && places[name].some((at) => sameCell(at, cell))).map((name) => `“${name}”`),
  ].filter(Boolean).join(" · ");
}
