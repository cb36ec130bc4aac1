// Runs the grammar in the engine that VS Code uses.
"use strict";

const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { test } = require("node:test");
const oniguruma = require("vscode-oniguruma");
const textmate = require("vscode-textmate");

const grammarPath = path.join(__dirname, "../syntaxes/rule.tmLanguage.json");

const loading = new textmate.Registry({
  onigLib: oniguruma.loadWASM(fs.readFileSync(require.resolve("vscode-oniguruma/release/onig.wasm"))).then(() => oniguruma),
  loadGrammar: async () => textmate.parseRawGrammar(fs.readFileSync(grammarPath, "utf8"), grammarPath),
}).loadGrammar("source.rule");

/**
 * Returns the pieces of a text whose innermost scope matches.
 * @param {string} text
 * @param {RegExp} scope
 */
async function pieces(text, scope) {
  const grammar = await loading;
  assert.ok(grammar);
  let state = textmate.INITIAL;
  return text.split("\n").flatMap((line) => {
    const { tokens, ruleStack } = grammar.tokenizeLine(line, state);
    state = ruleStack;
    return tokens.filter((t) => scope.test(t.scopes.at(-1) ?? "")).map((t) => line.slice(t.startIndex, t.endIndex));
  });
}

const keywords = /^(storage|keyword\.control|keyword\.other)/;

test("keywords are contextual", async () => {
  const text = `input step: 0..4 step 2; input cost = 1
terrain forêt = cost { range = 2 }
rule on on walk when not when {
  choose to: stance
  cost = (to +
    cost) when to > 1; round up to 5
}`;
  const want = "input,step,input,terrain,rule,on,when,not,choose,cost,when,round up,to";
  assert.equal((await pieces(text, keywords)).join(), want);
});

test("the lines of a test have keywords of their own", async () => {
  const text = `test "t" { for from: a | b; map "m" from "p"; reach safe as r; expect turns == 1 when from.wet }`;
  assert.equal((await pieces(text, keywords)).join(), "test,for,map,from,reach,safe,as,expect,when");
});

test("a # in a text starts no comment", async () => {
  const text = 'terrain wall = 1.5 { aliases = ["#"] } # Solid.\ninput a: 1..6';
  assert.deepEqual(await pieces(text, /^comment/), ["# Solid."]);
  assert.deepEqual(await pieces(text, /^constant\.numeric/), ["1.5", "1", "6"]);
});

test("every keyword of the language is highlighted", async () => {
  const forms = fs.readFileSync(path.join(__dirname, "../../../lang/forms.go"), "utf8");
  const found = [...forms.matchAll(/newForm\("([a-z ]+)", \S+ (\w+)/gm)];
  assert.ok(found.length > 30);
  for (const [, keyword, place] of found) {
    const text = place === "inFile" ? `${keyword} x` : `move m {\n${keyword} x`;
    assert.equal((await pieces(text, keywords)).at(-1), keyword);
  }
});
