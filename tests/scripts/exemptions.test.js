import assert from "node:assert/strict";
import { test } from "node:test";
import { exempt, exemptNames, scriptsListedBy, staticName } from "../../scripts/script_files.js";

const RELEASE_0_1_0 = "a74b603";

test("only scripts of release 0.1.0 are exempt from the checks", () => {
  const released = scriptsListedBy("ls-tree", "-rz", "--name-only", RELEASE_0_1_0).map(staticName);
  assert.deepEqual(exemptNames.filter((name) => !released.includes(name)), []);
});

test("each exempt name is that of exactly one script", () => {
  assert.deepEqual(exempt.map(staticName).sort(), [...exemptNames].sort());
});
