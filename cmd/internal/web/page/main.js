// The workbench starts here. state.js holds all that the page knows, queries.js keeps the server's
// answers in it fresh, and each other module shows or changes one part of it.

import { ask } from "./api.js";
import { startControls } from "./controls.js";
import { startEditor } from "./editor.js";
import { followDisk, openGame, report } from "./files.js";
import { startFrame } from "./frame.js";
import { startGestures } from "./gestures.js";
import { startHeader } from "./header.js";
import { startQueries } from "./queries.js";
import { startReceipt } from "./receipt.js";
import { startReviews } from "./reviews.js";
import { freshSetup, update } from "./state.js";
import { keepWork, recall, run } from "./storage.js";
import { startTabs } from "./tabs.js";
import { startTools } from "./tools.js";
import { startView } from "./view.js";

/** @import { Kept } from "./storage.js" */
/** @import { Session } from "./types.js" */

/** Takes up unsaved work, and returns the game to open. A reload also keeps the view; a new run takes it from the command line. @param {Session} session */
function resume(session) {
  /** @type {Kept | null} */
  const kept = recall(session.project);
  const docs = Object.fromEntries(Object.entries(kept?.docs ?? {}).filter(([file]) => session.games.some((game) => game.file === file)));
  if (kept?.run === run) {
    update({ docs, setups: kept.setups, strokes: kept.strokes });
    return kept.game;
  }
  const { rules, map_file, from, settings, as, compare } = session, strokes = { ...kept?.strokes };
  const map = map_file ? "file" : session.strokes.length ? "blank" : "";
  if (map) strokes[map] = [...(strokes[map] ?? []), ...session.strokes];
  update({ docs, strokes, setups: { [rules]: { ...freshSetup(), map, from, settings, as, compare } } });
  return rules;
}

async function start() {
  startFrame();
  /** @type {Session} */
  const session = await ask("session");
  update({ session });
  const game = resume(session);
  await followDisk();
  for (const begin of [startQueries, startHeader, startTabs, startEditor, startReviews, startTools, startView, startGestures, startReceipt, startControls, keepWork]) begin();
  await openGame(game);
}

start().catch(report);
