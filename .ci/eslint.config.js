import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["**/dist/"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "prefer-const": "error", "no-var": "error" } },
  { files: ["api/**", ".ci/browser/**"], languageOptions: { globals: globals.browser } },
  { ignores: ["api/**"], languageOptions: { globals: globals.node } },
];
