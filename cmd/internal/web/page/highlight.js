// Colours one line of a rule file. Keywords are contextual, so a word is one only where it begins a
// statement, or leads a part of the statement that it stands in.

const reserved = new Set(["if", "then", "else", "and", "or", "not", "in"]);
const constants = new Set(["true", "false", "impassable"]);
const token = /(#.*)|(["“”][^"“”]*["“”]?)|(\d+(?:\.\d+)?)|([\p{L}_][\p{L}\p{M}\p{N}_]*)|(\S)/gu;
const longestLine = 2000;

/**
 * Returns a class for each UTF-16 unit of a line, or none for a line too long to be worth it.
 * @param {string} line
 * @param {Record<string, string[]>} keywords The parts that may follow each.
 * @returns {string[]}
 */
export function classify(line, keywords) {
  if (line.length > longestLine) return [];
  const classes = new Array(line.length).fill("");
  let starts = /** @type {boolean} */ (true), names = false, field = false, rest = 0;
  /** @type {string[]} */
  let parts = ["when"];
  for (const { 0: text, 1: comment, 2: quoted, 3: number, 4: word, index } of line.matchAll(token)) {
    const opens = (/** @type {string} */ phrase) => line.startsWith(phrase, index) && !/[\p{L}\p{N}_]/u.test(line[index + phrase.length] ?? "");
    const keyword = word && starts ? Object.keys(keywords).find(opens) : undefined;
    const part = word && !field && !starts ? parts.find(opens) : undefined;
    /** @type {boolean} */
    const prefix = starts && (text === "override" || text === "remove");
    let kind = "";
    if (comment) kind = "comment";
    else if (quoted) kind = "text";
    else if (number || constants.has(text)) kind = "number";
    else if (!word) kind = "sign";
    else if (keyword || prefix) kind = "keyword";
    else if (index < rest) kind = classes[index - 2] || "keyword";
    else if (part || reserved.has(text)) kind = "part";
    else if (names) kind = "name";
    classes.fill(kind, index, index + text.length);

    if (keyword) parts = keywords[keyword];
    rest = Math.max(rest, index + (keyword ?? part ?? "").length);
    names = keyword ? index === 0 || /^(override|remove) +$/.test(line.slice(0, index)) : names && (kind === "name" || text === ",");
    starts = prefix || text === "{" || text === ";";
    field = text === ".";
  }
  return classes;
}
