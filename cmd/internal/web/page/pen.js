// Drawing on a canvas in the map's own units.

/** @import { Camera } from "./camera.js" */
/** @import { Geometry } from "./geometry.js" */
/** @import { Cell, Point } from "./types.js" */

/** @param {string} color #rrggbb */
export const channels = (color) => [1, 3, 5].map((i) => parseInt(color.slice(i, i + 2), 16));

/** @param {number[]} parts Red, green and blue. */
export const hex = (parts) => `#${parts.map((part) => Math.round(Math.min(Math.max(part, 0), 255)).toString(16).padStart(2, "0")).join("")}`;

/** Returns a colour with a share of another in it. @param {string} color @param {string} other @param {number} share */
export function mix(color, other, share) {
  const to = channels(other);
  return hex(channels(color).map((from, i) => from + (to[i] - from) * share));
}

/** Returns the colour of text that reads best on a colour. @param {string} color */
export function lettering(color) {
  const [r, g, b] = channels(color).map((v) => (v / 255) ** 2.2);
  return 0.2126 * r + 0.7152 * g + 0.0722 * b < 0.21 ? "#ffffff" : "#1d1a17";
}

/** Collects paths by colour, so that each colour is painted once. */
export class Batch {
  /** @type {Map<string, Path2D>} */
  paths = new Map();

  /** @param {string} color */
  of(color) {
    const path = this.paths.get(color) ?? new Path2D();
    this.paths.set(color, path);
    return path;
  }
}

export class Pen {
  #size = 0;

  /** @param {CanvasRenderingContext2D} context @param {Camera} camera @param {Geometry} geometry */
  constructor(context, camera, geometry) {
    this.context = context;
    this.camera = camera;
    this.geometry = geometry;
    this.scale = camera.scale;
    context.lineCap = context.lineJoin = "round";
    context.textAlign = "center";
    context.textBaseline = "middle";
  }

  /** Adds a line through points to a path. @param {Path2D} path @param {Point[]} points */
  line(path, points) {
    const { x, y, scale } = this.camera;
    points.forEach((p, i) => path[i ? "lineTo" : "moveTo"](x + p[0] * scale, y + p[1] * scale));
    return path;
  }

  /** Adds a shape, given around 0,0, to a path. @param {Path2D} path @param {Point[]} points @param {Point} middle @param {number} size */
  shape(path, points, [x, y], size) {
    return this.line(path, points.map((p) => [x + p[0] * size, y + p[1] * size]));
  }

  /** @param {Path2D} path @param {Cell} cell */
  cell(path, cell, size = 1) {
    const { corners } = this.geometry;
    return this.shape(path, [...corners, corners[0]], this.geometry.centre(cell), size);
  }

  /** @param {Path2D} path @param {string} color */
  fill(path, color, alpha = 1) {
    Object.assign(this.context, { fillStyle: color, globalAlpha: alpha }).fill(path);
    this.context.globalAlpha = 1;
  }

  /** @param {Path2D} path @param {string} color @param {number} width In pixels. @param {number[]} dashes In widths. */
  stroke(path, color, width, alpha = 1, dashes = []) {
    this.context.setLineDash(dashes.map((length) => length * width));
    Object.assign(this.context, { strokeStyle: color, lineWidth: width, globalAlpha: alpha }).stroke(path);
    this.context.globalAlpha = 1;
  }

  /** @param {Point} middle @param {number} radius In pixels. @param {string} color */
  disc(middle, radius, color, alpha = 1) {
    const path = new Path2D();
    path.arc(...this.camera.toScreen(middle), Math.max(radius, 0), 0, 2 * Math.PI);
    this.fill(path, color, alpha);
  }

  /** @param {number} size */
  #font(size) {
    if (size !== this.#size) this.context.font = `600 ${Math.round(size)}px system-ui, "Liberation Sans", sans-serif`;
    this.#size = size;
  }

  /** @param {string} text @param {Point} at @param {number} size In pixels. @param {string} color @param {number} [widest] */
  text(text, at, size, color, widest) {
    const [x, y] = this.camera.toScreen(at);
    this.#font(size);
    Object.assign(this.context, { fillStyle: color }).fillText(text, x, y + size * 0.06, widest);
  }

  /** Writes text on a rounded patch. @param {string} text @param {Point} at @param {number} height In pixels. @param {string} color */
  chip(text, at, height, color, widest = this.scale * 0.86, radius = height / 2) {
    this.#font(height * 0.68);
    const width = Math.min(Math.max(this.context.measureText(text).width + height * 0.5, height), Math.max(widest, height));
    const [x, y] = this.camera.toScreen(at), path = new Path2D();
    path.roundRect(x - width / 2, y - height / 2, width, height, radius);
    this.fill(path, color);
    this.text(text, at, height * 0.68, lettering(color), width - 3);
  }
}
