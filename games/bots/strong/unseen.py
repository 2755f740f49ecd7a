"""Counts the cards: what is still out, what is known of where it lies, and ways in which it might lie."""

import random
from collections import Counter, defaultdict

from games.engine.cards import BIG_JOKER, DECK, HOLDING_SIZE, STRENGTH, Card, Cards, wild_card
from games.engine.combinations import RUNS, STRAIGHT_FLUSH
from games.engine.seats import SEATS
from games.engine.views import SeatView

# Players keep a rank together. So whoever has played from a rank seldom has more of it...
_AFTER_A_SET, _AFTER_A_RUN = 0.12, 0.55
# ...and the cards left of a rank tend to lie with each other.
_TOGETHER = 1.25
_RULED_OUT = 1e-9
_NO_CEILING = 99


class UnseenCards:
    def __init__(self, view: SeatView) -> None:
        self._view = view
        self.counts = _counts(view)
        cards = Counter(DECK) - Counter(view.holding) - Counter(view.played)
        strength = STRENGTH[view.level]
        self.by_height = [0] * len(strength)
        for card, copies in cards.items():
            self.by_height[strength[card[1]]] += copies
        self._known = _known(view)
        self._groups: dict[int, list[Card]] = defaultdict(list)  # by height, with the wilds at -1
        for card in (cards - Counter(card for known in self._known for card in known)).elements():
            self._groups[-1 if card == wild_card(view.level) else strength[card[1]]].append(card)

    def deals(self, rng: random.Random, number: int) -> list[list[Cards]]:
        """Samples `number` deals of the unseen cards. The viewer's own holding is left empty."""
        ceilings = [_NO_CEILING] * len(SEATS)
        for payer, _, card in self._view.tributes:
            ceilings[payer] = STRENGTH[self._view.level][card[1]]
        odds = self._odds(ceilings)
        # Cards that only some seats can hold go first, while those seats have room.
        barred = sorted((height for height in self._groups if height > min(ceilings)), reverse=True)
        free = [height for height in self._groups if height <= min(ceilings)]
        return [self._deal(rng, barred + rng.sample(free, len(free)), odds) for _ in range(number)]

    def _odds(self, ceilings: list[int]) -> dict[int, list[float]]:
        level = self._view.level
        odds = {height: [_RULED_OUT if height > top else 1.0 for top in ceilings] for height in self._groups}
        for play in self._view.plays:
            is_run = play.kind in RUNS
            for height in {STRENGTH[level][card[1]] for card in play.cards if card != wild_card(level)}:
                # High cards are played one at a time, and a straight flush is taken from anywhere.
                if height in odds and play.kind != STRAIGHT_FLUSH:
                    split_up = is_run or (height >= 11 and len(play.cards) == 1)
                    odds[height][play.seat] *= _AFTER_A_RUN if split_up else _AFTER_A_SET
        return odds

    def _deal(self, rng: random.Random, heights: list[int], odds: dict[int, list[float]]) -> list[Cards]:
        holdings = [list(known) for known in self._known]
        room = [count - len(known) for count, known in zip(self.counts, holdings, strict=True)]
        a, b, c = (seat for seat in SEATS if seat != self._view.seat)
        for height in heights:
            weights = odds[height].copy()
            for card in self._groups[height]:
                first = weights[a] * room[a]
                second = first + weights[b] * room[b]
                total = second + weights[c] * room[c]
                if total:
                    draw = rng.random() * total
                    seat = a if draw < first else b if draw < second else c
                    holdings[seat].append(card)
                    room[seat] -= 1
                    weights[seat] *= _TOGETHER
        return [tuple(holding) for holding in holdings]


def _counts(view: SeatView) -> list[int]:
    """A count that is not announced still follows from the plays, which everyone saw."""
    counted = [HOLDING_SIZE] * len(SEATS)
    for play in view.plays:
        counted[play.seat] -= len(play.cards)
    return [counted[seat] if count is None else count for seat, count in enumerate(view.counts)]


def _known(view: SeatView) -> list[Cards]:
    """The cards that each other seat was seen to get or to have, and has not been seen to part with."""
    known: list[Counter[Card]] = [Counter() for _ in SEATS]
    if view.shown_card and view.leader is not None:
        known[view.leader][view.shown_card] += 1
    for seat in view.refused_by:
        known[seat][BIG_JOKER] += 1
    for giver, receiver, card in view.tributes + view.returns:
        known[giver] -= Counter([card])
        known[receiver][card] += 1
    for play in view.plays:
        if known[play.seat]:
            known[play.seat] -= Counter(play.cards)
    return [() if seat == view.seat else tuple(known[seat].elements()) for seat in SEATS]
