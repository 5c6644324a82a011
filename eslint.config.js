import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["_build", "_drafts", ".venv", "build"] },
  js.configs.recommended,
  {
    languageOptions: {
      // The last three come from MathJax and Sphinx.
      globals: {
        ...globals.browser,
        MathJax: "readonly",
        Documentation: "readonly",
        DOCUMENTATION_OPTIONS: "readonly",
      },
    },
    rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" },
  },
];
