// Paints the server's drawings. They come from the code that draws the SVG and the PNG, so nothing here decides how a map looks.

import { fromBase64 } from "./bytes.js";

/** @import { Camera } from "./camera.js" */
/** @import { Frame, Layers, Shape } from "./types.js" */

/** @param {string} base64 */
const decodeImage = (base64) => createImageBitmap(new Blob([fromBase64(base64)]));

/**
 * @param {CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D} context
 * @param {Shape[]} shapes @param {(shape: Shape) => CanvasImageSource | undefined} [imageOf]
 */
export function paintShapes(context, shapes, imageOf) {
  context.lineCap = context.lineJoin = "round";
  let font = "";
  for (const shape of shapes) {
    const { kind, color = "", path, size = 1, at: [x, y, width, height] = [], anchor = 0, bold, text = "" } = shape;
    if (kind === "fill") Object.assign(context, { fillStyle: color }).fill(new Path2D(path));
    else if (kind === "stroke") Object.assign(context, { strokeStyle: color, lineWidth: size }).stroke(new Path2D(path));
    else if (kind === "text") {
      // Setting a font is slow, even to the one that is set.
      const wanted = `${bold ? 600 : 400} ${size}px system-ui, "Liberation Sans", sans-serif`;
      if (wanted !== font) context.font = font = wanted;
      Object.assign(context, { fillStyle: color, textAlign: ["left", "center", "right"][2 * anchor] }).fillText(text, x, y);
    } else {
      const image = imageOf?.(shape);
      context.imageSmoothingEnabled = kind === "backdrop";
      if (image) context.drawImage(image, x, y, width, height);
    }
  }
}

/** Runs paint with the context's units set to the pixels of a frame. @param {CanvasRenderingContext2D} context @param {Camera} camera @param {Frame} frame @param {() => void} paint */
export function inFrame(context, camera, frame, paint) {
  const [x, y] = camera.toScreen([frame.left, frame.top]).map((n) => Math.round(n * devicePixelRatio)), zoom = (devicePixelRatio * camera.scale) / frame.cell;
  context.save();
  context.setTransform(zoom, 0, 0, zoom, x, y);
  paint();
  context.restore();
}

/**
 * Paints a map's two layers once, as images that are quick to pan and zoom until the next drawing comes.
 * @param {Layers} layers @param {ImageBitmap | undefined} backdrop
 */
export async function rasterize({ frame, under, over }, backdrop) {
  const pixels = new Map(await Promise.all(under.flatMap((shape) => (shape.pixels ? [decodeImage(shape.pixels).then((image) => /** @type {const} */ ([shape, image]))] : []))));
  const [width, height] = [frame.right - frame.left, frame.bottom - frame.top].map((cells) => Math.ceil(cells * frame.cell * devicePixelRatio));
  const ratio = devicePixelRatio;
  const layer = (/** @type {Shape[]} */ shapes) => {
    const canvas = new OffscreenCanvas(width, height), context = canvas.getContext("2d");
    context?.scale(ratio, ratio);
    if (context) paintShapes(context, shapes, (shape) => pixels.get(shape) ?? backdrop);
    return (/** @type {CanvasRenderingContext2D} */ screen) => screen.drawImage(canvas, 0, 0, width / ratio, height / ratio);
  };
  return { frame, paintUnder: layer(under), paintOver: layer(over) };
}
