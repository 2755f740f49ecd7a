"""The legs of a series that count for a visitor, and each one's final places."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.db.models.functions import Coalesce

from accounts.actors import Visitor
from accounts.models import Club
from accounts.roles import role_in
from core.stored import StoredCache
from tournaments.formats.series import hundredths
from tournaments.models import Entry, Tournament
from tournaments.selectors.club_totals import points_earned
from tournaments.selectors.contenders import by_division, contenders, places_among
from tournaments.selectors.progress import has_rounds_left
from tournaments.selectors.standings import standings_of
from tournaments.series.models import Leg, Placing, Series

_PUBLIC = Q(tournament=None) | Q(tournament__visibility=Tournament.Visibility.PUBLIC)


class LegInfo(NamedTuple):
    """A past event that was imported as final places has no `slug`."""

    pk: int
    version: int
    slug: str | None
    name: str
    date: date


class Placed(NamedTuple):
    """An entry's result. `people` are its last line-up, and `former` those who were replaced."""

    people: Sequence[int]
    team: str = ""
    workplace: str = ""
    place: int = 0
    match_points: int = 0
    level_points: int = 0
    division: str = ""
    former: Sequence[int] = ()
    # The id of the entry, or of a past event's placing.
    source: int = 0


class LegResult(NamedTuple):
    """It has no `places` until it is over."""

    places: Sequence[Placed]
    entries_counted: int | None = None


_results: StoredCache[int, LegResult] = StoredCache("series legs", maxsize=4096)


def visible_series(club: Club, visitor: Visitor) -> QuerySet[Series]:
    """Members see all. Anyone else sees a public series once it has a public leg. Those in play first."""
    if role_in(visitor, club.pk) is not None:
        return club.series.all()
    return club.series.filter(Exists(Leg.objects.filter(_PUBLIC, series=OuterRef("pk"))), is_public=True)


def legs_of(series: Series, *, public: bool) -> list[LegInfo]:
    """Oldest first, without the cancelled."""
    legs = series.legs.filter(_PUBLIC if public else Q()).exclude(tournament__is_cancelled=True)
    rows = legs.order_by(Coalesce("tournament__date", "date"), "tournament_id", "pk").values_list(
        "pk",
        Coalesce("tournament__settled_version", "version"),
        "tournament__slug",
        Coalesce("tournament__name", "name"),
        Coalesce("tournament__date", "date"),
    )
    return [LegInfo(*row) for row in rows]


def results_of(legs: Sequence[LegInfo], *, with_teams: bool = False) -> list[LegResult]:
    """Teams' names are read afresh, because they may hold a person's name, which must not be stored."""
    results = _results.get_many({leg.pk: leg.version for leg in legs}, _read)
    if not with_teams:
        return results
    ids = [leg.pk for leg in legs]
    entries = dict(Entry.objects.filter(tournament__legs__in=ids).values_list("pk", "name"))
    placings = dict(Placing.objects.filter(leg__in=ids).values_list("pk", "team"))
    return [
        result._replace(places=[each._replace(team=names.get(each.source, "")) for each in result.places])
        for leg, result in zip(legs, results, strict=True)
        for names in [entries if leg.slug else placings]
    ]


def _read(legs: list[int]) -> dict[int, LegResult]:
    past = defaultdict(list)
    for each in Placing.objects.filter(leg__in=legs).order_by("place", "pk"):
        points = hundredths(each.match_points), hundredths(each.level_points)
        past[each.leg_id].append(Placed(each.people, "", each.workplace, each.place, *points, source=each.pk))
    played = Leg.objects.filter(pk__in=legs).select_related("tournament")
    results = {leg.pk: _result_of(leg.tournament) for leg in played if leg.tournament}
    return {pk: results.get(pk) or LegResult(past[pk]) for pk in legs}


def _result_of(tournament: Tournament) -> LegResult:
    if not _is_over(tournament):
        return LegResult([])
    standings = standings_of(tournament)
    earned = points_earned(standings)
    placed = []
    for division, rows in by_division(tournament, contenders(tournament, standings)).items():
        places = places_among(rows)
        placed += [
            Placed(
                [player.user_id for player in entry.members if player.user_id],
                "",
                entry.club,
                places[entry.pk],
                hundredths(earned[entry.pk].match_points),
                hundredths(earned[entry.pk].level_points),
                division,
                [player.user_id for player in entry.former_members if player.user_id],
                entry.pk,
            )
            for entry in (row.entry for row in rows)
        ]
    return LegResult(placed, tournament.club_rule.best)


def _is_over(tournament: Tournament) -> bool:
    """Also where the last result is in, and the organiser went home without closing the round."""
    if tournament.status != Tournament.Status.RUNNING:
        return tournament.status == Tournament.Status.FINISHED
    last = tournament.rounds.last()
    return last is not None and last.completed_at is not None and not has_rounds_left(tournament)
