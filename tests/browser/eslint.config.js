// Run from the top of the repository, so that the player's scripts are covered too.
import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { files: ["src/**/*.js"], languageOptions: { sourceType: "script", globals: globals.browser } },
  { files: ["tests/**/*.js", "docs/**/*.js"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
