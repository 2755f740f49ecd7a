import js from "@eslint/js";
import globals from "globals";
import { exempt } from "./scripts/script_files.js";

const PAGES = ["**/static/**/*.{js,mjs,cjs}"];
// Their types are in scripts/page_globals.d.ts.
const ON_EVERY_PAGE = { gettext: false, ngettext: false, pgettext: false, interpolate: false, htmx: false };

export default [
  { ignores: [...exempt, ".venv", "build", "data", "htmlcov"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  { files: PAGES, languageOptions: { ecmaVersion: 2022, globals: { ...globals.browser, ...ON_EVERY_PAGE } } },
  { ignores: PAGES, languageOptions: { globals: globals.nodeBuiltin } },
];
