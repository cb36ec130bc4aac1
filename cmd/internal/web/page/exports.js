// What the page gives out as downloads.

import { ask, checks, send } from "./api.js";
import { download, shortName } from "./dom.js";
import { notice } from "./notices.js";
import { question, sheet, state, update } from "./state.js";
import { staleness } from "./legend.js";

/** What is written out must not go by the rules as they were before the last keystroke. */
export const newestQuestion = () => checks.idle().then(question);

/** @param {string} name @param {string} text */
export const downloadText = (name, text) => download(name, new Blob([text], { type: "text/plain" }));

/** @param {string} file @param {string} extension */
export const renamed = (file, extension) => shortName(file).replace(/(\.[^.]*)?$/, extension);

/** Returns the name of the sketch, and says what it lacks. */
export async function downloadMap(name = renamed(state.map === "file" ? state.session.map_file : "map", ".sketch")) {
  const asked = await newestQuestion(), id = sheet(), { text, lost } = await ask("export/map", asked);
  if (asked.map !== "file") update({ settled: { ...state.settled, [id]: asked.strokes } });
  downloadText(name, text);
  if (lost.length) notice("lost", `${name} does not hold ${lost.join(" or ")}.`, []);
  return name;
}

/** The picture is the one on show, with the route that is pinned. @param {string} format */
export async function downloadPicture(format) {
  const newest = await newestQuestion(), { troubles, reach, pinned } = state;
  const asked = (troubles.ground || troubles.reach) && reach ? reach.of : newest;
  const picture = await send("export/picture", { ...asked, to: pinned, format, stale: staleness() });
  download(renamed(state.game, `.${format}`), await picture.blob());
}

export const handout = async () => send("export/handout", await newestQuestion());

export async function downloadHandout() {
  download(renamed(state.game, ".html"), await (await handout()).blob());
}
