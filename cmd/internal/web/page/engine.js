// The engine of a page without a server: WebAssembly, in workers. The reviews, which may take seconds,
// have a worker of their own, so that they never hold up the picture.

import { Refusal } from "./api.js";
import { inflate, streamAscii85 } from "./bytes.js";
import { byId } from "./dom.js";
import { state, watch } from "./state.js";

/** @typedef {{status: number, kind: string, data: Uint8Array<ArrayBuffer>}} Reply */

const asItIs = { createScriptURL: (/** @type {string} */ address) => address, createHTML: (/** @type {string} */ page) => page };

/** The way past the page's policy, for the engine's own script and for a handout in its sandbox. @type {typeof asItIs} */
export const trusted = Reflect.get(globalThis, "trustedTypes")?.createPolicy("rulec", asItIs) ?? asItIs;

const compiled = WebAssembly.compileStreaming(new Response(inflate(streamAscii85(byId("engine").textContent ?? "")), { headers: { "Content-Type": "application/wasm" } }));
const script = URL.createObjectURL(new Blob([byId("worker").textContent ?? ""], { type: "text/javascript" }));

/** All that a worker must be told to take the place of another. @type {Map<string, Uint8Array<ArrayBuffer>>} */
const files = new Map();
let opening = "{}";

class Runner {
  #worker = new Worker(trusted.createScriptURL(script));
  /** @type {Map<number, {resolve: (reply: Reply) => void, reject: (error: Refusal) => void}>} */
  #awaited = new Map();
  #serial = 0;
  /** Messages go in order, after the engine itself. */
  #ready = compiled.then((module) => this.#worker.postMessage({ module }), () => this.#die("This browser cannot run rulec's engine, which needs WebAssembly"));
  dead = false;

  constructor() {
    this.#worker.onerror = () => this.#die("rulec's engine could not start");
    this.#worker.onmessage = ({ data: { id, ended, ...reply } }) => {
      if (ended) return this.#die("This question took more memory than the browser gives");
      this.#awaited.get(id)?.resolve(reply);
      this.#awaited.delete(id);
    };
    for (const [put, data] of files) this.post({ put, data });
    this.post({ route: "open", body: opening });
  }

  /** @param {string} reason */
  #die(reason) {
    this.dead = true;
    this.#worker.terminate();
    for (const { reject } of this.#awaited.values()) reject(new Refusal(reason, 503));
  }

  /** @param {object} message */
  post(message) {
    this.#ready.then(() => this.#worker.postMessage(message));
  }

  /** @param {object} message @param {AbortSignal} [signal] @returns {Promise<Reply>} */
  ask(message, signal) {
    const id = ++this.#serial;
    if (signal?.aborted) return Promise.reject(new Refusal("superseded", 0));
    signal?.addEventListener("abort", () => this.post({ stop: id }));
    this.post({ ...message, id });
    return new Promise((resolve, reject) => this.#awaited.set(id, { resolve, reject }));
  }
}

/** @type {Map<string, Runner>} */
const runners = new Map();

const reviews = ["test", "lint", "diff"];

/** All code is slow on its first run, so what the first picture can do without waits for it. */
const firstPicture = new Promise((resolve) => {
  watch(["drawing", "troubles", "errors"], () => (state.reach || state.errors.length || Object.values(state.troubles).some(Boolean)) && resolve(true));
  setTimeout(resolve, 5000);
});

/** @param {string} route */
function runnerFor(route) {
  const lane = reviews.includes(route) ? "slow" : "quick", old = runners.get(lane), runner = old && !old.dead ? old : new Runner();
  runners.set(lane, runner);
  return runner;
}

/** @type {import("./api.js").Carrier} */
export async function askEngine(route, body, signal) {
  if (reviews.includes(route) || route === "controls") await firstPicture;
  const { status, kind, data } = await runnerFor(route).ask({ route, body: JSON.stringify(body ?? {}) }, signal);
  return new Response(data, { status, headers: { "Content-Type": kind } });
}

/** @param {string} name @param {Uint8Array<ArrayBuffer> | undefined} data Undefined removes the file. */
export function putFile(name, data) {
  if (data) files.set(name, data);
  else files.delete(name);
  for (const runner of runners.values()) runner.post({ put: name, data: data ?? null });
}

/** @param {string} name */
export const fileBytes = (name) => files.get(name);

/** Returns a file as a save has left it. @param {string} name */
export const savedBytes = async (name) => (await runnerFor("").ask({ get: name })).data;

/** @typedef {{rules: string, map: string, roster: string}} Opening */

/** Says which files are in use, and has the engine find the parts of fresh ones. @param {Partial<Opening>} old @param {string[]} [fresh] */
export async function openFiles(old, fresh = []) {
  const response = await askEngine("open", { ...old, fresh }), { rules, map, roster, refused, error } = await response.json();
  if (!response.ok) throw new Refusal(error, response.status);
  opening = JSON.stringify({ rules, map, roster });
  runners.get("slow")?.post({ route: "open", body: opening });
  return { opened: /** @type {Opening} */ ({ rules, map, roster }), refused: /** @type {Record<string, string>} */ (refused) };
}
