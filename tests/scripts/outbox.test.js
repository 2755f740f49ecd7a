import assert from "node:assert/strict";
import { test } from "node:test";
import { Outbox } from "../../tournaments/scorekeeping/static/scorekeeping/outbox.js";

function phone() {
  const items = new Map();
  const storage = { getItem: items.get.bind(items), setItem: items.set.bind(items), removeItem: items.delete.bind(items) };
  return { items, open: () => new Outbox(() => storage, "table") };
}

/** @type {(outbox: Outbox, ...labels: string[]) => Outbox} */
function tapped(outbox, ...labels) {
  for (const label of labels) outbox.add({ address: "/hand/", fields: {}, revision: 4, label });
  return outbox;
}

test("steps outlive the page, and go in order with rising revisions", async () => {
  const { items, open } = phone();
  await assert.rejects(tapped(open(), "a", "b").send(() => Promise.reject(new Error("no Wi-Fi"))));
  /** @type {string[]} */
  const sent = [];
  await open().send(async ({ label, revision }) => (sent.push(label + revision), ""));
  assert.deepEqual(sent, ["a4", "b5"]);
  assert.equal(items.size, 0);
});

test("a refusal holds the later steps back until the player insists", async () => {
  const outbox = tapped(phone().open(), "a", "b");
  let calls = 0;
  const refuse = async () => (calls++, "stale");
  await outbox.send(refuse);
  await outbox.send(refuse);
  assert.equal(calls, 1);
  outbox.insist(9);
  assert.deepEqual(outbox.steps.map((step) => [step.revision, step.refusal]), [[9, undefined], [10, undefined]]);
});

test("a step that is dropped while it is being sent takes no other with it", async () => {
  const outbox = tapped(phone().open(), "a");
  /** @type {string[]} */
  const sent = [];
  await outbox.send(async ({ label }) => {
    if (sent.push(label) === 1) outbox.dropLast(), tapped(outbox, "b");
    return "";
  });
  assert.deepEqual(sent, ["a", "b"]);
});

test("with storage turned off, steps are still kept by the page", () => {
  const outbox = new Outbox(() => { throw new Error("denied"); }, "table");
  assert.equal(tapped(outbox, "a").steps.length, 1);
});
