// The first release kept all of a page's work in one entry, under its project: a digest of the path of
// the rules and, after a dash, of the map's. This moves such work to where keeping.js looks for it.

import { shortName } from "./dom.js";
import { store } from "./keeping.js";
import { state } from "./state.js";
import { attempt } from "./storage.js";

/** @import { Work } from "./keeping.js" */
/** @import { Doc } from "./state.js" */
/** @import { Stroke } from "./types.js" */
/** @typedef {{game: string, docs: Record<string, Doc>, setups: Record<string, {map: string}>, strokes: Record<string, Stroke[]>}} Released */

/** Files went by their names as typed, so one of them is known by its last part if that is enough. @param {string} name */
function identify(name) {
  const { identities, games } = state.session, alike = games.filter(({ file, kind }) => kind === "file" && shortName(file) === shortName(name));
  return identities[name] ?? (alike.length === 1 ? identities[alike[0].file] : `former ${shortName(name)}`);
}

/** @param {string} project @param {Released} kept @returns {Work[]} */
function worksOf(project, { game, docs, setups, strokes }) {
  const { session } = state, at = Date.now(), map = project.split("-")[1];
  const painter = (/** @type {string} */ name) => [game, ...Object.keys(setups)].find((file) => setups[file]?.map === name) ?? game;
  const mapFile = map === session.project.split("-")[1] ? session.identities[session.map_file] : map;
  return [
    ...Object.entries(docs).map(([name, doc]) => ({ id: identify(name), name, at, doc })),
    ...Object.entries(strokes).filter(([, list]) => list.length)
      .map(([name, list]) => ({ id: name === "file" ? mapFile : `${identify(painter(name))}/${name}`, name: "a map", at, strokes: list })),
  ];
}

/** Moves the work on the rules that are open, with any map. An entry goes only once all of it is stored. */
export function migrate() {
  const rules = `rulec:${state.session.project.split("-")[0]}`;
  attempt(() => [localStorage, sessionStorage].forEach((storage, i) => {
    for (const [key, json] of Object.entries(storage).filter(([name]) => name.startsWith(rules))) {
      const project = key.slice("rulec:".length);
      if (worksOf(project, JSON.parse(json)).every((work) => store(work, `${project}-${i}`))) storage.removeItem(key);
    }
  }));
}
