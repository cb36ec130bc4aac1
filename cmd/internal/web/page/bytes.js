// Bytes as text that fits in a page or a link: gzip, and then base64 in the alphabet for addresses, or Ascii85.

/** @param {string} text */
export function fromBase64(text) {
  const binary = atob(text.replaceAll("-", "+").replaceAll("_", "/")), bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  return bytes;
}

/** @param {Uint8Array} bytes */
export function toBase64(bytes) {
  let binary = "";
  for (let i = 0; i < bytes.length; i += 8192) binary += String.fromCharCode(...bytes.subarray(i, i + 8192));
  return btoa(binary).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** Reads what tools/page writes, where ~ stands for <. @param {string} text */
function fromAscii85(text) {
  const digits = new TextEncoder().encode(text), groups = Math.ceil(digits.length / 5), out = new DataView(new ArrayBuffer(4 * groups));
  for (let group = 0; group < groups; group++) {
    let word = 0;
    for (let i = 5 * group; i < 5 * group + 5; i++) word = word * 85 + (i >= digits.length ? 117 : digits[i] === 126 ? 60 : digits[i]) - 33;
    out.setUint32(4 * group, word);
  }
  return new Uint8Array(out.buffer, 0, digits.length - groups);
}

/** Gives it in pieces, so that the first can be compiled while the rest are read. @param {string} text */
export function streamAscii85(text) {
  let at = 0;
  return new ReadableStream({ pull: (out) => (at < text.length ? out.enqueue(fromAscii85(text.slice(at, (at += 5 << 15)))) : out.close()) });
}

/** @param {ReadableStream} packed */
export const inflate = (packed) => packed.pipeThrough(new DecompressionStream("gzip"));

/** @param {Blob | Response} source */
export const bytesOf = async (source) => new Uint8Array(await source.arrayBuffer());

/** @param {string} text */
export const deflate = async (text) => toBase64(await bytesOf(new Response(new Blob([text]).stream().pipeThrough(new CompressionStream("gzip")))));
