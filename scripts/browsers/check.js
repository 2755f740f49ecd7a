// Finds what files use that a stated browser lacks, and that nobody has allowed.
import { readFileSync } from "node:fs";
import { readCalls } from "./calls.js";
import { usesInStyles } from "./styles.js";
import { browsersLacking, isTooNew } from "./support.js";
import { usesInSyntax } from "./syntax.js";
import { usesInTemplate } from "./templates.js";

/**
 * Features that may be used, in the files whose paths end so or else everywhere.
 * @typedef {{features: string[], files?: string[], why: string}} Allowance
 */

/**
 * A comment allows a feature on its own line and the next, by the end of its path: "older-browsers: Array.at, because…"
 * @param {string} text
 * @param {import("./support.js").Use} use
 */
function isAllowedByComment(text, { feature, line }) {
  const nearby = text.split("\n").slice(Math.max(line - 2, 0), line).join("\n");
  return [...nearby.matchAll(/older-browsers: ([\w.-]+), \w/g)].some(([, name]) => `.${feature}`.endsWith(`.${name}`));
}

/**
 * @param {string[]} paths Scripts, style sheets and templates.
 * @param {Allowance[]} allowances
 */
export function problemsIn(paths, allowances) {
  const callsIn = readCalls(paths.filter((path) => path.endsWith("js")));
  const unused = new Set(allowances.flatMap(({ features }) => features));

  /** @type {(path: string, text: string) => import("./support.js").Use[]} */
  function usesIn(path, text) {
    if (path.endsWith(".css")) return usesInStyles(text);
    return path.endsWith(".html") ? usesInTemplate(text) : [...usesInSyntax(text), ...callsIn(path)];
  }

  /** @param {string} path */
  function problemsInFile(path) {
    const text = readFileSync(path, "utf8");
    const allowed = allowances
      .filter(({ files = [""] }) => files.some((file) => path.replaceAll("\\", "/").endsWith(file)))
      .flatMap(({ features }) => features);
    const uses = usesIn(path, text).filter((use) => isTooNew(use.feature) && !isAllowedByComment(text, use));
    for (const { feature } of uses) if (allowed.includes(feature)) unused.delete(feature);
    return uses
      .filter(({ feature }) => !allowed.includes(feature))
      .map(({ feature, line }) => `${path}:${line}: ${feature} is not in ${browsersLacking(feature).join(" or ")}`);
  }

  const problems = paths.flatMap((path) => {
    try {
      return problemsInFile(path);
    } catch (error) {
      return [`${path}: cannot be read: ${error}`];
    }
  });
  return [...new Set(problems), ...[...unused].map((feature) => `${feature} is allowed, but nothing uses it`)];
}
