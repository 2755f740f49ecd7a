// `tsc --checkJs` on the checked scripts. The command itself would also report on the exempt ones that they import.
import { join } from "node:path";
import ts from "typescript";
import { checked, ROOT, staticFolders, staticName } from "./script_files.js";

const { config } = ts.readConfigFile(join(ROOT, "tsconfig.json"), ts.sys.readFile);
const { options, fileNames: declarations, errors } = ts.parseJsonConfigFileContent(config, ts.sys, ROOT);

/**
 * @param {string[]} paths
 * @param {string[]} types
 */
function problemsIn(paths, types) {
  const files = [...declarations, ...paths.map((path) => join(ROOT, path))];
  const program = ts.createProgram(files, { ...options, types, rootDirs: staticFolders });
  return files.flatMap((file) => ts.getPreEmitDiagnostics(program, program.getSourceFile(file)));
}

const problems = ts.sortAndDeduplicateDiagnostics([
  ...errors,
  ...problemsIn(checked.filter(staticName), []),
  ...problemsIn(checked.filter((path) => !staticName(path)), ["node"]),
]);
const host = { getCanonicalFileName: String, getCurrentDirectory: () => ROOT, getNewLine: () => "\n" };
console.log(`${ts.formatDiagnostics(problems, host)}tsc: ${problems.length} errors in ${checked.length} scripts`);
process.exitCode = problems.length ? 1 : 0;
