// What cards, combinations, seats and refusals are called.
export function rankName(rank) {
  return { T: "10", B: gettext("small joker"), R: gettext("big joker") }[rank] ?? rank;
}

/** The name of a card, or of a bare rank. */
export function meaningName(meaning) {
  const rank = meaning.slice(-1);
  if (meaning.length === 1 || rank === "B" || rank === "R") return rankName(rank);
  const pattern = {
    S: gettext("%s of spades"),
    H: gettext("%s of hearts"),
    C: gettext("%s of clubs"),
    D: gettext("%s of diamonds"),
  }[meaning[0]];
  return interpolate(pattern, [rankName(rank)]);
}

export function cardName(card, level) {
  if (card[1] !== level) return meaningName(card);
  return interpolate(card[0] === "H" ? gettext("%s (wild)") : gettext("%s (level card)"), [
    meaningName(card),
  ]);
}

const SEQUENCE = "A23456789TJQKA";
const RUN_LENGTHS = { straight: 5, straight_flush: 5, tube: 3, plate: 2 };

export function playName({ kind, rank, cards }) {
  const pattern = {
    single: gettext("Single %(rank)s"),
    pair: gettext("Pair of %(rank)s"),
    triple: gettext("Triple %(rank)s"),
    full_house: gettext("Full house of %(rank)s"),
    straight: gettext("Straight %(low)s–%(rank)s"),
    tube: gettext("Three pairs %(low)s–%(rank)s"),
    plate: gettext("Two triples %(low)s–%(rank)s"),
    bomb: gettext("Bomb of %(size)s × %(rank)s"),
    straight_flush: gettext("Straight flush %(low)s–%(rank)s"),
    four_jokers: gettext("Four jokers"),
  }[kind];
  const low = SEQUENCE[SEQUENCE.lastIndexOf(rank) - RUN_LENGTHS[kind] + 1];
  return interpolate(pattern, { rank: rankName(rank), low: rankName(low), size: cards.length }, true);
}

export function seatName(seat) {
  return [
    pgettext("seat", "East"),
    pgettext("seat", "North"),
    pgettext("seat", "West"),
    pgettext("seat", "South"),
  ][seat];
}

export const sideName = (side) => (side === 0 ? gettext("East–West") : gettext("North–South"));

/** `place` counts from 0. */
export function placeName(place) {
  return [
    pgettext("place", "First"),
    pgettext("place", "Second"),
    pgettext("place", "Third"),
    pgettext("place", "Last"),
  ][place];
}

/** An error code of the rules or of the socket, in plain words. */
export function refusalText(code) {
  const texts = {
    hand_over: gettext("This hand is over."),
    not_your_turn: gettext("It is not your turn yet."),
    bad_card: gettext("That is not a card."),
    cards_not_held: gettext("You do not hold those cards."),
    wrong_tribute: gettext("The tribute must be your highest card, wilds aside."),
    wrong_return: gettext("Return a 10 or lower that is not a level card, or else your lowest card."),
    must_lead: gettext("You lead, so you cannot pass."),
    not_a_combination: gettext("These cards do not make a combination."),
    does_not_beat: gettext("These cards do not beat the last play."),
    ambiguous: gettext("These cards can be played in several ways: choose one."),
    stale: gettext("Too late: the table has moved on."),
    paused: gettext("The table is paused."),
    match_over: gettext("The match is over."),
    not_seated: gettext("You have no seat at this table."),
    replaced: gettext("Your seat is now on another device."),
    not_now: gettext("That cannot be done just now."),
    too_fast: gettext("Too many taps at once. Try again."),
    unavailable: gettext("The server is busy. Try again."),
  };
  return texts[code] ?? gettext("The server did not understand. Reload the page.");
}
