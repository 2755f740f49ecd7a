// Which scripts there are, and which of them are checked.
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("..", import.meta.url));

/** @param {string[]} command */
const listedBy = (...command) => execFileSync("git", command, { cwd: ROOT, encoding: "utf8" }).split("\0");

/** @param {string} path */
const isScript = (path) => /\.[cm]?js$/.test(path);

/** @param {string[]} command */
export const scriptsListedBy = (...command) => listedBy(...command).filter(isScript);

/**
 * A page's script is known by its name under static/, which stays when it moves to another app.
 * @param {string} path
 */
export const staticName = (path) => path.split("/static/")[1];

export const files = listedBy("ls-files", "-z", "--cached", "--others", "--exclude-standard").filter((path) =>
  existsSync(join(ROOT, path)),
);
export const scripts = files.filter(isScript);

/** The server lays these over each other, so "../cards/card.js" may lead into another app. */
export const staticFolders = [
  ...new Set(scripts.filter(staticName).map((path) => join(ROOT, path.split("/static/")[0], "static"))),
];

export const exemptNames = readFileSync(join(ROOT, "scripts/unchecked_scripts.txt"), "utf8")
  .split(/\r?\n/)
  .filter((line) => line && !line.startsWith("#"));

export const exempt = scripts.filter((path) => exemptNames.includes(staticName(path)));
export const checked = scripts.filter((path) => !exempt.includes(path));
