"""Which plays a holding offers, and whether a chosen play stands."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache

from games.engine._groups import Play
from games.engine._play_finder import finder_for
from games.engine.cards import Card, Cards, Rank, wild_card
from games.engine.combinations import (
    BOMB_KINDS,
    FULL_HOUSE,
    KINDS,
    RUNS,
    Reading,
    beats,
    power,
    readings,
)
from games.engine.errors import Refusal, RefusalCode

__all__ = ["Play", "hints", "judge_play", "legal_plays", "straight_flushes"]


def legal_plays(holding: Iterable[Card], level: Rank, to_beat: Reading | None = None) -> list[Play]:
    """One play for each kind, rank and size that may be played, made with as few wilds as it can be.

    >>> [str(play.reading) for play in legal_plays(["S3", "S9", "H7"], "7", Reading("pair", "5", 2))]
    ['pair 9']
    """
    finder = finder_for(tuple(holding), level)
    if to_beat is None:
        return finder.leads()
    kind, rank, size = to_beat
    if kind in BOMB_KINDS:
        return _bombs_above(finder.bombs, power(to_beat, level), level) if finder.bombs else []
    if kind in RUNS:
        return finder.sequences(kind, rank) + finder.bombs
    if kind == FULL_HOUSE:
        return finder.full_houses(rank) + finder.bombs
    return finder.sets(size, rank) + finder.bombs


def _bombs_above(bombs: list[Play], needed: tuple[int, int], level: Rank) -> list[Play]:
    return [bomb for bomb in bombs if power(bomb.reading, level) > needed]


def straight_flushes(holding: Iterable[Card], level: Rank) -> list[Play]:
    """Every straight flush that the holding can make, one for each suit and rank, lowest first."""
    return finder_for(tuple(holding), level).straight_flushes()


def judge_play(cards: Sequence[Card], declared: str | None, level: Rank, to_beat: Reading | None) -> Reading:
    """The reading under which the cards stand, given the player's choice such as ``"straight 7"``, if any."""
    possible = _readings_by_choice(tuple(cards), level).get(declared)
    if not possible:
        raise Refusal(RefusalCode.NOT_A_COMBINATION)
    legal = []
    for reading in possible:
        if to_beat is None or beats(reading, to_beat, level):
            legal.append(reading)
    if len(legal) == 1:
        return legal[0]
    raise Refusal(RefusalCode.AMBIGUOUS if legal else RefusalCode.DOES_NOT_BEAT, legal)


@lru_cache(maxsize=8192)
def _readings_by_choice(cards: Cards, level: Rank) -> dict[str | None, tuple[Reading, ...]]:
    """What each choice that a player can declare leaves open."""
    every = readings(cards, level)
    return {None: every, **{str(reading): (reading,) for reading in every}}


def hints(holding: Sequence[Card], level: Rank, to_beat: Reading | None = None) -> list[Play]:
    """The legal plays, cheapest first.

    A play that empties the holding leads the list. Then come ordinary plays, those that split nothing
    first; then bombs; then ordinary plays that spend a wild; and last whatever breaks up a bomb.
    """
    wild = wild_card(level)
    held = Counter(holding)
    in_rank = Counter(card[1] for card in holding if card != wild)
    natural_flushes = (play.cards for play in straight_flushes(holding, level) if wild not in play.cards)
    in_flush = {card for cards in natural_flushes for card in cards if held[card] == 1}

    def cost(play: Play) -> tuple[int, ...]:
        used = Counter(card[1] for card in play.cards if card != wild)
        split = [rank for rank, count in used.items() if count < in_rank[rank]]
        wilds = play.cards.count(wild)
        is_bomb = play.reading.kind in BOMB_KINDS
        breaks_bomb = any(in_rank[rank] >= 4 for rank in split)
        if not is_bomb:
            breaks_bomb |= any(in_rank[rank] >= 4 for rank in used) or not in_flush.isdisjoint(play.cards)
        return (
            len(play.cards) < len(holding),
            breaks_bomb,
            wilds > 0 and not is_bomb,
            is_bomb,
            wilds,
            0 if is_bomb else len(split),
            *power(play.reading, level),
            -KINDS.index(play.reading.kind),
        )

    # The same play may be there without the cards of a straight flush, so each is sought both ways.
    spare = [card for card in holding if card not in in_flush]
    candidates = legal_plays(holding, level, to_beat) + legal_plays(spare, level, to_beat)
    cheapest: dict[Reading, Play] = {}
    for play in sorted(candidates, key=cost):
        cheapest.setdefault(play.reading, play)
    return list(cheapest.values())
