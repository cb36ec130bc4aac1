// What is said under the map: its legend, and why the picture is stale.

import { byId, count, el, fill, span, swatch } from "./dom.js";
import { goToNextFinding } from "./editor.js";
import { state, watch } from "./state.js";
import { nameOf } from "./survey.js";
import { eraseStrays, strays } from "./tools.js";

function drawLegend() {
  const { reach, ground, routes } = state;
  byId("reach-count").textContent = reach ? `${count(reach.cells, ground?.areas ? "area" : "cell")} in reach` : "";
  byId("mover-at").textContent = ground ? `at ${nameOf(ground.mover.at)}` : "";
  fill(byId("shades"), [
    ...(reach?.shades.map(({ name, color, dark, count: n }) =>
      n > 0 && el("li", {}, swatch(state.dark ? dark : color), reach.comparing ? `${n} ${name}` : name)) ?? []),
    reach?.note && !reach.comparing && el("li", { title: reach.note }, "not compared: see Changes"),
    reach?.risky && el("li", {}, span("risk"), "check or effect"),
    reach?.numbers && el("li", { className: "wraps" }, `numbers are ${reach.numbers}`),
    ...(routes?.legend.map(({ name, dashed }) => dashed && el("li", {}, span("dashes"), name)) ?? []),
  ]);
}

/** What has been painted that the rules lack, if that is what stops the picture. */
function lacking() {
  const { silence, errors, troubles } = state;
  return !silence && !errors.length && troubles.ground?.diagnostics.length ? [...new Set(strays().map(({ name }) => name))].join(", ") : "";
}

/** Says why the picture is not that of the text, or gives "". */
export function staleness() {
  const { errors, troubles, silence } = state, trouble = troubles.check ?? troubles.ground ?? troubles.reach;
  if (silence) return `${silence}. Your unsaved work is kept in this browser.`;
  if (errors.length) return `${count(errors.length, "mistake")} in the rules${state.reach ? "; this is the last good picture" : ""}.`;
  if (lacking()) return `You have painted what these rules do not have: ${lacking()}. Put it in the rules, or erase it.`;
  return trouble?.diagnostics[0]?.message ?? trouble?.message ?? "";
}

function drawStale() {
  const reason = staleness();
  document.body.classList.toggle("stale", reason !== "");
  byId("stale").hidden = !reason;
  fill(byId("stale"), [
    el("strong", {}, state.ground ? "Stale" : "No picture"), span("", reason),
    !state.silence && !state.player && state.errors.length > 0 && el("button", { onclick: goToNextFinding }, "Show me"),
    lacking() && el("button", { onclick: eraseStrays }, "Erase it"),
  ]);
}

export function startLegend() {
  watch(["ground", "reach", "routes", "dark"], drawLegend);
  watch(["errors", "troubles", "silence", "ground", "reach"], drawStale);
}
