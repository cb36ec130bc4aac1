// The drawer under the editor: problems, tests, and what differs from the rules that are compared with.

import { byId, count, el, fill, shortName, span, worded } from "./dom.js";
import { fixButton, goTo } from "./editor.js";
import { state, watch } from "./state.js";

/** @import { Child } from "./dom.js" */
/** @import { Diagnostic, Place } from "./types.js" */
/** @typedef {{badge: string, tone: string, rows: Child[]}} Sheet */

const longestList = 200;

/** @param {Place} place */
export const placeName = (place) => (place.file === state.game ? `line ${place.line}` : `${shortName(place.file)}:${place.line}`);

/** Whether the editor can show a place: a map's or a plan's it cannot. @param {Place | null} place @returns {place is Place} */
export const inRules = (place) => Boolean(place?.line) && !state.player && state.session.games.some((game) => game.file === place?.file);

/** @param {string} tone @param {string} text @param {Place | null} place @param {...Child} more */
function row(tone, text, place, ...more) {
  const mark = el("span", { className: `mark ${tone}`, role: "img", ariaLabel: tone });
  const where = place && place.line > 0 && span("where", placeName(place));
  const main = inRules(place) ? el("button", { className: "row", onclick: () => goTo(place) }) : el("div", { className: "row" });
  return el("li", {}, fill(main, [mark, worded(text), where]), ...more);
}

/** @param {string} [command] */
const witnessLine = (command) => command && el("code", { className: "witness" }, command);

/** @param {Diagnostic} d */
function finding(d) {
  const related = d.related?.length && el("ul", {}, ...d.related.map((r) => row("note", r.message, r)));
  return row(d.severity, d.message, d, fixButton(d), witnessLine(d.command), related || null);
}

/** @param {string} text */
const remark = (text) => el("li", { className: "remark" }, text);

/** @param {string} route */
function troubleRows(route) {
  const trouble = state.troubles[route];
  if (!trouble || state.silence) return [];
  return trouble.diagnostics.length ? trouble.diagnostics.map(finding) : [row("error", trouble.message, null)];
}

/** @param {string} text @returns {Sheet} */
const unknown = (text) => ({ badge: "", tone: "", rows: [remark(text)] });

/** @returns {Sheet} */
function problems() {
  const { errors, lint, troubles, good } = state;
  if (!good && !errors.length && !troubles.check) return unknown("Checking…");
  const stops = [...troubleRows("check"), ...(errors.length ? errors.slice(0, longestList).map(finding) : troubleRows(troubles.ground ? "ground" : "reach"))];
  const linted = troubles.lint ? [] : (lint?.diagnostics ?? []);
  const findings = errors.length ? [] : [...(state.ground?.warnings ?? []), ...linted];
  const rows = [...stops, ...findings.slice(0, longestList).map(finding), ...(errors.length ? [] : troubleRows("lint"))];
  const tone = stops.length || findings.some((d) => d.severity === "error") ? "error" : "warning";
  return { badge: rows.length ? String(rows.length) : "", tone, rows: rows.length ? rows : [remark(lint?.of !== good ? "No mistakes." : lint.sampled.length ? "No mistakes. Lint finds nothing, though it could not try every case." : "No mistakes, and lint finds nothing.")] };
}

/** @returns {Sheet} */
function tests() {
  const run = state.tests;
  if (state.troubles.test) return { badge: "!", tone: "error", rows: troubleRows("test") };
  if (run?.file !== state.shown) return unknown(state.errors.length ? "The tests run once the mistakes are mended." : "Running the tests…");
  if (!run.tests.length) return unknown(`${shortName(run.file)} has no tests yet. Try: test "a step is legal" { plan "walk"; expect legal }`);
  const failed = run.tests.filter((test) => test.failures.length), passed = run.tests.filter((test) => !test.failures.length);
  return {
    badge: failed.length ? `${failed.length} failing` : `${passed.length} ✓`,
    tone: failed.length ? "error" : "passed",
    rows: [
      state.errors.length > 0 && remark("These are from before the text had mistakes."),
      ...failed.slice(0, longestList).map((test) => row("error", test.title, test.place, el("ul", {}, ...test.failures.map((d) => row("note", d.message, d))))),
      ...passed.slice(0, longestList).map((test) => row("passed", test.title, test.place)),
      remark(`${passed.length} of ${count(run.tests.length, "test")} pass. They exercise ${run.clauses - run.uncovered.length} of ${count(run.clauses, "clause")}.`),
    ],
  };
}

/** @returns {Sheet} */
function changes() {
  const { before, difference } = state;
  if (!before) return unknown("Choose something under “Compare with” to see what your rules change.");
  const aside = state.reach?.note && row("warning", state.reach.note, null);
  if (state.troubles.diff) return { badge: "!", tone: "error", rows: troubleRows("diff") };
  if (!difference) return unknown(state.good ? "Comparing…" : "The comparison waits until the mistakes are mended.");
  const verdict = el("li", { className: "remark" }, el("strong", {}, `${difference.headline}. `), difference.backing);
  const rows = difference.changes.slice(0, longestList).map((c) => row("change", c.summary, c.place, witnessLine(c.command)));
  return { badge: String(difference.changes.length), tone: "change", rows: [aside, verdict, ...rows, ...difference.notes.map(remark)] };
}

const sheets = { problems, tests, changes };

/** @param {string} chosen */
function choose(chosen) {
  for (const name of Object.keys(sheets)) {
    byId(`${name}-tab`).ariaPressed = String(name === chosen);
    byId(name).hidden = name !== chosen;
  }
}

export function startReviews() {
  for (const [name, sheet] of Object.entries(sheets)) {
    byId(`${name}-tab`).onclick = () => choose(name);
    watch(["silence", "good", "shown", "errors", "lint", "tests", "before", "difference", "troubles", "ground", "reach"], () => {
      const { badge, tone, rows } = state.silence ? unknown("Not known, since nothing answers this page.") : sheet();
      Object.assign(byId(`${name}-badge`), { textContent: badge, className: `badge ${tone}` });
      fill(byId(name), rows);
    });
  }
  watch(["compare"], () => choose(state.compare ? "changes" : "problems"));
}
