// The files that have been opened in a page without a server. The browser keeps a copy of each, which
// all tabs share, and where it allows, the way to the file itself.

import { bytesOf } from "./bytes.js";
import { download } from "./dom.js";
import { putFile } from "./engine.js";
import { notice } from "./notices.js";

/** @typedef {FileSystemFileHandle & Partial<Record<"queryPermission" | "requestPermission", (how: {mode: string}) => Promise<string>>>} Handle */
/** @typedef {{name: string, blob: Blob, stamp: number, handle?: Handle, modified?: number}} Item Modified is the file's time when it was copied. */

/** What the engine has. An item that is gone from the disk has no stamp. @type {Map<string, Item>} */
const items = new Map();

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
const done = (request) => new Promise((resolve, reject) => Object.assign(request, { onsuccess: () => resolve(request.result), onerror: () => reject(request.error) }));

/** @type {Promise<IDBDatabase> | undefined} */
let database;

/** @template T @param {IDBTransactionMode} mode @param {(files: IDBObjectStore) => IDBRequest<T>} use @returns {Promise<T>} */
async function inStore(mode, use) {
  if (!database) {
    const opening = indexedDB.open("rulec");
    opening.onupgradeneeded = () => opening.result.createObjectStore("files", { keyPath: "name" });
    database = done(opening);
  }
  return done(use((await database).transaction("files", mode).objectStore("files")));
}

export const shelved = () => [...items.keys()].sort();

/** @param {string} name @param {Uint8Array<ArrayBuffer>} data @param {Handle} [handle] */
export async function shelve(name, data, handle) {
  const item = { name, blob: new Blob([data]), stamp: Date.now() + Math.random(), handle, modified: (await handle?.getFile().catch(() => undefined))?.lastModified };
  items.set(name, item);
  putFile(name, data);
  await inStore("readwrite", (files) => files.put(item)).catch(() => notice("shelf", `This browser cannot keep ${name}, so open it again after a reload.`, []));
}

/** @param {string} name */
export async function unshelve(name) {
  items.delete(name);
  putFile(name, undefined);
  await inStore("readwrite", (files) => files.delete(name)).catch(() => {});
}

/** Takes in what other tabs have saved, and what other programs have, where the browser lets the page look. */
export async function refresh() {
  for (const item of /** @type {Item[]} */ (await inStore("readonly", (files) => files.getAll()).catch(() => []))) {
    const known = items.get(item.name);
    if (known && (!known.stamp || known.stamp >= item.stamp)) continue;
    items.set(item.name, item);
    putFile(item.name, await bytesOf(item.blob).catch(() => undefined));
  }
  for (const item of items.values()) {
    if (await item.handle?.queryPermission?.({ mode: "read" }) !== "granted") continue;
    const file = await item.handle?.getFile().catch(() => undefined), changed = file && (file.lastModified !== item.modified || !item.stamp);
    const data = changed && (await bytesOf(file).catch(() => undefined));
    if (data) await shelve(item.name, data, item.handle);
    if (file || !item.stamp) continue;
    item.stamp = 0;
    putFile(item.name, undefined);
  }
}

/** Must be called soon after a click or a key. @param {string} name */
export const askToWrite = async (name) => await items.get(name)?.handle?.requestPermission?.({ mode: "readwrite" }).catch(() => "denied") === "granted";

/** Writes a file in place or, failing that, downloads it and reports so. @param {string} name @param {Uint8Array<ArrayBuffer>} data @param {boolean} allowed */
export async function deliver(name, data, allowed) {
  const handle = allowed ? items.get(name)?.handle : undefined;
  const written = await handle?.createWritable().then((file) => file.write(data).then(() => file.close())).then(() => true, () => false);
  if (!written) download(name, new Blob([data]));
  // A file that could not be written has parted from the copy, and must not be read over it.
  await shelve(name, data, written ? handle : undefined);
  return !written;
}
