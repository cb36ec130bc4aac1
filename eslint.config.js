import js from "@eslint/js";
import globals from "globals";

const markup = ["innerHTML", "outerHTML", "insertAdjacentHTML"];

export default [
  js.configs.recommended,
  {
    files: ["cmd/internal/web/page/*.js", "tools/page/*/*.js"],
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "no-eval": "error",
      "no-shadow": "error",
      "no-var": "error",
      "prefer-const": "error",
      "no-restricted-properties": ["error", ...markup.map((property) => ({ property, message: "Text from files must stay text: use el from dom.js." }))],
    },
  },
  {
    // tools/page joins these into one script.
    files: ["tools/page/script/*.js"],
    languageOptions: { globals: { installGo: "readonly", startEngine: "readonly" } },
    rules: { "no-redeclare": ["error", { builtinGlobals: false }], "no-unused-vars": ["error", { varsIgnorePattern: "^startEngine$" }] },
  },
];
