// Paths are relative to the repository's root, where the `lint` script runs ESLint.
import js from "@eslint/js";
import stylistic from "@stylistic/eslint-plugin";
import jsdoc from "eslint-plugin-jsdoc";
import globals from "globals";

const FOUNDRY_GLOBALS = [
  "canvas",
  "ChatMessage",
  "Combat",
  "CONFIG",
  "CONST",
  "Folder",
  "foundry",
  "game",
  "Hooks",
  "Item",
  "JournalEntry",
  "Macro",
  "PIXI",
  "Roll",
  "ui",
];

export default [
  { ignores: ["foundry-module/scripts/shared/replies.mjs"] },
  js.configs.recommended,
  jsdoc.configs["flat/recommended-typescript-flavor-error"],
  {
    languageOptions: { globals: globals.browser },
    plugins: { "@stylistic": stylistic },
    rules: {
      "@stylistic/max-len": ["error", { code: 120 }],
      "@stylistic/quotes": ["error", "double", { avoidEscape: true }],
      "@stylistic/semi": "error",
      "no-unused-vars": ["error", { argsIgnorePattern: "^_" }],
      // Types are required; prose only where it adds something.
      "jsdoc/require-param-description": "off",
      "jsdoc/require-property-description": "off",
      "jsdoc/require-returns-description": "off",
      "jsdoc/require-param": ["error", { checkDestructured: false }],
      "jsdoc/check-param-names": ["error", { checkDestructured: false }],
      "jsdoc/require-returns": ["error", { checkGetters: false }],
      "jsdoc/require-jsdoc": ["error", { exemptEmptyFunctions: true }],
      "jsdoc/tag-lines": "off",
    },
  },
  {
    files: ["tests/js/*.test.mjs"],
    languageOptions: { globals: globals.node },
    rules: { "jsdoc/require-jsdoc": "off", "jsdoc/require-param": "off", "jsdoc/require-returns": "off" },
  },
  {
    files: ["foundry-module/**"],
    languageOptions: { globals: Object.fromEntries(FOUNDRY_GLOBALS.map((name) => [name, "readonly"])) },
  },
];
