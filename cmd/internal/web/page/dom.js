// Building and finding elements. Text always goes in as text nodes, never as markup.

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {NoInfer<Partial<HTMLElementTagNameMap[Tag]>>} properties
 * @param {...Child} children
 * @returns {NoInfer<HTMLElementTagNameMap[Tag]>}
 */
export function el(tag, properties = {}, ...children) {
  return fill(Object.assign(document.createElement(tag), properties), children);
}

/**
 * Replaces an element's children. If one with an id had the focus, its successor gets it.
 * @template {HTMLElement} T
 * @param {T} element
 * @param {Child[]} children
 */
export function fill(element, children) {
  const focused = element.contains(document.activeElement) && document.activeElement?.id;
  const all = document.createDocumentFragment();
  for (const child of children) if (child) all.append(child);
  element.replaceChildren(all);
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
  return element;
}

/**
 * Finds an element of index.html.
 * @template {HTMLElement} [T=HTMLElement]
 * @param {string} id
 * @param {new () => T} [kind]
 */
export function byId(id, kind) {
  const element = document.getElementById(id);
  if (!(element instanceof (kind ?? HTMLElement))) throw new Error(`the page has no ${id}`);
  return /** @type {T} */ (element);
}

/** @param {string} className @param {...Child} children */
export const span = (className, ...children) => el("span", { className }, ...children);

/** Sets the `quoted` parts of a message as code. @param {string} message */
export const worded = (message) => span("message", ...message.split(/`([^`]+)`/).map((part, i) => (i % 2 ? el("code", {}, part) : part)));

/** @param {string} color */
export function swatch(color) {
  const patch = span("swatch");
  patch.style.background = color;
  return patch;
}

/** @param {number} n @param {string} noun */
export const count = (n, noun) => `${n.toLocaleString("en")} ${noun}${n === 1 ? "" : "s"}`;

/** Returns a file's name without its folders. @param {string} file */
export const shortName = (file) => file.replace(/^bundled:|^.*[\\/]/, "");

/** @param {string} name @param {Blob} blob */
export function download(name, blob) {
  const href = URL.createObjectURL(blob);
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
