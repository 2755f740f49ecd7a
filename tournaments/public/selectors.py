"""Where an entry stands."""

from dataclasses import dataclass

from django.utils.translation import get_language

from core.caching import cached_by_version
from tournaments.models import Tournament
from tournaments.selectors.entry_places import StagePlace, stage_places
from tournaments.selectors.standing_columns import figure_text
from tournaments.selectors.standing_tables import StandingsTables


@dataclass(frozen=True, slots=True)
class Place:
    """In the first table of the standings that has the entry, which `title` names if there are several."""

    title: str
    rank: int
    among: int
    totals: list[tuple[str, str]]
    is_knocked_out: bool


def place_of(tournament: Tournament, entry_id: int) -> Place | None:
    """None until there is a result."""
    return places_of(tournament).get(entry_id)


def places_of(tournament: Tournament) -> dict[int, Place]:
    """By the entry's id."""
    return _places(tournament.settled_version, tournament, get_language())


def stage_places_of(tournament: Tournament, entry_id: int) -> list[StagePlace]:
    return stage_places(_tables(tournament.settled_version, tournament, get_language()), entry_id)


@cached_by_version(maxsize=16)
def _tables(tournament: Tournament, language: str | None) -> StandingsTables:
    """The language is an argument only so that it is part of the cache's key."""
    return StandingsTables(tournament)


@cached_by_version(maxsize=16)
def _places(tournament: Tournament, language: str | None) -> dict[int, Place]:
    tables = _tables(tournament.settled_version, tournament, language)
    places: dict[int, Place] = {}
    for table in tables.all if tables.standings.after_round else ():
        among = sum(row.rank is not None for row in table.rows)
        main = [column for column in table.columns if column.is_main]
        for row in table.rows:
            if row.rank and row.entry.pk not in places:
                totals = [(column.heading, figure_text(column.value(row.standing))) for column in main]
                is_out = row.standing.is_knocked_out
                places[row.entry.pk] = Place(table.title, row.rank, among, totals, is_out)
    return places
