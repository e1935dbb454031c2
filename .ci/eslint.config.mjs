import js from "@eslint/js";
import globals from "globals";

// These are older than this check. Add nothing to the list, and take off a file that goes.
const UNCHECKED = [
  "static/js/app.js",
  "static/js/clock.js",
  "static/js/crier.js",
  "static/js/focus.js",
  "static/js/live.js",
  "static/js/morph.js",
  "static/js/motion.js",
  "static/js/notices.js",
  "static/js/panels.js",
  "static/js/search.js",
];

export default [
  { ignores: UNCHECKED },
  js.configs.recommended,
  {
    languageOptions: { globals: { ...globals.browser, htmx: "readonly" } },
    rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" },
  },
];
