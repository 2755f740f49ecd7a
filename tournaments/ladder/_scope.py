"""Which tournaments a ladder is made from, for one visitor and one season."""

import hashlib
from dataclasses import dataclass, replace
from datetime import date
from typing import NamedTuple

from django.utils.translation import gettext as _

from accounts.actors import Visitor
from accounts.models import Club
from accounts.roles import role_in
from core.errors import Refused
from tournaments.ladder._ratings import RatingUpdate
from tournaments.ladder._steps import rating_steps
from tournaments.models import Tournament


class SeasonPeriod(NamedTuple):
    """A season. Its `key` goes in addresses: "2026" for a calendar year, "s7" for one that has a name."""

    key: str
    name: str
    first_day: date
    last_day: date


class RatedTournament(NamedTuple):
    """As much of a tournament as a ladder needs."""

    pk: int
    version: int
    slug: str
    name: str
    date: date
    visibility: str


@dataclass(frozen=True, slots=True)
class Scope:
    """`visible` is every tournament that counts for this visitor, oldest first."""

    club: Club
    visible: list[RatedTournament]
    seasons: list[SeasonPeriod]
    season: SeasonPeriod | None

    @property
    def sources(self) -> list[RatedTournament]:
        season = self.season
        return [
            each for each in self.visible if not season or season.first_day <= each.date <= season.last_day
        ]

    @property
    def version(self) -> str:
        versions = [(each.pk, each.version) for each in self.visible]
        facts = (self.club.slug, self.club.name, versions, self.seasons, self.season)
        return hashlib.sha256(repr(facts).encode()).hexdigest()[:24]

    def steps(self, *, store: bool = False) -> list[RatingUpdate]:
        """One for each of `sources`."""
        sources = self.sources
        is_public = all(each.visibility == Tournament.Visibility.PUBLIC for each in sources)
        ladder = (self.club.pk, is_public, self.season and self.season.key)
        return rating_steps(ladder, {each.pk: each.version for each in sources}, store=store)


def scope_of(club: Club, visitor: Visitor, season: str | None) -> Scope:
    return _scope(club, season, is_member=role_in(visitor, club.pk) is not None)


def rate_ahead(club: Club, **_signal: object) -> None:
    """Rates each of the club's ladders, so that no visitor waits for it."""
    for is_member in (False, True):
        scope = _scope(club, None, is_member=is_member)
        for season in (*scope.seasons, None):
            replace(scope, season=season).steps(store=True)


def _scope(club: Club, season: str | None, *, is_member: bool) -> Scope:
    tournaments = Tournament.objects.filter(club=club, is_demo=False, is_cancelled=False).order_by(
        "date", "pk"
    )
    if not is_member:
        tournaments = tournaments.filter(visibility=Tournament.Visibility.PUBLIC)
    visible = [RatedTournament(*row) for row in tournaments.values_list(*RatedTournament._fields)]
    seasons = _seasons(club, {each.date.year for each in visible})
    chosen = next((each for each in seasons if each.key == season), None)
    if season and chosen is None:
        raise Refused("unknown_season", _("This club has no such season."))
    return Scope(club, visible, seasons, chosen)


def _seasons(club: Club, years: set[int]) -> list[SeasonPeriod]:
    """The named seasons, and the years that none of them touches. Latest first."""
    named = [
        SeasonPeriod(f"s{each.pk}", each.name, each.first_day, each.last_day) for each in club.seasons.all()
    ]
    calendar = [
        SeasonPeriod(str(year), str(year), date(year, 1, 1), date(year, 12, 31))
        for year in years
        if not any(each.first_day.year <= year <= each.last_day.year for each in named)
    ]
    return sorted(named + calendar, key=lambda each: (each.first_day, each.last_day, each.key), reverse=True)
