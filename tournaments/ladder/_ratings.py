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
    """`people` are user ids by seat, and `substitutes` the seats that a substitute took during play."""

    round: int
    people: tuple[int, ...]
    winner: int | None
    # The two levels, or the hand points where those decide.
    score: tuple[str, str]
    hands: tuple[Order, ...] = ()
    substitutes: tuple[int, ...] = ()


class PlayerRating(NamedTuple):
    """One person's skill estimate and their results so far."""

    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma
    wins: int = 0
    draws: int = 0
    losses: int = 0

    @property
    def rating(self) -> int:
        return STARTING_RATING + round((self.mu - _MODEL.mu) * _POINTS_PER_MU)


@dataclass(frozen=True, slots=True)
class RatingUpdate:
    """One tournament's effect: its `players` as they ended it, and the ratings by seat after each match."""

    matches: tuple[RatedMatch, ...]
    ratings: list[tuple[int, ...]]
    players: dict[int, PlayerRating]


def rate(
    tournaments: Sequence[tuple[RatedMatch, ...]], earlier: Sequence[RatingUpdate] = ()
) -> list[RatingUpdate]:
    """A step for each tournament. Those of an `earlier` call are kept for as long as the matches agree."""
    steps: list[RatingUpdate] = []
    for step, matches in zip(earlier, tournaments, strict=False):
        if step.matches is not matches and step.matches != matches:
            break
        steps.append(step)
    players = ratings_after(steps)
    for matches in tournaments[len(steps) :]:
        ratings = [_play(match, players) for match in matches]
        steps.append(
            RatingUpdate(matches, ratings, {pk: players[pk] for match in matches for pk in match.people})
        )
    return steps


def ratings_after(steps: Sequence[RatingUpdate]) -> dict[int, PlayerRating]:
    players: dict[int, PlayerRating] = {}
    for step in steps:
        players |= step.players
    return players


def _play(match: RatedMatch, players: dict[int, PlayerRating]) -> tuple[int, ...]:
    before = [players.get(pk) or PlayerRating() for pk in match.people]
    if match.winner is None:
        # Given equal ranks, openskill moves both sides the same way, whoever was the favourite.
        # In this model a draw is exactly halfway between winning and losing.
        both = zip(_skills_after(before, 0), _skills_after(before, 1), strict=True)
        skills = [((mu + other_mu) / 2, sigma) for (mu, sigma), (other_mu, _sigma) in both]
    else:
        skills = _skills_after(before, match.winner)
    for seat, (pk, player) in enumerate(zip(match.people, before, strict=True)):
        side = seat % 2
        players[pk] = PlayerRating(
            *skills[seat],
            player.wins + (match.winner == side),
            player.draws + (match.winner is None),
            player.losses + (match.winner == 1 - side),
        )
    return tuple(players[pk].rating for pk in match.people)


def _skills_after(seated: Sequence[PlayerRating], winner: int) -> list[tuple[float, float]]:
    """Each seat's mu and sigma, if that side wins."""
    skills = [_MODEL.rating(player.mu, player.sigma) for player in seated]
    sides = _MODEL.rate([skills[0::2], skills[1::2]], ranks=[winner, 1 - winner])
    return [(skill.mu, skill.sigma) for pair in zip(*sides, strict=True) for skill in pair]
