// Asks the server again for whatever a change has made old.

import { checks, Lane } from "./api.js";
import { editable, onDisk } from "./files.js";
import { painting, question, sheet, state, unlessSame, update, watch } from "./state.js";

/** @import { Key, Question } from "./state.js" */
/** @import { Draft, Ground, Layers, Panel, Trouble, Verdict } from "./types.js" */

/** @param {string} file @param {"text" | "saved"} which @param {(file: string) => boolean} [wanted] @returns {Draft} */
function draft(file, which, wanted = editable) {
  const files = Object.keys(state.docs).filter(wanted).sort();
  return { file, texts: Object.fromEntries(files.map((name) => [name, state.docs[name][which]])) };
}

/** @param {string} route @param {Trouble | null} trouble */
function note(route, trouble) {
  if (trouble || state.troubles[route]) update({ troubles: { ...state.troubles, [route]: trouble } });
}

/** @param {Draft} rules @param {Verdict} verdict */
function accept(rules, verdict) {
  const own = state.session.map_file && (state.game === state.session.rules || onDisk(state.game));
  const map = state.map || (own ? "file" : verdict.example ? `example:${verdict.example}` : "sample");
  update({ good: unlessSame(state.good, rules), verdict: unlessSame(state.verdict, verdict), map });
}

function followText() {
  watch(["docs", "game", "silence", "session"], () => {
    if (!state.game) return;
    const rules = draft(state.game, "text");
    checks.ask({ rules }, state.good ? 25 : 0, (/** @type {Verdict} */ verdict, trouble) => {
      note("check", trouble);
      if (trouble) return;
      // A line that is half typed may hide a base, whose tab should not come and go.
      const [files, bases] = /** @type {const} */ (["files", "bases"]).map((key) => [...new Set([...verdict[key], ...(verdict.diagnostics.length ? state.parts[key] : [])])]);
      update({ errors: unlessSame(state.errors, verdict.diagnostics), parts: unlessSame(state.parts, { files, bases }) });
      if (!verdict.diagnostics.length) accept(rules, verdict);
      else if (!state.good) startFromSaved();
    });
  });

  // After a reload with broken text, the last good picture is the saved file's.
  function startFromSaved() {
    const rules = draft(state.game, "saved");
    checks.ask({ rules }, 0, (/** @type {Verdict | null} */ verdict) => verdict?.diagnostics.length === 0 && accept(rules, verdict));
  }
}

function followComparison() {
  watch(["compare", "verdict", "docs", "good"], () => {
    const { compare, game, verdict } = state;
    let before = null;
    if (compare === "saved") before = draft(game, "saved");
    else if (compare === "base") before = verdict?.bases[0] ? { file: verdict.bases[0], texts: state.good?.texts ?? {} } : null;
    else if (compare) before = draft(compare, "saved", onDisk);
    update({ before: unlessSame(state.before, before) });
  });
}

/** A default that is edited in the text takes over from its control, which would otherwise hide the edit. @param {Panel | null} panel */
function takePanel(panel) {
  const defaultIn = (/** @type {Panel | null} */ p, /** @type {string} */ name) => p?.controls.find((c) => c.name === name)?.default;
  const kept = Object.entries(state.settings).filter(([name]) => {
    const old = defaultIn(state.panel, name), now = defaultIn(panel, name);
    return old === undefined || now === undefined || old === now;
  });
  update({ panel: unlessSame(state.panel, panel), settings: unlessSame(state.settings, Object.fromEntries(kept)) });
}

/**
 * Keeps one answer fresh. While it is in trouble, the last one stays.
 * @param {string} route @param {Key[]} keys @param {number} delay
 * @param {() => object | null} request Gives null where there is nothing to ask.
 * @param {(answer: any, asked: any) => void} take Is given null where there was nothing to ask.
 */
function follow(route, keys, delay, request, take) {
  const lane = new Lane(route);
  watch(["silence", ...keys], () => {
    const body = state.good && request();
    if (!body) {
      lane.cancel();
      note(route, null);
      take(null, null);
      return;
    }
    lane.ask(body, delay, (answer, trouble) => {
      note(route, trouble);
      if (!trouble) take(answer, body);
    });
  });
}

/**
 * Draws the questions that were last answered, which are known to be good. A drawing that is under way is
 * left to finish, so that the map keeps up with a long zoom or a long stroke.
 */
function followDrawing() {
  const lane = new Lane("draw");
  let waiting = false;
  watch(["silence", "ground", "reach", "frame"], async () => {
    if (waiting) return;
    waiting = true;
    await lane.idle();
    waiting = false;
    const { ground, reach, frame } = state;
    if (!ground || !frame) return;
    const shaded = reach?.of.map === ground.map && reach.of.rules?.file === ground.of.rules?.file;
    const take = (/** @type {Layers | null} */ answer) => answer && ground.map === state.ground?.map && update({ drawing: { ...answer, strokes: ground.of.strokes } });
    // A reach that no longer fits, as on a map that another program has changed, is left out.
    lane.ask({ ...ground.of, frame, reach: shaded ? reach.of : null }, 0, (answer) => (answer || !shaded ? take(answer) : lane.ask({ ...ground.of, frame }, 0, take)));
  });
}

/** Strokes that change nothing need no saving. @param {Ground | null} answer @param {Question} of */
function takeGround(answer, of) {
  update({ ground: answer && { ...answer, map: of.map, of } });
  if (answer && !answer.changed && of.strokes.length && of.strokes === painting()) update({ settled: { ...state.settled, [sheet()]: of.strokes } });
}

/** The tests on show are those of the file in the editor. A module's run in the game. */
function testRequest() {
  const { good, shown, game, parts, player } = state;
  if (player || !good) return null;
  return { shown, rules: shown === game ? good : parts.bases.includes(shown) ? { ...good, file: shown } : { ...good, with: [shown] } };
}

export function startQueries() {
  /** @type {Key[]} */
  const ground = ["session", "good", "map", "strokes", "mapVersion", "from", "settings", "as", "rosterVersion"];
  const rules = () => ({ rules: state.good });
  followText();
  followComparison();
  follow("ground", ground, 0, question, takeGround);
  follow("reach", [...ground, "without", "safe", "likeliest", "where", "turns", "before"], 0, () => ({ ...question(), brief: true }), (answer, of) => update({ reach: answer && { ...answer, of } }));
  followDrawing();
  follow("controls", ["session", "good", "map", "settings", "as", "rosterVersion"], 0, question, takePanel);
  // A route waits for the reach, whose search the server then still has.
  follow("route", ["reach", "target", "frame"], 15, () => state.target && { ...question(), to: state.target, frame: state.frame }, (answer) => update({
    routes: unlessSame(state.routes, answer && { now: answer.now, before: answer.before, legend: answer.legend }), routeDrawing: answer?.drawing ?? null,
  }));
  follow("test", ["good", "shown"], 150, testRequest, (answer, asked) => update({ tests: answer && { ...answer, of: state.good, file: asked.shown } }));
  follow("lint", ["good"], 400, () => (state.player ? null : rules()), (answer, asked) => update({ lint: answer && { ...answer, of: asked.rules } }));
  follow("diff", ["good", "before"], 300, () => state.before && { ...rules(), before: state.before }, (difference) => update({ difference }));
}
