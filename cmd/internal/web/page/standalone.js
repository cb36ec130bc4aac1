// What rulec.html has that the server's page has not: an engine of its own, files by a picker or a drop, and players' copies.

import { ask, carryBy } from "./api.js";
import { bytesOf } from "./bytes.js";
import { byId, el, fill, span } from "./dom.js";
import { askEngine, fileBytes, openFiles, putFile, savedBytes } from "./engine.js";
import { inTurn, look, openGame } from "./files.js";
import { resumeWork } from "./keeping.js";
import { notice } from "./notices.js";
import { packedParcel, startSharing } from "./parcel.js";
import { startPlayer } from "./player.js";
import { askToWrite, deliver, refresh, shelve, shelved, unshelve } from "./shelf.js";
import { state, update } from "./state.js";
import { recall, remember } from "./storage.js";

/** @import { Opening } from "./engine.js" */
/** @import { Handle } from "./shelf.js" */
/** @typedef {{file: File, handle?: Handle}} Offer */

const largestFile = 128 * 2 ** 20, mostFiles = 100;

/** Does for a save what the disk does for a server. @type {import("./api.js").Carrier} */
async function carry(route, body, signal) {
  const saves = route.startsWith("save/"), name = route === "save/map" ? state.session.map_file : Reflect.get(body ?? {}, "file");
  const allowed = saves && (await askToWrite(name));
  if (saves || route === "versions") await refresh();
  const response = await askEngine(route, body, signal);
  if (!saves || !response.ok) return response;
  return Response.json({ ...(await response.json()), downloaded: await deliver(name, await savedBytes(name), allowed) });
}

/** @returns {Opening} */
const inUse = () => ({ rules: state.game, map: state.session.map_file, roster: state.session.roster });

/** @param {Partial<Opening>} wanted */
async function open(wanted) {
  const there = (/** @type {string | undefined} */ name) => (name && shelved().includes(name) ? name : "");
  const { opened } = await openFiles({ rules: wanted.rules, map: there(wanted.map), roster: there(wanted.roster) });
  remember("opening", opened);
  update({ opened: shelved() });
  fill(byId("opened"), shelved().map((name) => el("li", {}, span("label", name), el("button", { ariaLabel: `Close ${name}`, onclick: () => inTurn(() => close(name)) }, "Close"))));
  return opened;
}

/** Shows the files in their new parts. @param {Opening} wanted @param {boolean} showsMap */
async function reopen(wanted, showsMap) {
  const before = inUse(), { rules, map } = await open(wanted), session = await ask("session");
  update({ session, mapVersion: "", docs: Object.fromEntries(Object.entries(state.docs).filter(([file]) => session.identities[file])) });
  resumeWork();
  await look();
  await openGame(rules, showsMap || map !== before.map ? { map: map ? "file" : "", from: null, pinned: null } : {});
}

/** Unsaved work on it stays in the browser. @param {string} name */
async function close(name) {
  await unshelve(name);
  if (name === state.session.map_file) update({ setups: Object.fromEntries(Object.entries(state.setups).filter(([, setup]) => setup.map !== "file")) });
  await reopen(inUse(), false);
}

/** @param {Offer[]} offers */
async function take(offers) {
  const refused = new Map(), fresh = new Map();
  for (const [i, { file, handle }] of offers.entries()) {
    const data = i < mostFiles && file.size <= largestFile && (await bytesOf(file).catch(() => undefined));
    if (data) fresh.set(file.name, { data, handle, old: fileBytes(file.name) });
    else refused.set(file.name, data === false ? `the page takes ${mostFiles} files at once, of ${largestFile / 2 ** 20} MiB each` : "it is a folder, or cannot be read");
  }
  for (const [name, { data }] of fresh) putFile(name, data);
  const found = await openFiles(inUse(), [...fresh.keys()]), { rules, map, roster } = found.opened, said = [];
  for (const [name, { data, handle, old }] of fresh) {
    if (Object.hasOwn(found.refused, name)) {
      refused.set(name, found.refused[name]);
      putFile(name, old);
    } else {
      said.push(name + (name === rules ? "" : name === map ? " as the map" : name === roster ? " as the roster" : ", for other files to name"));
      await shelve(name, data, handle);
    }
  }
  await reopen(found.opened, fresh.has(map) && !refused.has(map));
  if (said.length) notice("opened", `Opened ${said.join("; ")}.`);
  for (const [name, reason] of [...refused].slice(0, 3)) notice(`refused ${name}`, `${name} was not opened: ${reason}`, []);
}

async function pick() {
  const picker = Reflect.get(globalThis, "showOpenFilePicker");
  byId("opener").hidePopover();
  /** @type {Handle[] | undefined} */
  const handles = await picker?.({ multiple: true }).catch((/** @type {Error} */ error) => (error.name === "AbortError" ? [] : undefined));
  if (!handles) byId("picked").click();
  else if (handles.length) inTurn(async () => take(await Promise.all(handles.map(async (handle) => ({ file: await handle.getFile(), handle })))));
}

/** @param {DragEvent} event */
function drop(event) {
  // The items can be read only during the event.
  const offers = [...(event.dataTransfer?.items ?? [])].flatMap((item) => {
    const file = item.getAsFile(), handle = file && isSecureContext && Reflect.get(item, "getAsFileSystemHandle")?.call(item);
    return file ? [Promise.resolve(handle).catch(() => undefined).then((found) => ({ file, handle: found?.kind === "file" ? found : undefined }))] : [];
  });
  if (!offers.length) return;
  event.preventDefault();
  inTurn(async () => take(await Promise.all(offers)));
}

/** For a player's copy, it returns a function that deals the game once the session is known. */
export async function startStandalone() {
  addEventListener("hashchange", () => location.reload());
  const packed = packedParcel();
  if (packed) {
    carryBy(askEngine);
    return startPlayer(packed);
  }
  carryBy(carry);
  document.body.classList.add("standalone");
  await refresh();
  await open(recall("opening") ?? {});
  const picked = byId("picked", HTMLInputElement);
  picked.onchange = () => {
    const offers = [...(picked.files ?? [])].map((file) => ({ file }));
    inTurn(() => take(offers)).then(() => (picked.value = ""));
  };
  byId("pick").onclick = pick;
  addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
  addEventListener("drop", drop);
  startSharing();
  return undefined;
}
