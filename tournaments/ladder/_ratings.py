"""Ratings from matches, with openskill. Nothing here touches the database."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from openskill.models import BradleyTerryFull

from tournaments.formats.results import Order

STARTING_RATING = 1500
SETTLED_AFTER = 10
"""A rating that rests on fewer matches than this is provisional."""

_MODEL = BradleyTerryFull()
_POINTS_PER_MU = 25


class RatedMatch(NamedTuple):
    """`people` are user ids by seat, and `latecomers` the seats that a substitute took during play."""

    round: int
    people: tuple[int, ...]
    winner: int | None
    # The two levels, or the hand points where those decide.
    score: tuple[str, str]
    hands: tuple[Order, ...] = ()
    latecomers: tuple[int, ...] = ()


class Form(NamedTuple):
    """Where one person stands."""

    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma
    wins: int = 0
    draws: int = 0
    losses: int = 0

    @property
    def rating(self) -> int:
        return STARTING_RATING + round((self.mu - _MODEL.mu) * _POINTS_PER_MU)


@dataclass(frozen=True, slots=True)
class Step:
    """One tournament's effect: its players' `forms` at the end, and the ratings by seat after each match."""

    matches: tuple[RatedMatch, ...]
    ratings: list[tuple[int, ...]]
    forms: dict[int, Form]


def rate(tournaments: Sequence[tuple[RatedMatch, ...]], earlier: Sequence[Step] = ()) -> list[Step]:
    """A step for each tournament. Those of an `earlier` call are kept for as long as the matches agree."""
    steps: list[Step] = []
    for step, matches in zip(earlier, tournaments, strict=False):
        if step.matches is not matches and step.matches != matches:
            break
        steps.append(step)
    forms = forms_after(steps)
    for matches in tournaments[len(steps) :]:
        ratings = [_play(match, forms) for match in matches]
        steps.append(Step(matches, ratings, {pk: forms[pk] for match in matches for pk in match.people}))
    return steps


def forms_after(steps: Sequence[Step]) -> dict[int, Form]:
    forms: dict[int, Form] = {}
    for step in steps:
        forms |= step.forms
    return forms


def _play(match: RatedMatch, forms: dict[int, Form]) -> tuple[int, ...]:
    before = [forms.get(pk) or Form() for pk in match.people]
    if match.winner is None:
        # Given equal ranks, openskill moves both sides the same way, whoever was the favourite.
        # In this model a draw is exactly halfway between winning and losing.
        both = zip(_skills_after(before, 0), _skills_after(before, 1), strict=True)
        skills = [((mu + other_mu) / 2, sigma) for (mu, sigma), (other_mu, _sigma) in both]
    else:
        skills = _skills_after(before, match.winner)
    for seat, (pk, form) in enumerate(zip(match.people, before, strict=True)):
        side = seat % 2
        forms[pk] = Form(
            *skills[seat],
            form.wins + (match.winner == side),
            form.draws + (match.winner is None),
            form.losses + (match.winner == 1 - side),
        )
    return tuple(forms[pk].rating for pk in match.people)


def _skills_after(seated: Sequence[Form], winner: int) -> list[tuple[float, float]]:
    """Each seat's mu and sigma, if that side wins."""
    skills = [_MODEL.rating(form.mu, form.sigma) for form in seated]
    sides = _MODEL.rate([skills[0::2], skills[1::2]], ranks=[winner, 1 - winner])
    return [(skill.mu, skill.sigma) for pair in zip(*sides, strict=True) for skill in pair]
