import assert from "node:assert/strict";
import { test } from "node:test";

/** @type {(lang: string, names: string) => Promise<string>} */
async function sorted(lang, names) {
  Object.assign(globalThis, { document: { documentElement: { lang } } });
  // The script reads the language as it loads, so each language needs its own copy.
  const { sortByName } = await import(`../../tournaments/wall/static/wall/name-order.js?${lang}`);
  let rows = names.split(" ").map((textContent) => ({ cells: [{ firstChild: { textContent } }] }));
  sortByName({ tBodies: [{ rows, replaceChildren: (/** @type {typeof rows} */ ...given) => (rows = given) }] });
  return rows.map((row) => row.cells[0].firstChild.textContent).join(" ");
}

test("names go by pinyin, and numbers by their value", async () => {
  assert.equal(await sorted("zh-hans", "张三 李10队 王五 陈东 李2队"), "陈东 李2队 李10队 王五 张三");
});

test("a surname goes by how it is read as a surname", async () => {
  assert.equal(await sorted("zh-hans", "曾一 单二 解三 张四 李五 王六 仇七"), "李五 仇七 单二 王六 解三 曾一 张四");
});

test("those who share such a surname stay together", async () => {
  assert.equal(await sorted("zh-hans", "解中 谢中 解安 谢安"), "谢安 谢中 解安 解中");
});

test("Traditional Chinese goes by strokes", async () => {
  assert.equal(await sorted("zh-Hant", "陳東 王五 丁一 李四"), "丁一 王五 李四 陳東");
});
