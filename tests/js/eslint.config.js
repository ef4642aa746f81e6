import css from "@eslint/css";
import js from "@eslint/js";
import baseline from "eslint-plugin-baseline-js";
import globals from "globals";

/** The pages use only what Chrome, Firefox and Safari all had by the end of this year. */
const YEAR = 2023;

export default [
  { ...js.configs.recommended, files: ["**/*.js", "**/*.mjs"], languageOptions: { globals: { ...globals.browser, ...globals.node } } },
  {
    files: ["src/**/*.js"],
    plugins: { "baseline-js": baseline },
    rules: {
      "baseline-js/use-baseline": ["error", { available: YEAR, includeWebApis: { preset: "safe" }, includeJsBuiltins: { preset: "safe" } }],
    },
  },
  {
    files: ["src/**/*.css"],
    plugins: { css },
    language: "css/css",
    rules: {
      "css/no-invalid-at-rules": "error",
      "css/no-invalid-properties": ["error", { allowUnknownVariables: true }],
      "css/use-baseline": ["error", { available: YEAR }],
    },
  },
];
