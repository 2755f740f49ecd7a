// Resolves a script's imports as the server does, which serves all apps' static folders as one.
import { existsSync } from "node:fs";
import { join, posix } from "node:path";
import { pathToFileURL } from "node:url";

/** @type {string[]} */
let folders = [];

/** @param {string[]} staticFolders */
export function initialize(staticFolders) {
  folders = staticFolders;
}

/** @type {import("node:module").ResolveHook} */
export function resolve(specifier, context, next) {
  const importer = context.parentURL?.match(/.*\/static\/(.+)/)?.[1];
  if (!importer) return next(specifier, context);
  const name = posix.join(posix.dirname(importer), specifier);
  const file = folders.map((folder) => join(folder, name)).find(existsSync);
  return next(file ? pathToFileURL(file).href : specifier, context);
}
