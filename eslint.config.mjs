import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["bin/", ".tools/", "**/flowctl-results/", "bench/.build/", "compat/dist/"] },
  js.configs.recommended,
  {
    files: ["**/*.{js,mjs,cjs,jsx}"],
    languageOptions: { globals: globals.browser, parserOptions: { ecmaFeatures: { jsx: true } } },
    linterOptions: { reportUnusedDisableDirectives: "error" },
    rules: {
      "array-callback-return": "error",
      eqeqeq: ["error", "always", { null: "ignore" }],
      "no-throw-literal": "error",
      "no-unused-vars": ["error", { argsIgnorePattern: "^_" }],
      "no-var": "error",
      "prefer-const": ["error", { destructuring: "all" }],
    },
  },
  {
    files: ["**/*.{mjs,cjs}"],
    languageOptions: { globals: globals.node },
  },
  {
    files: ["chrome-extension/**/*.js"],
    languageOptions: { globals: { ...globals.webextensions, flowctlToolbox: "readonly" } },
  },
  {
    files: ["chrome-extension/firefox/**/*.js"],
    languageOptions: { globals: Object.fromEntries("Cc ChannelWrapper ChromeUtils Ci Cr Services cloneInto gBrowser tellWorker".split(" ").map((name) => [name, "readonly"])) },
  },
  {
    files: ["internal/results/view/js/snapshot/*.js"],
    languageOptions: { globals: { addLocators: "readonly" } },
  },
  {
    // A classic script, which shares its global scope with others. tsc checks its names.
    files: ["chrome-extension/toolbox/launcher.js"],
    languageOptions: { sourceType: "script" },
    rules: {
      "no-redeclare": ["error", { builtinGlobals: false }],
      "no-undef": "off",
      "no-unused-vars": ["error", { vars: "local", argsIgnorePattern: "^_" }],
      // A script may assign another script's top-level `let`, and only `var` survives being injected twice.
      "no-var": "off",
      "prefer-const": "off",
    },
  },
];
