// Where cells lie, as package grid has it: neighbours' centres are 1 apart, and the map starts at 0,0.

/** @import { Cell, Point } from "./types.js" */

const unit = 1 / (2 * Math.sqrt(3));

/** @param {Cell | null} a @param {Cell | null} b */
export const sameCell = (a, b) => a?.x === b?.x && a?.y === b?.y;

export class Geometry {
  /** @param {string} layout square, odd-q, even-q, odd-r or even-r */
  constructor(layout) {
    this.hex = layout !== "square";
    /** Hexes in rows are hexes in columns, with x and y swapped. */
    this.swapped = layout.endsWith("-r");
    this.lowered = layout.startsWith("odd") ? 1 : 0;
    /** @type {Point[]} */
    const outline = this.hex
      ? [[-unit, -0.5], [unit, -0.5], [2 * unit, 0], [unit, 0.5], [-unit, 0.5], [-2 * unit, 0]]
      : [[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]];
    /** The corners, from a cell's centre. Side i runs from corner i to the next. */
    this.corners = outline.map((p) => this.#turn(p));
  }

  /** @param {Point} p @returns {Point} */
  #turn([x, y]) {
    return this.swapped ? [y, x] : [x, y];
  }

  /** @param {number} column */
  #drop(column) {
    return (column & 1) === this.lowered ? 0.5 : 0;
  }

  /** @param {Cell} cell @returns {Point} */
  centre({ x, y }) {
    if (!this.hex) return [x + 0.5, y + 0.5];
    const [column, row] = this.#turn([x, y]);
    return this.#turn([(3 * column + 2) * unit, row + 0.5 + this.#drop(column)]);
  }

  /** @param {Point} point @returns {Cell} */
  cellAt(point) {
    if (!this.hex) return { x: Math.floor(point[0]), y: Math.floor(point[1]) };
    const [across, down] = this.#turn(point), left = Math.floor((across / unit - 2) / 3);
    const [a, b] = [left, left + 1].map((column) => {
      const [x, y] = this.#turn([column, Math.floor(down - this.#drop(column))]);
      return { x, y };
    });
    return distance(this.centre(a), point) <= distance(this.centre(b), point) ? a : b;
  }

  /** @param {Cell} cell @param {number} i @returns {[Point, Point]} */
  side(cell, i) {
    const [x, y] = this.centre(cell), from = this.corners[i], to = this.corners[(i + 1) % this.corners.length];
    return [[x + from[0], y + from[1]], [x + to[0], y + to[1]]];
  }

  /** The cell across a side. @param {Cell} cell @param {number} i */
  across(cell, i) {
    const [from, to] = this.side(cell, i), [x, y] = this.centre(cell);
    return this.cellAt([from[0] + to[0] - x, from[1] + to[1] - y]);
  }

  /** @param {Cell} cell @param {Point} point */
  nearestSide(cell, point) {
    const distances = this.corners.map((_, i) => distance(this.centre(this.across(cell, i)), point));
    return distances.indexOf(Math.min(...distances));
  }

  /** @param {Point} point @returns {Point} */
  nearestCorner(point) {
    const cell = this.cellAt(point);
    return this.corners.map((_, i) => this.side(cell, i)[0]).reduce((a, b) => (distance(a, point) <= distance(b, point) ? a : b));
  }

  /** The size of a drawn map. @param {number} width @param {number} height @returns {Point} */
  extent(width, height) {
    if (!this.hex) return [width, height];
    const [columns, rows] = this.#turn([width, height]);
    return this.#turn([(3 * columns + 1) * unit, rows + 0.5]);
  }
}

/** Areas lie where the server has put them. The nth is cell n,0. */
export class AreaGeometry extends Geometry {
  /** @param {Point[]} middles */
  constructor(middles) {
    super("square");
    this.middles = middles;
    this.corners = Array.from({ length: 24 }, (_, i) => /** @type {Point} */ ([0.68 * Math.cos((i * Math.PI) / 12), 0.68 * Math.sin((i * Math.PI) / 12)]));
  }

  /** @override @param {Cell} cell @returns {Point} */
  centre({ x }) {
    return this.middles[x] ?? [0, 0];
  }

  /** @override @param {Point} point */
  cellAt(point) {
    return { x: this.middles.findIndex((middle) => distance(middle, point) < 0.85), y: 0 };
  }

  /** @override */
  nearestSide() {
    return 0;
  }

  /** @override @returns {Point} */
  extent() {
    return this.middles.reduce((far, middle) => [Math.max(far[0], middle[0] + 1.1), Math.max(far[1], middle[1] + 1.1)], [0, 0]);
  }
}

/** @param {Point} a @param {Point} b */
export const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

/** The point at a share of the way from one to another. @param {Point} a @param {Point} b @returns {Point} */
export const between = (a, b, share = 0.5) => [a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share];
