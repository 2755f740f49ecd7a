// How a player has laid out the cards held: which are selected, and which are in piles of their own.
import { isJoker, isWild } from "../cards/card.js";
import { recall, remember } from "./storage.js";

const NATURAL = "23456789TJQKABR";
const SUITS = "SHCD";

export class Arrangement {
  constructor() {
    // Each is {card, selected, pile, fresh}. Two may show the same card, so the objects are the identities.
    this.held = [];
    this.piles = [];
    this.deal = null;
  }

  get selected() {
    return this.held.filter((one) => one.selected);
  }

  get selectedCards() {
    return this.selected.map((one) => one.card);
  }

  /** Takes on the server's holding. `deal` names the deal, so that piles return after a reload. */
  follow(deal, holding, level) {
    const isNew = deal !== this.deal;
    if (isNew) Object.assign(this, { deal, level, held: [], piles: [] });
    const unmatched = [...holding];
    const weight = (one) => (one.selected ? 0 : one.pile ? 2 : 1);
    // Of two equal cards, the one that went is the selected one, or else a loose one.
    const keptFirst = [...this.held].sort((a, b) => weight(b) - weight(a));
    this.held = keptFirst.filter(
      ({ card }) => unmatched.includes(card) && unmatched.splice(unmatched.indexOf(card), 1),
    );
    if (this.held.length < keptFirst.length) this.held.forEach((one) => (one.fresh = false));
    this.held.push(...unmatched.map((card) => ({ card, selected: false, pile: null, fresh: !isNew })));
    if (isNew) this.restorePiles();
    this.setPiles(this.piles.map((pile) => pile.filter((one) => this.held.includes(one))));
  }

  restorePiles() {
    const stored = recall("piles");
    if (stored?.deal !== this.deal) return;
    for (const cards of stored.piles)
      this.setPiles([
        ...this.piles,
        this.find(
          cards,
          this.held.filter((one) => !one.pile),
        ),
      ]);
  }

  setPiles(piles) {
    this.piles = piles.filter((pile) => pile.length);
    for (const one of this.held) one.pile = this.piles.find((pile) => pile.includes(one)) ?? null;
    remember("piles", { deal: this.deal, piles: this.piles.map((pile) => pile.map((one) => one.card)) });
  }

  /** The first of `among` that show these cards. */
  find(cards, among) {
    const left = [...among];
    return cards.flatMap((card) => {
      const at = left.findIndex((one) => one.card === card);
      return at < 0 ? [] : left.splice(at, 1);
    });
  }

  /** Selects just these cards: a whole pile if it is the same, and otherwise loose cards before piled ones. */
  select(cards) {
    const isSame = (pile) => pile.length === cards.length && this.find(cards, pile).length === cards.length;
    const looseFirst = [...this.held].sort((a, b) => !!a.pile - !!b.pile);
    const chosen = this.piles.find(isSame) ?? this.find(cards, looseFirst);
    for (const one of this.held) one.selected = chosen.includes(one);
  }

  /** With nothing selected, or only whole piles, piling has nothing to add and so undoes. */
  get wouldUnpile() {
    const { selected } = this;
    const pile = selected[0]?.pile;
    if (!selected.length) return this.piles.length > 0;
    return pile?.length === selected.length && selected.every((one) => one.pile === pile);
  }

  /** `order` is how the selected cards would be laid down, if they make a combination. */
  pileOrUnpile(order) {
    const { selected, wouldUnpile } = this;
    const rest = selected.length ? this.piles.map((pile) => pile.filter((one) => !one.selected)) : [];
    const pile = order ? this.find(order, selected) : this.highestFirst(selected, this.level);
    this.setPiles(wouldUnpile ? rest : [...rest, pile]);
    this.select([]);
  }

  highestFirst(some, level) {
    const height = ({ card }) => (card[1] === level ? NATURAL.indexOf("A") + 0.5 : NATURAL.indexOf(card[1]));
    const suit = ({ card }) => (isWild(card, level) ? SUITS.length : SUITS.indexOf(card[0]));
    return [...some].sort((a, b) => height(b) - height(a) || suit(a) - suit(b));
  }

  /** The piles, then a column for each rank or suit. */
  columns(bySuit) {
    const groupOf = ({ card }) =>
      !bySuit ? card[1] : isJoker(card) || isWild(card, this.level) ? "" : card[0];
    const loose = this.highestFirst(
      this.held.filter((one) => !one.pile),
      bySuit ? null : this.level,
    );
    const groups = bySuit ? ["", ...SUITS] : [...new Set(loose.map(groupOf))];
    const columns = groups.map((group) => loose.filter((one) => groupOf(one) === group));
    return [...this.piles, ...columns.filter((column) => column.length)];
  }
}
