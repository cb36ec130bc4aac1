// The view of a player's copy. It neither reads nor writes the work that the browser keeps.

import { byId } from "./dom.js";
import { openFiles, putFile, trusted } from "./engine.js";
import { handout } from "./exports.js";
import { report } from "./files.js";
import { unpack } from "./parcel.js";
import { sheet, state, update } from "./state.js";

async function showHandout() {
  byId("handout-page", HTMLIFrameElement).srcdoc = trusted.createHTML(await (await handout()).text());
  byId("handout", HTMLDialogElement).showModal();
}

/** Returns a function that sets the view once the session is known, and gives the game to open. @param {string} packed */
export async function startPlayer(packed) {
  document.body.classList.add("player");
  update({ player: true, tool: "route" });
  const { opening, files, setup, strokes } = await unpack(packed);
  for (const { name, data } of files) putFile(name, data);
  await openFiles(opening);
  byId("title").after(byId("cast"));
  byId("show-handout").onclick = () => showHandout().catch(report);
  byId("hide-handout").onclick = () => byId("handout", HTMLDialogElement).close();
  return () => {
    const { rules } = state.session;
    update({ setups: { [rules]: setup }, strokes: { [sheet(rules, setup.map)]: strokes } });
    return rules;
  };
}
