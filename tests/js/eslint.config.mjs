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

/**
 * @param {string} files
 * @param {string} regex Matches the imports that those files may not make.
 * @param {string} message
 * @returns {import("eslint").Linter.Config}
 */
function forbidImports(files, regex, message) {
  return { files: [files], rules: { "no-restricted-imports": ["error", { patterns: [{ regex, message }] }] } };
}

const STAY_INSIDE = "shared/ imports nothing from outside itself.";

export default [
  { ignores: ["foundry-module/shared/replies.mjs"] },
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
    files: ["tests/js/*.test.mjs", "tests/js/served.mjs"],
    languageOptions: { globals: globals.node },
    rules: { "jsdoc/require-jsdoc": "off", "jsdoc/require-param": "off", "jsdoc/require-returns": "off" },
  },
  {
    files: ["foundry-module/scripts/**"],
    languageOptions: { globals: Object.fromEntries(FOUNDRY_GLOBALS.map((name) => [name, "readonly"])) },
  },
  forbidImports("server/pursuit/web/pages/**", "/foundry(?!/shared/)[/-]", "Pages use only the module's shared/."),
  forbidImports("foundry-module/shared/**", "^[^.]|\\.\\./", STAY_INSIDE),
  forbidImports("foundry-module/shared/*/*", "^[^.]|\\.\\./\\.\\./", STAY_INSIDE),
];
