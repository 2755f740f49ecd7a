import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { Arrangement } from "../../games/table/static/table/arrangement.js";

beforeEach(() => localStorage.clear());

/** @param {string} cards */
function holding(cards, deal = "first") {
  const arrangement = new Arrangement();
  arrangement.follow(deal, cards.split(" "), "5");
  return arrangement;
}

/** @type {(arrangement: Arrangement, cards: string) => void} */
function pile(arrangement, cards) {
  arrangement.select(cards.split(" "));
  arrangement.pileOrUnpile(cards.split(" "));
}

/** @type {(arrangement: Arrangement, bySuit?: boolean) => string} */
const shown = (arrangement, bySuit = false) =>
  arrangement
    .columns(bySuit)
    .map((/** @type {{card: string}[]} */ column) => column.map(({ card }) => card).join(" "))
    .join(" | ");

test("by rank, level cards lie between the jokers and the aces, with the wild last", () => {
  assert.equal(shown(holding("S2 H5 SA SB D5 HR C6 S6")), "HR | SB | D5 H5 | SA | S6 C6 | S2");
});

test("by suit, jokers and wilds lie apart, and a level card keeps its natural place", () => {
  assert.equal(shown(holding("S4 S5 S6 H5 H9 SB D2"), true), "SB H5 | S6 S5 S4 | H9 | D2");
});

test("a pile comes first, in the order of its combination, and piling it again undoes it", () => {
  const cards = holding("SA S3 H3 D3 CK SK");
  pile(cards, "S3 H3 D3 SK CK");
  assert.equal(shown(cards), "S3 H3 D3 SK CK | SA");
  pile(cards, "S3 H3 D3 SK CK");
  assert.equal(shown(cards), "SA | SK CK | S3 H3 D3");
});

test("of two equal cards, the loose one is selected and played, and the pile stays whole", () => {
  const cards = holding("S3 S3 H3 SA");
  pile(cards, "S3 H3");
  cards.select(["S3"]);
  assert.deepEqual(cards.selected.map((one) => one.pile), [null]);
  cards.follow("first", ["S3", "H3", "SA"], "5");
  assert.equal(shown(cards), "S3 H3 | SA");
  assert.deepEqual(cards.selectedCards, []);
});

test("a hint that equals a pile takes the pile, and leaves its loose twins", () => {
  const cards = holding("S3 S3 H3 H3 SA");
  pile(cards, "S3 H3");
  cards.select(["H3", "S3"]);
  cards.follow("first", ["S3", "H3", "SA"], "5");
  assert.equal(shown(cards), "SA | S3 H3");
});

test("piles return after a reload, and not in the next deal", () => {
  pile(holding("SA S3 H3"), "S3 H3");
  assert.equal(shown(holding("SA S3 H3")), "S3 H3 | SA");
  assert.equal(shown(holding("SA S3 H3", "second")), "SA | S3 H3");
});

test("a card received is marked until a card leaves", () => {
  const cards = holding("S3 S4");
  const fresh = () => cards.held.filter((one) => one.fresh).map((one) => one.card);
  cards.follow("first", ["S3", "S4", "HR"], "5");
  assert.deepEqual(fresh(), ["HR"]);
  cards.follow("first", ["S4", "HR"], "5");
  assert.deepEqual(fresh(), []);
});
