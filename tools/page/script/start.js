// Starts the engine. tools/page puts Go's own glue before this, as installGo.

/** @typedef {(status: number, kind: string, data: Uint8Array<ArrayBuffer>) => void} Done */
/** @typedef {{stop: (() => void) | null}} Work */
/**
 * @typedef {object} Engine See cmd/internal/wasm.
 * @property {(name: string, data: Uint8Array | null) => void} put
 * @property {(name: string) => Uint8Array<ArrayBuffer> | null} get
 * @property {(route: string, body: string, done: Done) => Work} ask
 * @property {(line: string, done: Done) => Work} query
 */

/** Calls back after the messages that are waiting, and without the delay of a timer. @param {() => void} resume */
function soon(resume) {
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = () => {
    port1.close();
    resume();
  };
  port2.postMessage(null);
}

/**
 * Go gets a global object of its own, so that it leaves nothing in that of its host.
 * @param {WebAssembly.Module} module @param {() => void} ended Is called if the engine runs out of memory. @returns {Promise<Engine>}
 */
async function startEngine(module, ended) {
  /** @type {any} */
  const scope = { Object, Array, Uint8Array, Date, crypto, performance, TextEncoder, TextDecoder, soon };
  installGo(scope);
  const go = new scope.Go();
  go.run(await WebAssembly.instantiate(module, go.importObject)).then(ended, ended);
  return scope.rulec;
}
