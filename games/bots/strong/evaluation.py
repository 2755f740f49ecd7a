"""The static evaluation of an option, before any search: a weighted sum of its features."""

import json
from pathlib import Path

from games.bots.strong import playout_policy
from games.bots.strong.options import Option, split_own
from games.bots.strong.split import (
    BOMB,
    FULL_HOUSE,
    PAIR,
    SINGLE,
    STRAIGHT,
    TRIPLE,
    Hand,
    Shape,
    count_plays,
    shape_of,
)
from games.bots.strong.unseen import UnseenCards
from games.engine.cards import wild_card
from games.engine.seats import SEATS, partner_of, seat_after
from games.engine.views import SeatView

WEIGHTS_FILE = Path(__file__).with_name("weights.json")
_WEIGHTS: dict[str, dict[str, float]] = json.loads(WEIGHTS_FILE.read_bytes())


class Evaluator:
    def __init__(self, view: SeatView, unseen: UnseenCards) -> None:
        assert view.seat is not None
        self._view, self._unseen, self._seat = view, unseen, view.seat
        self._now = split_own(view.holding, view.level)
        self._to_beat = shape_of(view.to_beat, view.level) if view.to_beat else None
        self._policy_move = self._move_by_policy()
        over_partner = view.to_beat_seat == partner_of(view.seat)
        self.situation = "lead" if view.to_beat is None else "overtake" if over_partner else "answer"

    def worth(self, option: Option) -> float:
        """In the units of a playout, and beside a pass, which is worth 0."""
        weights = _WEIGHTS[self.situation]
        return sum(weights.get(name, 0) * amount for name, amount in self.features(option).items())

    def features(self, option: Option) -> dict[str, float]:
        if option.play is None or option.shape is None:
            return {}
        now, rest = self._now, option.rest
        gain = now.burden - rest.burden
        features = {
            "lightens": gain,
            "lightens_late": gain * _nearness(len(self._view.holding)),
            "harms": min(gain, 0),
            "plays_shed": count_plays(now.hand) - count_plays(rest.hand),
            "bombs_spent": len(now.hand[BOMB]) - len(rest.hand[BOMB]),
            "wilds_spent": option.play.cards.count(wild_card(self._view.level)),
            "is_policy_move": option.shape == self._policy_move,
            "policy_passes": self._policy_move is None,
            "cards": len(option.play.cards) / 5,
        }
        if option.shape[0] == BOMB:
            return features | {f"bomb_{name}": amount for name, amount in self._stakes(option).items()}
        return (
            features | self._stakes(option) | self._ordinary(option.shape, len(option.play.cards), rest.hand)
        )

    def _stakes(self, option: Option) -> dict[str, float]:
        """How much it matters who takes the trick."""
        counts, holder = self._unseen.counts, self._view.to_beat_seat
        features = {
            "play": 1.0,
            "burden_left": max(-3.0, min(5.0, option.rest.burden)) / 3,
            "nearly_home": 1 / max(1, count_plays(option.rest.hand) - len(option.rest.hand[BOMB])),
            "bombs_left": min(2, len(option.rest.hand[BOMB])),
            "partner_near": _nearness(counts[partner_of(self._seat)]),
        }
        if holder is not None and self._to_beat:
            features["holder_near"] = _nearness(counts[holder])
            features["holder_out"] = not counts[holder]
            features["last_to_speak"] = holder == seat_after(self._seat)
            features["over_winner"] = self._holds(self._to_beat)
            features["over_bomb"] = self._to_beat[0] == BOMB
        return features

    def _ordinary(self, shape: Shape, size: int, rest: Hand) -> dict[str, float]:
        kind, height = shape
        counts, seat, holds = self._unseen.counts, self._seat, self._holds(shape)
        same_kind = rest[TRIPLE if kind == FULL_HOUSE else kind]
        return {
            "single": kind == SINGLE,
            "pair": kind == PAIR,
            "triple": kind == TRIPLE,
            "straight": kind == STRAIGHT,
            "full_house": kind == FULL_HOUSE,
            "height": height / 14,
            "holds": holds,
            "holds_nearly_home": holds / max(1, count_plays(rest) - len(rest[BOMB])),
            "can_retake": self._holds((kind, same_kind[-1])) * (1 - holds) if same_kind else 0,
            "lets_opponent_out": (1 - holds) / size * (size in (counts[seat - 1], counts[seat - 3])),
            "feeds_partner": (1 - holds) / size * (size == counts[partner_of(seat)]),
        }

    def _holds(self, shape: Shape) -> float:
        """From 0 to 1: how few of the cards still out could beat the play without a bomb."""
        kind, height = shape
        if kind == BOMB:
            return 0.0
        if TRIPLE < kind < BOMB:
            return height / 12 if kind == STRAIGHT else 0.6 + height / 30
        size = min(kind, TRIPLE) + 1
        higher = sum(max(0, copies - size + 1) for copies in self._unseen.by_height[height + 1 :])
        return 1 / (1 + higher / (1.5 * size))

    def _move_by_policy(self) -> Shape | None:
        hand, counts = [heights.copy() for heights in self._now.hand], self._unseen.counts
        if self._to_beat and self._view.to_beat_seat is not None:
            return playout_policy.answer(hand, counts, self._seat, self._to_beat, self._view.to_beat_seat)
        highest = [
            [height for height, copies in enumerate(self._unseen.by_height) if copies >= size]
            for size in (1, 2, 3)
        ]
        others = [*highest, [10], [], [], []]
        return playout_policy.lead(
            [hand if seat == self._seat else others for seat in SEATS], counts, self._seat
        )


def _nearness(count: int) -> float:
    """From 0 to 1: how near a seat that is still in is to going out."""
    return 4 / (3 + count) if count else 0.0
