"""Who competes for prizes and earns points for a club, and in which place."""

from collections.abc import Iterable, Mapping

from tournaments.formats.awards import are_divisions_apart
from tournaments.formats.places import shared_ranks
from tournaments.formats.results import EntryId
from tournaments.models import Entry, Tournament
from tournaments.selectors.standings import Standing, Standings


def contenders(tournament: Tournament, standings: Standings) -> list[Standing]:
    """Best first, without the disqualified and those who never came. Nobody, until there is a result."""
    came, forfeited, rested = set(), set(), set()
    for table in standings.stages if standings.after_round else ():
        bye_is_win = tournament.match_settings(table.stage.number).scheme.bye_is_win
        for row in table.rows:
            if row.wins + row.draws + row.losses > row.forfeits + (row.byes if bye_is_win else 0):
                came.add(row.entry.pk)
            elif row.forfeits:
                forfeited.add(row.entry.pk)
            elif row.byes or not tournament.finished_at:
                rested.add(row.entry.pk)

    def competes(entry: Entry) -> bool:
        if entry.is_active:
            return entry.pk in came or (entry.pk in rested and entry.pk not in forfeited)
        return (
            entry.pk in came and tournament.leavers_keep_prizes and entry.status != Entry.Status.DISQUALIFIED
        )

    return [row for row in standings.rows if row.rank and competes(row.entry)]


def places_among(rows: Iterable[Standing]) -> dict[EntryId, int]:
    """Their places among themselves: whoever is left out leaves no gap."""
    return shared_ranks({row.entry.pk: -(row.rank or 0) for row in rows})


def by_division(tournament: Tournament, rows: Iterable[Standing]) -> Mapping[str, list[Standing]]:
    """Divisions that never meet have an order each. Otherwise all are under one empty name."""
    are_apart = are_divisions_apart(tournament.stage_plans)
    divisions: dict[str, list[Standing]] = {}
    for row in rows:
        divisions.setdefault(row.entry.division if are_apart else "", []).append(row)
    return divisions
