// The workbench starts here. state.js holds all that the page knows, queries.js keeps the engine's
// answers in it fresh, and each other module shows or changes one part of it.

import { ask } from "./api.js";
import { startControls } from "./controls.js";
import { startEditor } from "./editor.js";
import { followDisk, openGame, report } from "./files.js";
import { startFinder } from "./finder.js";
import { startFrame } from "./frame.js";
import { startGestures } from "./gestures.js";
import { startHabits } from "./habits.js";
import { startHeader } from "./header.js";
import { keepWork, resumeWork } from "./keeping.js";
import { startLegend } from "./legend.js";
import { migrate } from "./migration.js";
import { startQueries } from "./queries.js";
import { startReceipt } from "./receipt.js";
import { startReviews } from "./reviews.js";
import { currentSetup, freshSetup, setupKeys, sheet, state, update, watch } from "./state.js";
import { recall, remember } from "./storage.js";
import { startTabs } from "./tabs.js";
import { startTools } from "./tools.js";
import { startView } from "./view.js";
import { startWork } from "./work.js";

/** Tells a reload from a new run of the server, by a part of the token too short to stand for it. */
const run = location.pathname.slice(1, 7);

/** Returns the game to open. A reload keeps the view, and a new run takes it from the command line. */
function resumeView() {
  const { session } = state, key = `view:${state.opened ? "page" : session.project}`, view = recall(key);
  watch(["game", ...setupKeys], () => state.game && remember(key, { run, game: state.game, setups: { ...state.setups, [state.game]: currentSetup() } }));
  if (view?.run === run && session.identities[view.game]) {
    update({ setups: view.setups });
    return view.game;
  }
  const { rules, map_file, from, settings, as, compare, strokes: figures } = session;
  const map = map_file ? "file" : figures.length ? "blank" : "", id = sheet(rules, map);
  if (figures.length) update({ strokes: { ...state.strokes, [id]: [...(state.strokes[id] ?? []), ...figures] } });
  update({ setups: { [rules]: { ...freshSetup(), map, from, settings, as, compare } } });
  return rules;
}

async function start() {
  // Only rulec.html has an engine of its own. It copies itself for players, so nothing may change it first.
  const standalone = document.getElementById("engine") && (await import("./standalone.js"));
  startFrame();
  const dealt = await standalone?.startStandalone();
  update({ session: await ask("session") });
  if (!dealt) {
    migrate();
    resumeWork();
    keepWork();
  }
  const game = dealt ? dealt() : resumeView();
  await followDisk();
  for (const begin of [
    startQueries, startHeader, startWork, startTabs, startEditor, startHabits, startFinder, startReviews,
    startTools, startView, startLegend, startGestures, startReceipt, startControls,
  ]) begin();
  await openGame(game);
  document.body.classList.remove("starting");
}

start().catch(report);
