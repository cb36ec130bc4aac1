// The mover's controls, made from what the ruleset declares.

import { byId, el, fill, span } from "./dom.js";
import { currentSetup, freshSetup, state, update, watch } from "./state.js";

/** @import { Control, Panel } from "./types.js" */

/** @type {Record<string, string>} */
const headings = { input: "Inputs", state: "State at the start" };

/** Each control's way to show new values, in their order. @type {((control: Control) => void)[]} */
let refreshers = [];
let builtFrom = "";

/** An empty value goes back to the default. @param {string} name @param {string} value */
function set(name, value) {
  const others = Object.entries(state.settings).filter(([other]) => other !== name);
  update({ settings: Object.fromEntries(value === "" ? others : [...others, [name, value]]) });
}

/** @param {Control} c */
const settingOf = (c) => (Object.hasOwn(state.settings, c.name) ? state.settings[c.name] : undefined);

/**
 * Returns the elements of a control, and a function that shows a value in them.
 * @param {Control} c @param {string} id @returns {[HTMLElement[], (value: string) => void]}
 */
function widget(c, id) {
  if (c.type === "boolean" && c.group !== "choice") {
    const box = el("input", { id, type: "checkbox", role: "switch" });
    box.onchange = () => set(c.name, String(box.checked));
    return [[box], (value) => (box.checked = value === "true")];
  }
  if (c.options.length) {
    const list = el("select", { id }, c.group === "choice" && new Option("the best", ""), ...c.options.map((option) => new Option(option)));
    list.onchange = () => set(c.name, list.value);
    return [[list], (value) => (list.value = value)];
  }
  const field = el("input", { id, type: "text", autocomplete: "off", spellcheck: false, placeholder: c.group === "choice" ? "best" : "" });
  const show = (/** @type {string} */ value) => document.activeElement !== field && (field.value = value);
  field.oninput = () => set(c.name, field.value.trim());
  field.onblur = refresh;
  if (!c.range) return [[field], show];
  // The slider counts steps, and a step such as 1/3 is written as a fraction, so that values stay exact.
  const { low, high, step } = c.range, whole = (/** @type {number} */ n) => Math.abs(n - Math.round(n)) < 1e-9;
  let parts = 1;
  while (parts < 10_000 && !(whole(low * parts) && whole(step * parts))) parts++;
  const slider = el("input", { type: "range", min: "0", max: String(Math.round((high - low) / step)), ariaLabel: c.name });
  slider.oninput = () => {
    const n = Math.round((low + step * slider.valueAsNumber) * parts);
    field.value = 10_000 % parts === 0 || n % parts === 0 ? String(n / parts) : `${n}/${parts}`;
    set(c.name, field.value);
  };
  return [[slider, field], (value) => {
    const [top, bottom = 1] = value.split("/").map(Number);
    if (Number.isFinite(top / bottom)) slider.valueAsNumber = Math.round((top / bottom - low) / step);
    slider.ariaValueText = value;
    show(value);
  }];
}

/** @param {Control} c */
function control(c) {
  const id = `set-${c.name}`, [inputs, show] = widget(c, id), problem = el("div", { className: "problem", role: "alert" });
  const label = el("label", { htmlFor: id, className: "clipped" }, c.name);
  const row = el("div", { className: "control", title: [c.name, c.doc, c.detail].filter(Boolean).join("\n") }, label, span("inputs", ...inputs), problem);
  refreshers.push((now) => {
    show(settingOf(now) ?? (now.group === "choice" ? "" : now.value));
    row.classList.toggle("set", settingOf(now) !== undefined);
    problem.textContent = now.problem;
  });
  return row;
}

/** @param {Panel["moves"][number]} move */
function moveChip({ name, doc, detail }) {
  const onclick = () => update({ without: state.without.includes(name) ? state.without.filter((other) => other !== name) : [...state.without, name] });
  return el("button", { className: "chip", value: name, title: [doc, detail].filter(Boolean).join("\n"), onclick }, span("clipped", name));
}

/** Builds anew only when the declarations change, so that a slider can be dragged while answers come. */
function build() {
  const { controls, moves } = state.panel ?? { controls: [], moves: [] };
  const shape = JSON.stringify([moves, controls.map((c) => ({ ...c, value: "", problem: "", default: "" }))]);
  if (shape === builtFrom) return;
  [builtFrom, refreshers] = [shape, []];
  fill(byId("moves"), moves.map(moveChip));
  fill(byId("settings"), controls.flatMap((c, i) => [
    c.group !== controls[i - 1]?.group && c.group in headings && el("h3", {}, headings[c.group]),
    control(c),
  ]));
}

let castFrom = "";

function drawCast() {
  const { profiles = [], roster_problem: problem = "" } = state.panel ?? {}, list = byId("as", HTMLSelectElement);
  byId("cast").hidden = !profiles.length && !problem;
  byId("cast-problem").textContent = problem;
  if (castFrom !== (castFrom = JSON.stringify(profiles))) fill(list, [new Option("anybody", ""), ...[...new Set(profiles)].map((name) => new Option(name, name))]);
  list.value = profiles.includes(state.as) ? state.as : "";
}

/** All that is asked of the mover goes back to how it began. The map and the comparison are not the mover's. */
const afterReset = () => ({ ...freshSetup(), map: state.map, compare: state.compare, from: state.player ? state.from : null });

function refresh() {
  build();
  drawCast();
  state.panel?.controls.forEach((c, i) => refreshers[i](c));
  for (const chip of byId("moves").querySelectorAll("button")) chip.ariaPressed = String(!state.without.includes(chip.value));
  byId("turns", HTMLInputElement).valueAsNumber = state.turns;
  byId("turns-value").textContent = String(state.turns);
  byId("safe", HTMLInputElement).checked = state.safe;
  byId("likeliest", HTMLInputElement).checked = state.likeliest;
  byId("odds").hidden = !state.panel?.rolls && !state.likeliest;
  if (document.activeElement !== byId("where")) byId("where", HTMLInputElement).value = state.where;
  byId("reset").hidden = JSON.stringify(currentSetup()) === JSON.stringify(afterReset());
}

export function startControls() {
  const turns = byId("turns", HTMLInputElement), safe = byId("safe", HTMLInputElement);
  turns.max = String(state.session.max_turns);
  turns.oninput = () => update({ turns: turns.valueAsNumber });
  safe.onchange = () => update({ safe: safe.checked });
  const likeliest = byId("likeliest", HTMLInputElement), where = byId("where", HTMLInputElement);
  likeliest.onchange = () => update({ likeliest: likeliest.checked });
  where.onchange = () => update({ where: where.value.trim() });
  byId("as").onchange = () => update({ as: byId("as", HTMLSelectElement).value, settings: {} });
  byId("reset").onclick = () => update({ ...afterReset(), target: null });
  watch(["panel", "settings", "as", "without", "safe", "likeliest", "where", "turns", "from", "pinned"], refresh);
}
