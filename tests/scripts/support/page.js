// Loaded before each test file: what a page gives its scripts, in English and without a document.
import { register } from "node:module";
import { staticFolders } from "../../../scripts/script_files.js";

register("./static_imports.js", import.meta.url, { data: staticFolders });

/** @type {Map<string, string>} */
const stored = new Map();

const page = {
  gettext: (/** @type {string} */ text) => text,
  pgettext: (/** @type {string} */ _context, /** @type {string} */ text) => text,
  /** @type {typeof ngettext} */
  ngettext: (singular, plural, count) => (count === 1 ? singular : plural),
  /** @type {(pattern: string, values: any, named?: boolean) => string} */
  interpolate: (pattern, values, named) =>
    named ? pattern.replace(/%\((\w+)\)s/g, (_, name) => values[name]) : pattern.replace(/%s/g, () => values.shift()),
  localStorage: {
    getItem: (/** @type {string} */ key) => stored.get(key) ?? null,
    setItem: stored.set.bind(stored),
    clear: stored.clear.bind(stored),
  },
};
Object.assign(globalThis, page);
