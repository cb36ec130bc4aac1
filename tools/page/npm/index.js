import { startEngine } from "./start.js";

/** @import * as Types from "./index.d.ts" */

export class RulecError extends Error {
  /** @override */
  name = "RulecError";

  /** @param {string} message @param {Types.Diagnostic[]} diagnostics */
  constructor(message, diagnostics = []) {
    super(message);
    this.diagnostics = diagnostics;
  }
}

/** @param {NonNullable<Types.Options["wasm"]>} wasm @returns {Promise<WebAssembly.Module>} */
async function compile(wasm) {
  if (wasm instanceof WebAssembly.Module) return wasm;
  if (!(wasm instanceof URL) && typeof wasm !== "string") return WebAssembly.compile(wasm);
  // Node does not fetch files, and an import of its module would trouble bundlers.
  const files = String(wasm).startsWith("file:") && Reflect.get(globalThis, "process")?.getBuiltinModule("node:fs/promises");
  if (files) return WebAssembly.compile(await files.readFile(new URL(wasm)));
  const response = await fetch(wasm);
  if (!response.ok) throw new RulecError(`cannot load ${wasm}: status ${response.status}`);
  return WebAssembly.compile(await response.arrayBuffer());
}

/** @type {typeof Types.load} */
export async function load({ files = {}, wasm = new URL("rulec.wasm", import.meta.url) } = {}) {
  /** @type {Set<(error: Error) => void>} */
  const waiting = new Set();
  const engine = await startEngine(await compile(wasm), () => waiting.forEach((reject) => reject(new RulecError("the engine has run out of memory; load it again"))));
  /** @type {Types.Rulec} */
  const rulec = {
    put: (name, content) => engine.put(name, typeof content === "string" ? new TextEncoder().encode(content) : content),
    ask: (query, { signal } = {}) => new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      const stop = () => work.stop?.();
      signal?.addEventListener("abort", stop);
      waiting.add(reject);
      const work = engine.query(JSON.stringify(query ?? null), (_status, _kind, data) => {
        const answer = JSON.parse(new TextDecoder().decode(data));
        signal?.removeEventListener("abort", stop);
        waiting.delete(reject);
        if (signal?.aborted) reject(signal.reason);
        else if (answer.error) reject(new RulecError(answer.error, answer.diagnostics));
        else resolve(answer);
      });
    }),
  };
  for (const [name, content] of Object.entries(files)) rulec.put(name, content);
  return rulec;
}
