// The route to a cell, step by step. Every line leads to the rule behind it.

import { byId, el, fill, span } from "./dom.js";
import { goTo } from "./editor.js";
import { downloadMap } from "./exports.js";
import { report } from "./files.js";
import { notice } from "./notices.js";
import { inRules, placeName } from "./reviews.js";
import { filesToSave } from "./saving.js";
import { state, update, watch } from "./state.js";
import { describe, nameOf } from "./survey.js";
import { brush } from "./tools.js";

/** @import { Child } from "./dom.js" */
/** @import { Line, Route, Step } from "./types.js" */

/** @param {Line} line */
function receiptLine({ sign, label, pool, place, origin }) {
  const parts = [span("amount", sign), span("label", label, pool && span("pool", ` ${pool}`))];
  if (!inRules(place)) return el("div", { className: "line" }, el("div", { className: "row" }, ...parts));
  return el("div", { className: "line" },
    el("button", { className: "row", title: `Go to the rule, ${placeName(place)}`, onclick: () => goTo(place) }, ...parts, span("where", `line ${place.line}`)),
    inRules(origin) && el("button", {
      className: "origin", title: `Go to where ${label} is declared, ${placeName(origin)}`, ariaLabel: `Where ${label} is declared`, onclick: () => goTo(origin),
    }, "↗"));
}

/** @param {Step} step @param {number} i @param {Step[]} steps */
function stepRows(step, i, steps) {
  return [
    step.when !== steps[i - 1]?.when && step.when && el("h3", {}, step.when),
    el("div", { className: "step" }, el("div", { className: "action" }, span("", step.action), span("price", step.price)), ...step.lines.map(receiptLine)),
  ];
}

/** @param {Route} route @returns {Child[]} */
function routeRows(route) {
  return [
    ...route.steps.flatMap(stepRows),
    route.reports.length > 0 && el("p", { className: "remark" }, route.reports.join(" · ")),
  ];
}

/** With a brush in hand, pointing shows no route. */
const invitation = () => `${state.player ? "Tap" : brush() ? "Right-click" : "Point at"} a cell to see the best way there, and what each step costs.`;

function draw() {
  const { routes, target, troubles, pinned } = state, trouble = target && troubles.route;
  const cell = trouble ? target : routes?.now.to;
  byId("unpin").hidden = !pinned;
  byId("copy-plan").hidden = Boolean(trouble) || !routes?.now.plan;
  byId("route-title").textContent = cell ? `Route to ${nameOf(cell)}` : "Route";
  if (!cell) {
    fill(byId("route-summary"), []);
    fill(byId("receipt"), [el("p", { className: "remark" }, invitation())]);
    return;
  }
  const now = trouble ? null : routes?.now, before = trouble ? null : routes?.before;
  fill(byId("route-summary"), [
    el("div", { className: now?.in_reach ? "total" : "total beyond" }, now?.summary ?? "No answer"),
    now?.cause && el("div", { className: "cause" }, `Because ${now.cause}.`),
    before && before.summary !== now?.summary && el("div", { className: "before" }, `Before: ${before.summary}`),
    el("div", { className: "about" }, describe(cell)),
  ]);
  fill(byId("receipt"), now ? routeRows(now) : [el("p", { className: "remark" }, trouble?.message)]);
}

/** Copies the command that replays the route, and says what else that needs. */
async function copyPlan() {
  if (!state.routes) return;
  const { command, sketch } = state.routes.now, unsaved = filesToSave().length > 0;
  const copied = await navigator.clipboard?.writeText(command).then(() => true, () => false);
  const text = [copied ? "Copied the command." : `\`${command}\``, sketch && `It needs this map as ${sketch}.`, unsaved && "It reads the rules as they are saved."].filter(Boolean).join(" ");
  if (copied && !sketch && !unsaved) notice("copy", text);
  else notice("copy", text, sketch ? [["Download the map", () => downloadMap(sketch).catch(report)]] : [], "passed");
}

export function startReceipt() {
  byId("unpin").onclick = () => update({ pinned: null });
  byId("copy-plan").onclick = copyPlan;
  watch(["routes", "troubles", "pinned", "game", "tool"], draw);
}
