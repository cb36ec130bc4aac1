// The frame of the page: its theme, the dividers between its panes, and the keys that work everywhere.

import { byId } from "./dom.js";
import { goToNextFinding } from "./editor.js";
import { showFinder } from "./finder.js";
import { state, update } from "./state.js";
import { recall, remember } from "./storage.js";
import { saveOrShow } from "./work.js";

function startTheme() {
  const system = matchMedia("(prefers-color-scheme: dark)");
  const apply = (/** @type {boolean} */ dark) => {
    document.documentElement.dataset.theme = dark ? "dark" : "light";
    update({ dark });
  };
  system.onchange = () => apply(recall("dark") ?? system.matches);
  byId("theme").onclick = () => {
    apply(!state.dark);
    remember("dark", state.dark === system.matches ? null : state.dark);
  };
  apply(recall("dark") ?? system.matches);
}

/**
 * Lets a divider be dragged, or moved by two keys. It sets a CSS variable of its own name, in percent of the window.
 * @param {string} name @param {(event: PointerEvent) => number} share @param {[less: string, more: string]} keys @param {number} usual
 */
function startDivider(name, share, keys, usual) {
  const divider = byId(name);
  const place = (/** @type {number} */ percent) => {
    divider.ariaValueNow = String(Math.round(Math.min(Math.max(percent, 10), 60)));
    document.body.style.setProperty(`--${name}`, divider.ariaValueNow);
    remember(name, Number(divider.ariaValueNow));
  };
  divider.onpointerdown = (event) => divider.setPointerCapture(event.pointerId);
  divider.onpointermove = (event) => divider.hasPointerCapture(event.pointerId) && place(100 * share(event));
  divider.onkeydown = ({ key }) => void (keys.includes(key) && place(Number(divider.ariaValueNow) + (key === keys[0] ? -3 : 3)));
  place(recall(name) ?? usual);
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const command = (event.ctrlKey || event.metaKey) && !event.altKey && event.key.toLowerCase();
  if (state.player || !state.game) return;
  if (command === "s") saveOrShow();
  else if (command === "f" || (command === "h" && event.ctrlKey)) showFinder();
  else if (event.key === "F2") byId(document.activeElement?.id === "text" ? "map" : "text").focus({ preventScroll: true });
  else if (event.key === "F8") goToNextFinding();
  else if (event.key === "F1") byId("keys").togglePopover();
  else return;
  event.preventDefault();
}

export function startFrame() {
  startTheme();
  startDivider("split", (event) => event.clientX / innerWidth, ["ArrowLeft", "ArrowRight"], 38);
  startDivider("drawer", (event) => 1 - event.clientY / innerHeight, ["ArrowDown", "ArrowUp"], 21);
  addEventListener("keydown", onKey);
}
