"""Worked examples of a scheme, from the code that scores real results."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import cycle, islice

from django.utils.translation import gettext as _

from tournaments.formats.results import PASSED_ACE, Outcome, Result
from tournaments.formats.scheme import Basis, EqualLevels, Scheme
from tournaments.formats.scoring import hand_points, score_result
from tournaments.wording.labels import OUTCOMES, points_text, result_text

_HANDS = ((0, 2), (0, 1, 2, 3), (1, 3), (0, 2), (1, 0, 2, 3))


@dataclass(frozen=True, slots=True)
class Example:
    result: str
    match_points: str
    level_points: str
    level_difference: str


def examples_of(scheme: Scheme) -> list[Example]:
    examples = []
    for label, result in _results(scheme):
        scores = score_result(scheme, result)[: 1 + result.outcome.has_opponent]
        match_points = " : ".join(_signed(score.match_points) for score in scores)
        level_points = " : ".join(_signed(score.level_points) for score in scores)
        difference = " : ".join(_signed(Decimal(score.level_difference)) for score in scores)
        examples.append(Example(label, match_points, level_points, difference))
    return examples


def _results(scheme: Scheme) -> Iterator[tuple[str, Result]]:
    if scheme.basis == Basis.LEVELS:
        widest = (str(min(17, scheme.highest_level)), "9") if scheme.highest_level else (PASSED_ACE, "2")
        won = [Result(levels=levels) for levels in (("K", "8"), ("9", "8"), widest)]
        level = Result(levels=("9", "9"))
    else:
        points = hand_points(scheme, tuple(islice(cycle(_HANDS), scheme.hand_count or len(_HANDS))))
        won = [Result(hand_points=points)]
        level = Result(hand_points=(sum(scheme.hand_values),) * 2)
    yield from ((result_text(result), result) for result in won)
    if scheme.equal_levels == EqualLevels.DRAW:
        yield result_text(level), level
    else:
        yield _("%(score)s, tie won") % {"score": result_text(level)}, replace(level, winner=0)
    yield _("The opponents forfeit"), Result(Outcome.FORFEIT, winner=0)
    for outcome in (Outcome.BOTH_ABSENT, Outcome.BYE, Outcome.SAT_OUT):
        yield str(OUTCOMES[outcome]), Result(outcome)


def _signed(points: Decimal) -> str:
    return points_text(points).replace("-", "−")
