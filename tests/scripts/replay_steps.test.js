import assert from "node:assert/strict";
import { test } from "node:test";
import { decisionAt, indexOfEvent, prepare, trickStart } from "../../games/replay/static/replay/hand.js";

const DEALT = { phase: "play", level: "2", awaited: [0], to_beat: null, holding0: ["S3", "S4"], holding1: ["S9"] };
const THREE = { cards: ["S3"] };
const { steps } = prepare({
  steps: [
    { type: "HandDealt", seq: 10, changes: DEALT },
    { type: "CardsPlayed", seq: 11, seat: 0, leads: true, changes: { action0: THREE, holding0: ["S4"], to_beat: 0, awaited: [1] } },
    { type: "Refused", seq: 11, seat: 0, changes: {} },
    { type: "Passed", seq: 12, seat: 1, changes: { to_beat: null, awaited: [0] } },
    { type: "CardsPlayed", seq: 14, seat: 0, leads: true, changes: { holding0: [] } },
    { type: "HandRewound", seq: 15, before: 14, changes: { holding0: ["S4"] } },
    { type: "CardsPlayed", seq: 16, seat: 0, leads: true, changes: { holding0: [], phase: "over", awaited: [] } },
    { type: "Now", changes: {} },
  ],
});

test("each step has the whole table before and after it", () => {
  const { before, picture, play } = steps[1];
  assert.deepEqual([before.holding0, picture.holding0, picture.holding1, play], [["S3", "S4"], ["S4"], ["S9"], THREE]);
});

test("a trick that is taken back and played again keeps its number", () => {
  assert.deepEqual(steps.map((/** @type {{trick: number}} */ step) => step.trick), [0, 1, 1, 1, 2, 1, 2, 2]);
});

test("a link finds its event, the last one shown before it, or a refused attempt after it", () => {
  assert.deepEqual([1, 11, 13, 99].map((seq) => indexOfEvent(steps, seq)), [0, 1, 3, 6]);
  assert.deepEqual([1, 2].map((extra) => indexOfEvent(steps, 11, extra)), [2, 1]);
});

test("stepping by tricks stops at each lead, and at both ends", () => {
  assert.deepEqual([0, 1, 6].map((index) => trickStart(steps, index, 1)), [1, 4, 7]);
  assert.deepEqual([4, 1].map((index) => trickStart(steps, index, -1)), [1, 0]);
});

test("a move is judged by the table before it, and an attempt by who made it", () => {
  assert.deepEqual(decisionAt(steps[1])?.holding, ["S3", "S4"]);
  assert.deepEqual(decisionAt(steps[3])?.toBeat, THREE);
  assert.deepEqual([decisionAt(steps[2])?.seat, decisionAt(steps[2])?.onTurn], [0, false]);
  assert.equal(decisionAt(steps[7]), null);
});
