import assert from "node:assert/strict";
import { test } from "node:test";

// A screen of 1000 by 500 pixels, on which a line is as high as its type and a table 20 ems wide.
const holder = { clientWidth: 1000, clientHeight: 500, style: { fontSize: "", setProperty() {} }, replaceChildren() {} };
const typeSize = () => 5 * parseFloat(holder.style.fontSize.replace("calc(", ""));
Object.assign(globalThis, {
  document: { documentElement: { lang: "en" }, importNode: (/** @type {object} */ node) => node },
  getComputedStyle: () => ({ fontSize: `${typeSize()}px`, getPropertyValue: () => "10" }),
});
const { pagesOf } = await import("../../tournaments/wall/static/wall/paging.js");

/** @type {(lines: number, index?: number) => object} */
const row = (lines, index) => ({ index, getBoundingClientRect: () => ({ height: lines * typeSize() }) });

function emptyTable() {
  /** @type {object[]} */
  const rows = [];
  return { rows, tHead: row(1), append() {}, createTBody: () => ({ append: rows.push.bind(rows) }) };
}

/**
 * Gives the rows' numbers, by page and column.
 * @param {number[]} lines How many each row has.
 * @returns {number[][][]}
 */
function paged(lines) {
  const source = {
    dataset: {},
    tHead: { cloneNode() {} },
    tBodies: [{ rows: lines.map(row) }],
    cloneNode: emptyTable,
    querySelectorAll: () => [{ classList: { toggle() {} } }],
  };
  const template = { content: { firstElementChild: source } };
  /** @type {{rows: {index: number}[]}[][]} */
  const pages = pagesOf({ querySelector: (/** @type {string} */ name) => (name === "template" ? template : holder) });
  return pages.map((page) => page.map((table) => table.rows.map(({ index }) => index)));
}

test("a short list gets the largest type", () => {
  assert.deepEqual(paged([1, 1, 1]), [[[0, 1, 2]]]);
  assert.equal(typeSize(), 35);
});

test("a longer list gets smaller type and even columns before it gets a second page", () => {
  assert.deepEqual(paged(Array(30).fill(1)).map((page) => page.map((column) => column.length)), [[15, 15]]);
  assert.equal(typeSize(), 25);
});

test("a long list shows each row once and in order, and no column overflows", () => {
  const lines = Array.from({ length: 200 }, (_, n) => 1 + (n % 3));
  const pages = paged(lines);
  assert.deepEqual(pages.flat(2), [...lines.keys()]);
  assert.ok(pages.every((page) => page.length <= 2));
  for (const column of pages.flat()) assert.ok(column.reduce((sum, n) => sum + lines[n], 1) * typeSize() <= 500);
  assert.equal(typeSize(), 19);
});

test("a row taller than the screen is set smaller, not cut off", () => {
  assert.deepEqual(paged([40]), [[[0]]]);
  assert.ok(41 * typeSize() <= 500);
});
