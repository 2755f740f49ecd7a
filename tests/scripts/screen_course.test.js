import assert from "node:assert/strict";
import { test } from "node:test";
import { isLeftBehind, newCall, newNotice, tableToOpen } from "../../tournaments/screen/static/screen/course.js";

/**
 * @param {number} id
 * @param {object | null} seat
 * @param {object | null} table
 * @returns {any}
 */
const card = (id, seat = null, table = null) => ({ id, seat: seat && { pairing: 1, table: 3, ...seat }, table });
const live = (/** @type {string} */ key) => ({ key, is_live: true });

test("a match in play is not left for another event's, which opens when it ends", () => {
  const cards = [card(1, {}, live("a")), card(2, {}, live("b"))];
  assert.equal(tableToOpen(cards, { key: "", isPlaying: false }), "a");
  assert.equal(tableToOpen(cards, { key: "b", isPlaying: true }), null);
  assert.equal(tableToOpen(cards, { key: "a", isPlaying: false }), "b");
  assert.equal(tableToOpen([card(1, null, { key: "a", is_live: false })], { key: "", isPlaying: false }), null);
});

test("a draw, a start, another table and a redraw each call once", () => {
  const steps = [
    card(1),
    card(1, { has_started: false }),
    card(1, { has_started: true }),
    card(1, { has_started: true, table: 9 }),
    card(1, { has_started: true, pairing: 2 }),
  ];
  const calls = steps.slice(1).map((step, n) => newCall([steps[n]], [step])?.isNewMatch);
  assert.deepEqual(calls, [true, false, false, true]);
  for (const step of steps) assert.equal(newCall([step], [{ ...step, result: "changed" }]), null);
});

test("a table that closes calls nobody", () => {
  const [open, closed] = [true, false].map((isLive) => card(1, { has_started: true }, { key: "a", is_live: isLive }));
  assert.equal(newCall([open], [closed]), null);
  assert.equal(newCall([open], [card(1)]), null);
});

test("a finished table stays on show only while it is the latest thing that happened", () => {
  const over = { key: "a", is_live: false, is_past: false };
  assert.equal(isLeftBehind([card(1, null, over)], "a", true), false);
  assert.equal(isLeftBehind([card(1, null, { ...over, is_past: true })], "a", true), true);
  assert.equal(isLeftBehind([card(1, {}, over)], "a", true), true);
  assert.equal(isLeftBehind([card(1, null, over), card(2, {})], "a", true), true);
  // A later match was forfeited, and so never had a table.
  assert.equal(isLeftBehind([card(1)], "a", true), true);
  assert.equal(isLeftBehind([card(1)], "a", false), false);
});

test("a lost seat, a bye and a result to check are noticed once, and a finished match is not", () => {
  const seated = { ...card(1, {}), round: 1, heading: "started" };
  const done = { ...card(1), round: 1, played: 1, heading: "waiting" };
  const bye = { ...done, round: 2, heading: "bye" };
  const asked = { ...seated, must_confirm: true };
  const isNoticed = (/** @type {any} */ old, /** @type {any} */ fresh) => newNotice([old], [fresh]) === fresh;
  assert.ok(isNoticed(seated, { ...done, played: null }) && isNoticed(done, bye) && isNoticed(seated, asked));
  assert.ok(isNoticed(seated, bye));
  assert.ok(!isNoticed(seated, done) && !isNoticed(bye, bye) && !isNoticed(asked, asked) && !isNoticed(asked, done));
  // Someone who is out hears nothing of later rounds.
  assert.ok(!isNoticed(done, { ...done, round: 2 }));
});
