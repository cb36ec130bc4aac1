// Messages at the foot of the page.

import { byId, el, worded } from "./dom.js";

/** @type {Map<string, HTMLElement>} */
const shown = new Map();

/** @param {string} key */
export function dismiss(key) {
  shown.get(key)?.remove();
  shown.delete(key);
}

/**
 * Shows a message in place of any other under its key. With a list of actions, even an empty one,
 * it stays until it is answered; without, it goes by itself.
 * @param {string} key @param {string} text @param {[label: string, act: () => void][]} [actions]
 * @param {"warning" | "passed"} [tone] That of one that stays.
 */
export function notice(key, text, actions, tone = "warning") {
  dismiss(key);
  const buttons = (actions ? [...actions, /** @type {const} */ (["Close", () => {}])] : []).map(([label, act]) =>
    el("button", { onclick: () => { dismiss(key); act(); } }, label));
  const box = el("div", { className: actions ? `notice stays ${tone}` : "notice", role: actions && tone === "warning" ? "alert" : "status" }, worded(text), ...buttons);
  shown.set(key, box);
  byId("notices").append(box);
  if (!actions) setTimeout(() => shown.get(key) === box && dismiss(key), 4000);
}
