// Checks every script, style sheet and template of the pages against the browsers that package.json states.
import { relative } from "node:path";
import { fileURLToPath } from "node:url";
import { ALLOWED } from "./browsers/allowed.js";
import { problemsIn } from "./browsers/check.js";
import { files, ROOT } from "./script_files.js";

// The pages get this same file from django-htmx. A test keeps the two releases in step.
const htmx = relative(ROOT, fileURLToPath(import.meta.resolve("htmx.org/dist/htmx.min.js")));
const paths = [...files.filter((path) => /\/static\/.*\.([cm]?js|css)$|\/templates\/.*\.html$/.test(path)), htmx];

process.chdir(ROOT);
const problems = problemsIn(paths, ALLOWED);
console.log([...problems, `browsers: ${problems.length} problems in ${paths.length} files`].join("\n"));
if (problems.length) console.log('See "Older browsers" in docs/development.md.');
process.exitCode = problems.length ? 1 : 0;
