// One file's undo. The browser's own is one for the whole page, so it would carry an edit into another file.

/** @typedef {{start: number, removed: string, inserted: string}} Edit */

const longest = 1000;

/**
 * Counts the items that two sequences share at their head, and then at their tail.
 * @template T @param {ArrayLike<T>} old @param {ArrayLike<T>} next @param {number} [most] A bound on the head.
 */
export function sharedEnds(old, next, most = Infinity) {
  const shared = Math.min(old.length, next.length);
  let head = 0, tail = 0;
  while (head < Math.min(shared, most) && old[head] === next[head]) head++;
  while (head + tail < shared && old[old.length - 1 - tail] === next[next.length - 1 - tail]) tail++;
  return [head, tail];
}

/** Among repeated letters, the caret tells which one is new. @param {string} old @param {string} next @returns {Edit} */
function difference(old, next, caret = Infinity) {
  const [start, tail] = sharedEnds(old, next, caret - Math.max(next.length - old.length, 0));
  return { start, removed: old.slice(start, old.length - tail), inserted: next.slice(start, next.length - tail) };
}

/** Whether a keystroke goes on with the word that the last one typed or erased. @param {Edit} last @param {Edit} edit */
function continues(last, { start, removed, inserted }) {
  if (inserted) return !removed && start === last.start + last.inserted.length && last.inserted !== "" && !/\s\S/.test(last.inserted.slice(-1) + inserted[0]);
  const backwards = start + removed.length === last.start;
  return !last.inserted && (backwards || start === last.start) && !/\s\S/.test(backwards ? removed + last.removed[0] : last.removed.slice(-1) + removed);
}

export class History {
  /** @type {Edit[]} */
  #done = [];
  /** @type {Edit[]} */
  #undone = [];
  /** The last keystroke, and the text before the word that it is a part of. @type {{edit: Edit, base: string} | null} */
  #word = null;

  /** @param {string} text */
  constructor(text) {
    this.text = text;
  }

  /** @param {string} next @param {{caret: number, composing: boolean}} [keystroke] */
  record(next, keystroke) {
    if (next === this.text) return;
    const edit = difference(this.text, next, keystroke?.caret), word = this.#word;
    const joins = keystroke && word && (keystroke.composing ? edit.start >= (this.#done.at(-1)?.start ?? 0) && !/\s/.test(word.edit.inserted) : continues(word.edit, edit));
    if (joins) this.#done.pop();
    this.#done = [...this.#done.slice(1 - longest), joins ? difference(word.base, next) : edit];
    this.#word = keystroke ? { edit, base: joins ? word.base : this.text } : null;
    [this.text, this.#undone] = [next, []];
  }

  /** Undoes or redoes an edit, and returns where it ends. @param {boolean} back */
  step(back) {
    const [from, to] = back ? [this.#done, this.#undone] : [this.#undone, this.#done], edit = from.pop();
    if (!edit) return undefined;
    const [old, next] = back ? [edit.inserted, edit.removed] : [edit.removed, edit.inserted];
    to.push(edit);
    [this.text, this.#word] = [this.text.slice(0, edit.start) + next + this.text.slice(edit.start + old.length), null];
    return edit.start + next.length;
  }
}
