"""The lists that are exported. The entry list's headings are ones that the roster import knows."""

from collections.abc import Callable, Sequence

from django.utils.text import capfirst
from django.utils.translation import gettext, pgettext

from games.wording import level_text
from tournaments.exports._table import Names, Table, Value, entry_numbers
from tournaments.formats.duplicate import value_of
from tournaments.formats.plan import Deal
from tournaments.formats.results import Result, Score
from tournaments.formats.scheme import Basis, Scheme
from tournaments.formats.scoring import progress
from tournaments.models import Entry, Pairing, Tournament
from tournaments.selectors.entries import entries_of
from tournaments.selectors.pairings import published_pairings, with_people
from tournaments.selectors.scores import TableScores
from tournaments.wording.labels import OUTCOMES, SIDES, group_name, point_names
from tournaments.wording.plans import stage_names

# A column each, if any entry has a value.
_ENTRY_EXTRAS = ("division", "category", "fixed_table", "carried_match_points", "carried_level_points")


def entries_table(tournament: Tournament, names: Names) -> Table:
    entries = entries_of(tournament).values()
    size = max([tournament.players_per_entry, *(len(entry.members) for entry in entries)])
    extras = [name for name in _ENTRY_EXTRAS if any(getattr(entry, name) for entry in entries)]
    headings = [
        pgettext("sheet", "No."),
        # Under "Team name", the roster import would read an individual as a team of one.
        pgettext("sheet", "Team name") if size > 1 else pgettext("sheet", "Comment"),
        *(pgettext("sheet", "Player %(number)s") % {"number": n} for n in range(1, size + 1)),
        pgettext("sheet", "Club"),
        pgettext("sheet", "Seed"),
        pgettext("sheet", "Remarks"),
        *(capfirst(str(Entry._meta.get_field(name).verbose_name)) for name in extras),  # type: ignore[union-attr]
    ]
    rows: list[list[Value]] = [
        [
            entry.number,
            names.entry(entry) if entry.name else "",
            *map(names.player, entry.members),
            *[""] * (size - len(entry.members)),
            entry.club,
            entry.seed,
            "" if entry.is_active else entry.get_status_display(),
            *(getattr(entry, name) for name in extras),
        ]
        for entry in entries
    ]
    return Table(pgettext("sheet", "Entries"), headings, rows)


def results_table(tournament: Tournament, names: Names) -> Table:
    """A row for each table of each published round, and for each bye."""
    per_side = (
        pgettext("sheet", "No."),
        pgettext("sheet", "Name"),
        pgettext("sheet", "Score"),
        *point_names(tournament.scheme),
    )
    boards = range(tournament.board_count if tournament.is_duplicate else 0)
    headings = [
        pgettext("sheet", "Round"),
        pgettext("sheet", "Table"),
        *(f"{side} {heading}" for side in SIDES for heading in per_side),
        pgettext("sheet", "Outcome"),
        *(f"{SIDES[0]} " + gettext("Board %(number)s") % {"number": index + 1} for index in boards),
    ]
    scores, pairings = TableScores(tournament), with_people(published_pairings(tournament))
    more = _more_columns(tournament, pairings, names)
    rows = [
        [
            *_result_row(
                pairing, tournament.match_settings(pairing.stage_number).scheme, scores.at(pairing), names
            ),
            *(value_of(pairing.result.value, index) if pairing.result else None for index in boards),
            *(value(pairing) for value in more.values()),
        ]
        for pairing in pairings
    ]
    return Table(pgettext("sheet", "Pairings and results"), [*headings, *more], rows)


def _more_columns(
    tournament: Tournament, pairings: Sequence[Pairing], names: Names
) -> dict[str, Callable[[Pairing], Value]]:
    """By heading: those that only some tournaments need."""
    columns: dict[str, Callable[[Pairing], Value]] = {}
    if len(stages := stage_names(tournament.stage_plans)) > 1:
        columns[pgettext("sheet", "Stage")] = lambda pairing: stages[pairing.stage_number]
    if any(pairing.group for pairing in pairings):
        columns[pgettext("sheet", "Group")] = lambda pairing: _group(tournament, pairing)
    if any(entry.name for pairing in pairings for side in pairing.sides for entry in side):
        players = pgettext("sheet", "Players")
        columns[f"{SIDES[0]} {players}"] = lambda pairing: names.players(pairing.seating[0::2])
        columns[f"{SIDES[1]} {players}"] = lambda pairing: names.players(pairing.seating[1::2])
    return columns


def _group(tournament: Tournament, pairing: Pairing) -> str:
    by_division = tournament.stage_plans[pairing.stage_number - 1].deal == Deal.DIVISION
    return (pairing.first.division if by_division else "") or (
        group_name(pairing.group) if pairing.group else ""
    )


def _result_row(
    pairing: Pairing, scheme: Scheme, scores: tuple[Score, Score] | None, names: Names
) -> list[Value]:
    result = pairing.result.value if pairing.result else None
    row: list[Value] = [pairing.round.number, pairing.table]
    for side, entries in enumerate(pairing.sides):
        row += [entry_numbers(entries), _who_played(pairing, side, names)]
        if result and scores and entries:
            score = scores[side]
            row += [_reached(result, scheme, side), score.match_points, score.level_points]
        else:
            row += [None] * 3
    return [*row, str(OUTCOMES[result.outcome]) if result else ""]


def _reached(result: Result, scheme: Scheme, side: int) -> Value:
    """The side's hand points or level, as a number where it is one."""
    if scheme.basis == Basis.HAND_POINTS:
        points = progress(scheme, result)
        return points[side] if points else None
    level = level_text(result.levels[side]) if result.levels else ""
    return int(level) if level.isdigit() else level


def _who_played(pairing: Pairing, side: int, names: Names) -> str:
    """An entry with no name of its own goes by who sat there, who may since have been replaced."""
    entries = pairing.sides[side]
    seated = "" if any(entry.name for entry in entries) else names.players(pairing.seating[side::2])
    return seated or " / ".join(map(names.entry, entries))
