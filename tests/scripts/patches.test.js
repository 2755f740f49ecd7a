import assert from "node:assert/strict";
import { test } from "node:test";
import { patched, piecesOf } from "../../core/static/site/patches.js";

test("regions are cut before each opening tag, and nowhere else", () => {
  assert.deepEqual(piecesOf(["1 &lt;b<i>2</i>", ""]), ["<section>1 &lt;b", "<i>2</i></section>", "<section></section>"]);
});

test("a patch copies runs from ahead and behind, and adds new pieces", () => {
  assert.deepEqual(patched(["a", "b", "c", "d"], [2, 2, "x", -3, 1]), ["c", "d", "x", "a"]);
});
