// The bar along the top: which game, which map, what to compare with, and exports.

import { byId, el, fill, shortName } from "./dom.js";
import { downloadHandout, downloadPicture, downloadText } from "./exports.js";
import { onDisk, openGame, report } from "./files.js";
import { saveAsSketch } from "./saving.js";
import { state, update, watch } from "./state.js";

/** @import { Game } from "./types.js" */

const games = byId("game", HTMLSelectElement), maps = byId("chart", HTMLSelectElement), others = byId("compare", HTMLSelectElement);

/** @param {(game: Game) => boolean} wanted */
function gameGroups(wanted) {
  return Object.entries({ file: "Your files", game: "Bundled games", example: "Examples", variant: "Variants" }).map(([kind, label]) => {
    const found = state.session.games.filter((game) => game.kind === kind && wanted(game));
    return found.length > 0 && el("optgroup", { label }, ...found.map((game) => new Option(game.title, game.file)));
  });
}

function drawPickers() {
  const { session, game, verdict } = state, base = verdict?.bases[0];
  const titleOf = (/** @type {string} */ name) => session.games.find((g) => g.file === `bundled:${name}.rule`)?.title ?? name;
  fill(games, gameGroups(() => true)).value = game;
  fill(maps, [
    session.map_file && new Option(shortName(session.map_file), "file"),
    new Option("A sample of each terrain", "sample"), new Option("Blank", "blank"),
    el("optgroup", { label: "Example maps" }, ...session.examples.map((name) => new Option(`Map for ${titleOf(name)}`, `example:${name}`))),
  ]).value = state.map;
  fill(others, [
    new Option("Nothing", ""), new Option(onDisk(game) ? "The saved file" : "The original", "saved"),
    (base || state.compare === "base") && new Option(base ? `The base, ${shortName(base)}` : "The base", "base"),
    ...gameGroups((other) => other.file !== game),
  ]).value = state.compare;
  byId("title").textContent = verdict?.title ?? "";
  document.title = `${verdict?.title ?? shortName(game)} · rulec`;
}

export function startHeader() {
  games.onchange = () => openGame(games.value);
  maps.onchange = () => update({ map: maps.value, from: null, undone: [], ground: null, reach: null, cursor: null, target: null, pinned: null });
  others.onchange = () => update({ compare: others.value, difference: null });
  const exports = {
    png: () => downloadPicture("png"), svg: () => downloadPicture("svg"), map: saveAsSketch, handout: downloadHandout,
    rules: async () => downloadText(shortName(state.game), state.docs[state.game].text),
  };
  for (const [name, download] of Object.entries(exports)) {
    byId(`export-${name}`).onclick = () => {
      byId("exports").hidePopover();
      download().catch(report);
    };
  }
  watch(["session", "game", "verdict", "map", "compare"], drawPickers);
}
