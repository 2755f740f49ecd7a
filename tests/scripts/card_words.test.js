import assert from "node:assert/strict";
import { test } from "node:test";
import { cardName, playName, refusalText } from "../../games/table/static/cards/words.js";

test("a card's name says whether it is wild or of the level", () => {
  assert.deepEqual(
    ["HT", "ST", "D9", "SB", "HR"].map((card) => cardName(card, "T")),
    ["10 of hearts (wild)", "10 of spades (level card)", "9 of diamonds", "small joker", "big joker"],
  );
});

for (const [kind, rank, size, name] of /** @type {const} */ ([
  ["straight", "5", 5, "Straight A–5"],
  ["straight_flush", "A", 5, "Straight flush 10–A"],
  ["tube", "3", 6, "Three pairs A–3"],
  ["plate", "2", 6, "Two triples A–2"],
  ["plate", "A", 6, "Two triples K–A"],
  ["bomb", "T", 7, "Bomb of 7 × 10"],
  ["pair", "R", 2, "Pair of big joker"],
])) {
  test(name, () => assert.equal(playName({ kind, rank, cards: Array(size) }), name));
}

test("a refusal from a newer server still gets words", () => {
  assert.match(refusalText("must_lead"), /cannot pass/);
  assert.match(refusalText("not_known_here"), /Reload the page/);
});
