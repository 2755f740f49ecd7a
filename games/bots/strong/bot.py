"""An evaluation rates every option, and towards the end of a hand a search decides among the best."""

import random

from games.bots.base import acting_seat, give, play_or_pass
from games.bots.strong.evaluation import Evaluator
from games.bots.strong.options import Option, options_of, split_own
from games.bots.strong.search import search
from games.bots.strong.split import BOMB, count_plays, shape_of
from games.bots.strong.unseen import UnseenCards
from games.engine.cards import STRENGTH, Card, without
from games.engine.combinations import power
from games.engine.commands import Move
from games.engine.plays import Play
from games.engine.seats import is_double_down, partner_of, seat_after
from games.engine.views import SeatView

_ENDGAME = 12  # cards in the shortest holding
_GOOD_ENOUGH = 10  # the height from which a partner's play is left to win


class StrongBot:
    """Stateless: the same view and seed give the same move."""

    def __init__(self, seed: int) -> None:
        self._seed = seed

    def choose(self, view: SeatView) -> Move:
        seat = acting_seat(view)
        if view.tribute_choices:
            return give(seat, view.phase, _card_to_give(view, seat))
        return play_or_pass(seat, self._play(view))

    def _play(self, view: SeatView) -> Play | None:
        options = options_of(view)
        if len(options) == 1:
            return options[0].play
        going_out = [play for play, _, _ in options if play and len(play.cards) == len(view.holding)]
        if going_out:
            return max(going_out, key=lambda play: power(play.reading, view.level))
        unseen = UnseenCards(view)
        options = [option for option in options if not _is_wasteful(option, view, unseen.counts)] or options
        evaluator = Evaluator(view, unseen)
        rated = sorted(((evaluator.worth(option), option) for option in options), key=lambda entry: -entry[0])
        if min(unseen.counts) <= _ENDGAME and not is_double_down(view.order):
            rated = search(view, unseen, rated, random.Random(f"{self._seed}/{len(view.plays)}"))
        return rated[0][1].play


def _is_wasteful(option: Option, view: SeatView, counts: list[int]) -> bool:
    """To lead a bomb or to top a partner's good play, unless that is the way out or stops an opponent's."""
    seat, rest = acting_seat(view), option.rest.hand
    if option.shape is None or count_plays(rest) <= len(rest[BOMB]) + 1:
        return False
    if view.to_beat is None:
        return option.shape[0] == BOMB
    if view.to_beat_seat != partner_of(seat) or counts[seat_after(seat)] == view.to_beat.size:
        return False
    return option.shape[0] == BOMB or shape_of(view.to_beat, view.level)[1] >= _GOOD_ENOUGH


def _card_to_give(view: SeatView, seat: int) -> Card:
    """The card that is missed least. Unless it goes to the partner, the lower it is the better."""
    to_partner = any(payer == partner_of(seat) and receiver == seat for payer, receiver, _ in view.tributes)

    def cost(card: Card) -> float:
        gift = 0.0 if to_partner else 0.05 * STRENGTH[view.level][card[1]]
        return split_own(without(view.holding, [card]), view.level).burden + gift

    return min(view.tribute_choices, key=cost)
