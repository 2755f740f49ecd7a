"""The candidate moves, each with the split of the cards that it leaves."""

from typing import NamedTuple

from games.bots.strong.split import Shape, Split, shape_of, split
from games.engine.cards import Cards, Rank, sort_cards, wild_card, without
from games.engine.combinations import FULL_HOUSE, STRAIGHT_FLUSH, Reading, beats, readings
from games.engine.plays import Play, legal_plays, straight_flushes
from games.engine.views import SeatView

_SLACK = 0.6
_PAIRS_TRIED = 3


class Option(NamedTuple):
    play: Play | None  # None is the pass
    shape: Shape | None
    rest: Split


def split_own(holding: Cards, level: Rank) -> Split:
    """Searches harder than for the sampled holdings of other seats, which are split far more often."""
    return split(holding, level, _SLACK)


def options_of(view: SeatView) -> list[Option]:
    """For each reading that may be played, the cards that leave the lightest holding. The pass is last."""
    holding, level = view.holding, view.level
    best: dict[Reading, Option] = {}
    for play in _plays(holding, level, view.to_beat):
        rest = split_own(without(holding, play.cards), level)
        if play.reading not in best or rest.burden < best[play.reading].rest.burden:
            best[play.reading] = Option(play, shape_of(play.reading, level), rest)
    passing = [Option(None, None, split_own(holding, level))] if view.to_beat else []
    return [*best.values(), *passing]


def _plays(holding: Cards, level: Rank, to_beat: Reading | None) -> list[Play]:
    """The engine's plays, and the same with other suits or another pair."""
    plays = legal_plays(holding, level, to_beat)
    if not plays:
        return []
    for flush in straight_flushes(holding, level):
        if to_beat is None or beats(flush.reading, to_beat, level):
            plays.append(flush)
        spare = legal_plays(without(holding, flush.cards), level, to_beat)
        plays += [play for play in spare if play.reading.kind != STRAIGHT_FLUSH]
    for play in plays.copy():
        if play.reading.kind == FULL_HOUSE and wild_card(level) not in play.cards:
            plays += _with_other_pairs(play, holding, level)
    return list(dict.fromkeys(Play(sort_cards(cards, level), reading) for cards, reading in plays))


def _with_other_pairs(full_house: Play, holding: Cards, level: Rank) -> list[Play]:
    triple = tuple(card for card in full_house.cards if card[1] == full_house.reading.rank)
    pairs = [play.cards for play in legal_plays(without(holding, triple), level) if len(play.cards) == 2]
    fitting = [triple + pair for pair in pairs if wild_card(level) not in pair]
    fitting = [cards for cards in fitting if full_house.reading in readings(cards, level)]
    return [Play(cards, full_house.reading) for cards in fitting[:_PAIRS_TRIED]]
