// What MDN's compatibility data says about the browsers that package.json states.
import { createRequire } from "node:module";
import browserslist from "browserslist";
import { ROOT } from "../script_files.js";

/**
 * A feature, by its path in the data, and the line that uses it.
 * @typedef {{feature: string, line: number}} Use
 * @typedef {import("@mdn/browser-compat-data").Identifier} Entry
 * @typedef {import("@mdn/browser-compat-data").BrowserName} Browser
 */

/** @type {Entry} */
const DATA = createRequire(import.meta.url)("@mdn/browser-compat-data");

/** @param {string} version */
function rank(version) {
  const [major, minor = 0] = version.replace("≤", "").split(".").map(Number);
  return major * 1000 + minor;
}

/** The oldest stated version of each browser, under the data's name for that browser. */
const OLDEST = new Map(
  browserslist(null, { path: ROOT })
    .map((name) => name.replace("ios_saf", "safari_ios").split(/[ -]/))
    .sort((a, b) => rank(b[1]) - rank(a[1]))
    .map(([browser, version]) => [/** @type {Browser} */ (browser), version]),
);

/**
 * @param {string} feature
 * @returns {Entry | undefined}
 */
const entryOf = (feature) =>
  feature.split(".").reduce((entry, name) => entry && Object.hasOwn(entry, name) && entry[name], /** @type {any} */ (DATA)) ||
  undefined;

/** @param {string} feature */
export const isKnown = (feature) => entryOf(feature) !== undefined;

/** @param {string} feature */
export const namesUnder = (feature) => Object.keys(entryOf(feature) ?? {}).filter((name) => name !== "__compat");

/**
 * The stated browsers that lack a feature, as in "chrome 80". A partial implementation counts as having it.
 * @param {string} feature
 * @param {string[]} prefixes Those under which it is used as well.
 */
export function browsersLacking(feature, prefixes = []) {
  const support = entryOf(feature)?.__compat?.support;
  if (!support) return [];
  return [...OLDEST]
    .filter(([browser, oldest]) =>
      [support[browser] ?? []]
        .flat()
        .filter(({ flags, alternative_name: alias, prefix }) => !flags && !alias && (!prefix || prefixes.includes(prefix)))
        .every(
          ({ version_added: added, version_removed: removed }) =>
            !(added && rank(added) <= rank(oldest) && !(removed && rank(removed) <= rank(oldest))),
        ),
    )
    .map((lacking) => lacking.join(" "));
}

/** @param {string} feature */
export const isTooNew = (feature) => browsersLacking(feature).length > 0;
