// Requests to the engine, which is a server or the page's own worker.

/** @import { Diagnostic, Trouble } from "./types.js" */

/** The server's no. Its status is 0 if the server did not answer. */
export class Refusal extends Error {
  /** @param {string} message @param {number} status @param {Diagnostic[]} diagnostics */
  constructor(message, status, diagnostics = []) {
    super(message);
    this.status = status;
    this.diagnostics = diagnostics;
  }
}

/** @param {unknown} error @returns {Trouble} */
export function troubleOf(error) {
  if (error instanceof Refusal) return error;
  throw error;
}

/** @typedef {(route: string, body?: object, signal?: AbortSignal) => Promise<Response>} Carrier */

/** Addresses are relative, and so carry the token that is in the page's own. @type {Carrier} */
let carry = (route, body, signal) => {
  const posted = body && { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  return fetch(`api/${route}`, { ...posted, signal }).catch(unanswered);
};

/** Sends all requests elsewhere than to a server. @param {Carrier} carrier */
export function carryBy(carrier) {
  carry = carrier;
}

/** @type {Carrier} */
export async function send(route, body, signal) {
  const response = await carry(route, body, signal);
  if (response.ok) return response;
  // Only the guard answers in plain text, and what it can have against this page is its token.
  if (response.status === 403 && response.headers.get("Content-Type")?.startsWith("text/plain")) {
    throw new Refusal("This tab belongs to an earlier run of rulec serve. Open the address that the new run has printed", 0);
  }
  const { error, diagnostics } = await response.json().catch(unanswered);
  throw new Refusal(error, response.status, diagnostics);
}

/** @returns {never} */
function unanswered() {
  throw new Refusal("rulec serve has stopped. Start it again, and open the new address", 0);
}

/** @param {string} route @param {object} [body] @param {AbortSignal} [signal] @returns {Promise<any>} */
export async function ask(route, body, signal) {
  return (await send(route, body, signal)).json().catch(unanswered);
}

/** A lane holds one question at a time: a new one cancels the last, on the server too. */
export class Lane {
  #controller = new AbortController();
  #latest = Promise.resolve();

  /** @param {string} route */
  constructor(route) {
    this.route = route;
  }

  /** @param {boolean} busy */
  #mark(busy) {
    document.body.classList.toggle(`awaits-${this.route}`, busy);
  }

  cancel() {
    this.#controller.abort();
    this.#mark(false);
  }

  /**
   * Calls back with the answer or the trouble, unless the question is superseded first.
   * @param {object} body
   * @param {number} delay Milliseconds in which a newer question may spare the server this one.
   * @param {(answer: any, trouble: Trouble | null) => void} done
   */
  ask(body, delay, done) {
    this.#latest = this.#run(body, delay, done);
  }

  /** Waits until no question is under way. */
  async idle() {
    for (let awaited; awaited !== this.#latest;) await (awaited = this.#latest);
  }

  /** @param {object} body @param {number} delay @param {(answer: any, trouble: Trouble | null) => void} done */
  async #run(body, delay, done) {
    this.cancel();
    const { signal } = (this.#controller = new AbortController());
    this.#mark(true);
    if (delay) await new Promise((resolve) => setTimeout(resolve, delay));
    const [answer, trouble] = await ask(this.route, body, signal).then((a) => [a, null], (error) => [null, troubleOf(error)]);
    if (signal.aborted) return;
    this.#mark(false);
    done(answer, trouble);
  }
}

/** The lane in which the text is checked. Until it is idle, the last good text may not be the newest. */
export const checks = new Lane("check");
