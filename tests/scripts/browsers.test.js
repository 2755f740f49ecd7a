import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { test } from "node:test";
import { problemsIn } from "../../scripts/browsers/check.js";
import { isKnown } from "../../scripts/browsers/support.js";
import { SYNTAX_FEATURES } from "../../scripts/browsers/syntax.js";

/** A file's kind, its text, and what the check must say of it, if anything. */
const CASES = [
  ["js", "export const last = (rows) => rows.at(-1);", "Array.at is not in chrome 80 or safari_ios 13.4"],
  ["js", "export const last = 'abc'.at(-1);", "String.at"],
  ["js", "export const sorted = [2, 1].toSorted();", "Array.toSorted"],
  ["js", "export const has = Object.hasOwn({}, 'a');", "Object.hasOwn"],
  ["js", "export const copy = structuredClone({});", "api.structuredClone"],
  ["js", "export const idle = () => window.requestIdleCallback(() => {});", "requestIdleCallback"],
  ["js", "export const by = ({ submitter }) => submitter;", "SubmitEvent.submitter"],
  ["js", "document.createElement('form').requestSubmit();", "HTMLFormElement.requestSubmit"],
  ["js", "matchMedia('print').addEventListener('change', () => {});", "MediaQueryList.change_event"],
  ["js", "document.querySelector('li:has(b)');", "selectors.has"],
  ["js", "export class Player { #parts; }", "private_class_fields is not in safari_ios 13.4"],
  ["js", "export class Player { #show() {} }", "private_class_methods"],
  ["js", "export class Player { index = 0; }", "public_class_fields"],
  ["js", "export let a; a ??= 1;", "nullish_coalescing_assignment"],
  ["js", "export const a = await fetch('/');", "await.top_level"],
  ["js", "export const a = /(?<!x)y/;", "lookbehind_assertion"],
  ["js", "export const a = /[a--b]/v;", "is not ES2022"],
  ["js", "export const a = (rows) => rows?.at(-1); // older-browsers: toSorted, another feature", "Array.at"],
  ["js", "export const a = (rows) => rows.at(-1); // older-browsers: Array.at", "Array.at"],
  ["js", "// older-browsers: Array.at, for a reason\nexport const a = (rows) => rows.at(-1);"],
  ["js", "export const a = async (event) => (await event.at?.b) ?? event.at; navigator.vibrate?.(9);"],
  ["js", "const clock = { at() {} }; clock.at(); const structuredClone = () => '.at( #a'; structuredClone();"],
  ["css", "a { width: clamp(27px, 6.6cqw, 38px) }", "container_query_length_units"],
  ["css", "a { --w: 30px; --w: 6cqw }", "container_query_length_units"],
  ["css", "a { width: 9px; width: calc(var(--a) * 1cqw) }", "container_query_length_units"],
  ["css", "@container (min-width: 9em) { a { top: 0 } }", "at-rules.container"],
  ["css", "a { inset: 0 }", "properties.inset"],
  ["css", "a { display: flex; gap: 1px }", "gap.flex_context"],
  ["css", "@supports (gap: 1px) { a { display: flex; gap: 1px } }", "gap.flex_context"],
  ["css", "a:has(b) { top: 0 }", "selectors.has"],
  ["css", "@supports not selector(:has(*)) { a:has(b) { top: 0 } }", "selectors.has"],
  ["css", "a:not(.b, .c) { top: 0 }", "not.selector_list"],
  ["css", "a { b { top: 0 } }", "selectors.nesting"],
  ["css", "a { color: color-mix(in srgb, red, blue) }", "color-mix"],
  ["css", "a { overflow: clip }", "overflow.clip"],
  ["css", "a { user-select: none }", "user-select"],
  ["css", "@media (width <= 40rem) { a { top: 0 } }", "range_syntax"],
  ["css", "a { display: grid; gap: 1px; height: 100vh; height: 100dvh; box-shadow: inset 0 0 red }"],
  ["css", "a { -webkit-user-select: none; user-select: none } /* inset: 0 */"],
  ["css", "@supports (width: 1cqw) { a { --w: 6cqw } } @supports selector(:has(*)) { a:has(b) { top: 0 } }"],
  ["html", "{% if a %}\n<dialog>{% endif %}", ":2: html.elements.dialog"],
  ["html", "<p {% if a %}inert{% endif %}>", "global_attributes.inert"],
  ["html", '<p style="aspect-ratio: {{ ratio|floatformat:"2" }}">', "aspect-ratio"],
  ["html", "<p>\n<style>\np { inset: 0 }</style>", ":3: css.properties.inset"],
  ["html", '{# <dialog> #}{% include "a.html" with style="inset: 0" %}<p style="--rows: {{ rows }}">'],
  ["html", "<style>{{ styles }}</style>"],
  ["allowed.css", "a { inset: 0 }"],
];

const folder = mkdtempSync(join(tmpdir(), "browsers-"));
const paths = CASES.map(([kind], index) => join(folder, `case-${index}.${kind}`));
paths.forEach((path, index) => writeFileSync(path, CASES[index][1]));
const features = ["css.properties.inset", "css.properties.zoom"];
const problems = problemsIn(paths, [{ features, files: ["allowed.css"], why: "To try it." }]);
rmSync(folder, { recursive: true });

CASES.forEach(([, text, expected], index) => {
  test(`${expected ? "refuses" : "accepts"} ${text}`, () => {
    const found = problems.filter((problem) => problem.includes(basename(paths[index])));
    if (expected) assert.ok(found.some((problem) => problem.includes(expected)), `found ${found}`);
    else assert.deepEqual(found, []);
  });
});

test("an allowance that nothing uses is reported", () => {
  assert.deepEqual(problems.filter((problem) => problem.includes("is allowed")), ["css.properties.zoom is allowed, but nothing uses it"]);
});

test("the data knows each piece of syntax by the name that the check gives it", () => {
  assert.deepEqual(SYNTAX_FEATURES.filter((feature) => !isKnown(feature)), []);
});
