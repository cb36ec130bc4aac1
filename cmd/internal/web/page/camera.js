// Which part of the map is on screen.

/** @import { Frame, Point } from "./types.js" */

/** How many pixels around the screen are drawn too, so that a pan has something to show at once. */
const overscan = 320;

export class Camera {
  /** Pixels to a cell, and the screen position of the map's corner. */
  scale = 40;
  x = 0;
  y = 0;
  width = 0;
  height = 0;
  /** Whether the user has chosen the view. Until then it fits the map to the window. */
  moved = false;

  /** @param {Point} point @returns {Point} */
  toScreen([x, y]) {
    return [this.x + x * this.scale, this.y + y * this.scale];
  }

  /** @param {Point} point @returns {Point} */
  toMap([x, y]) {
    return [(x - this.x) / this.scale, (y - this.y) / this.scale];
  }

  /** The part of the map that is on screen, and so many pixels around it. */
  frame(margin = overscan) {
    const [left, top] = this.toMap([-margin, -margin]), [right, bottom] = this.toMap([this.width + margin, this.height + margin]);
    return { left, top, right, bottom, cell: this.scale };
  }

  /** Whether a frame still serves, with room to spare. @param {Frame} frame */
  within(frame) {
    const { left, top, right, bottom, cell } = this.frame(overscan / 2);
    return cell === frame.cell && left >= frame.left && top >= frame.top && right <= frame.right && bottom <= frame.bottom;
  }

  /** Shows all of a map or, if its cells would be smaller than least, the part around a point. @param {Point} size @param {Point} around @param {number} least */
  fit([width, height], around, least) {
    const margin = 22, whole = Math.min((this.width - 2 * margin) / width, (this.height - 2 * margin) / height, 76);
    this.scale = Math.max(whole < least ? 34 : whole, 0.1);
    const place = (/** @type {number} */ screen, /** @type {number} */ size, /** @type {number} */ middle) => {
      const spare = screen - size * this.scale;
      return spare >= 2 * margin - 1 ? spare / 2 : Math.min(Math.max(screen / 2 - middle * this.scale, spare - margin), margin);
    };
    [this.x, this.y] = [place(this.width, width, around[0]), place(this.height, height, around[1])];
    this.moved = false;
  }

  /** @param {number} dx @param {number} dy */
  pan(dx, dy) {
    this.x += dx;
    this.y += dy;
    this.moved ||= dx !== 0 || dy !== 0;
  }

  /** @param {number} factor @param {Point} [still] The point of the screen that stays where it is. */
  zoom(factor, still = [this.width / 2, this.height / 2]) {
    const [x, y] = this.toMap(still);
    this.scale = Math.min(Math.max(this.scale * factor, 0.3), 160);
    [this.x, this.y, this.moved] = [still[0] - x * this.scale, still[1] - y * this.scale, true];
  }

  /** Pans just far enough to show a cell's centre with room around it. @param {Point} point */
  reveal(point) {
    const [x, y] = this.toScreen(point), room = this.scale * 0.6;
    this.pan(Math.min(Math.max(x, room), this.width - room) - x, Math.min(Math.max(y, room), this.height - room) - y);
  }
}
