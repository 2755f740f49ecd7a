import assert from "node:assert/strict";
import { test } from "node:test";
import { namesIn } from "../../tournaments/clubs/static/clubs/names.js";

test("a pasted list loses its numbering and is parted into names", () => {
  const pasted = "1. 甲一\r\n２、乙 二\n\n丙三 丁四，Ann Lee\n";
  assert.deepEqual(namesIn(pasted), ["甲一", "乙 二", "丙三", "丁四", "Ann Lee"]);
});
