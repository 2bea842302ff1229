import js from "@eslint/js";
import globals from "globals";

const BROWSER_CODE = "tools/console/src/main/resources/console/**";

export default [
  { ignores: ["**/target/", "cdk.out/", ".leanindex/"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  { ignores: [BROWSER_CODE], languageOptions: { globals: globals.node } },
  { files: [BROWSER_CODE], languageOptions: { globals: globals.browser } },
];
