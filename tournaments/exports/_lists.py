"""The lists that are exported. The entry list's headings are ones that the roster import knows."""

from collections.abc import Sequence

from django.utils.translation import gettext, pgettext

from tournaments.exports._table import Names, Table, Value
from tournaments.formats.duplicate import value_of
from tournaments.formats.results import Result, Score
from tournaments.formats.scheme import Basis, Scheme
from tournaments.formats.scoring import progress
from tournaments.formats.tie_breaks import TieBreak, kinds_of_points
from tournaments.models import Pairing, Tournament
from tournaments.selectors.cross_table import Cell, cross_table
from tournaments.selectors.entries import entries_of
from tournaments.selectors.pairings import published_pairings, with_people
from tournaments.selectors.scores import TableScores
from tournaments.selectors.standings import Standing, standings_of
from tournaments.wording.labels import OUTCOMES, SIDES, TIE_BREAKS, group_name, level_text, point_names

_NOT_TOTALS = (TieBreak.HEAD_TO_HEAD, TieBreak.PREVIOUS_RANK, TieBreak.LOT, TieBreak.SHARED)


def entries_table(tournament: Tournament, names: Names) -> Table:
    entries = entries_of(tournament).values()
    size = max([tournament.players_per_entry, *(len(entry.members) for entry in entries)])
    headings = [
        pgettext("sheet", "No."),
        # Under "Team name", the roster import would read an individual as a team of one.
        pgettext("sheet", "Team name") if size > 1 else pgettext("sheet", "Comment"),
        *(pgettext("sheet", "Player %(number)s") % {"number": n} for n in range(1, size + 1)),
        pgettext("sheet", "Club"),
        pgettext("sheet", "Seed"),
        pgettext("sheet", "Remarks"),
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
    scores = TableScores(tournament)
    rows = [
        [
            *_result_row(
                pairing, tournament.match_settings(pairing.stage_number).scheme, scores.at(pairing), names
            ),
            *(value_of(pairing.result.value, index) if pairing.result else None for index in boards),
        ]
        for pairing in with_people(published_pairings(tournament))
    ]
    return Table(pgettext("sheet", "Pairings and results"), headings, rows)


def standings_table(tournament: Tournament, names: Names, after_round: int | None = None) -> Table:
    standings = standings_of(tournament, after_round)
    totals = shown_totals(standings.tie_breaks)
    grouped = any(row.group for row in standings.rows)
    headings = [
        pgettext("sheet", "Rank"),
        pgettext("sheet", "No."),
        pgettext("sheet", "Name"),
        pgettext("sheet", "Club"),
        *([pgettext("sheet", "Group"), pgettext("sheet", "Rank in the group")] if grouped else []),
        *(str(TIE_BREAKS[total]) for total in totals),
        pgettext("sheet", "Remarks"),
    ]
    rows: list[list[Value]] = [
        [
            row.rank,
            row.entry.number,
            names.entry_with_players(row.entry),
            row.entry.club,
            *([group_name(row.group) if row.group else "", row.group_rank] if grouped else []),
            *totals_of(row, totals),
            "" if row.entry.is_active else row.entry.get_status_display(),
        ]
        for row in standings.rows
    ]
    return Table(pgettext("sheet", "Standings"), headings, rows)


def cross_table_table(tournament: Tournament, names: Names) -> Table:
    """Three columns for each round, so that the points stay numbers."""
    cross = cross_table(tournament)
    totals = shown_totals(standings_of(tournament).tie_breaks)
    per_round = (
        pgettext("sheet", "Opponent"),
        *point_names(tournament.scheme),
    )
    rounds = [pgettext("sheet", "Round %(number)s") % {"number": number} for number in cross.rounds]
    headings = [
        pgettext("sheet", "No."),
        pgettext("sheet", "Club"),
        pgettext("sheet", "Name"),
        *(f"{round} {heading}" for round in rounds for heading in per_round),
        *(str(TIE_BREAKS[total]) for total in totals),
        pgettext("sheet", "Rank"),
    ]
    rows: list[list[Value]] = [
        [
            row.standing.entry.number,
            row.standing.entry.club,
            names.entry_with_players(row.standing.entry),
            *(value for cell in row.cells for value in _round_values(cell)),
            *totals_of(row.standing, totals),
            row.standing.rank,
        ]
        for row in cross.rows
    ]
    return Table(pgettext("sheet", "Cross-table"), headings, rows)


def shown_totals(tie_breaks: Sequence[TieBreak]) -> list[TieBreak]:
    """The tie-breaks that are sums, in the order in which they count, then any of the usual three."""
    usual = (*kinds_of_points(tie_breaks), TieBreak.WINS)
    return [total for total in dict.fromkeys((*tie_breaks, *usual)) if total not in _NOT_TOTALS]


def totals_of(row: Standing, totals: Sequence[TieBreak]) -> list[Value]:
    return [row.total(total) for total in totals]


def _result_row(
    pairing: Pairing, scheme: Scheme, scores: tuple[Score, Score] | None, names: Names
) -> list[Value]:
    result = pairing.result.value if pairing.result else None
    row: list[Value] = [pairing.round.number, pairing.table]
    for side, entries in enumerate(pairing.sides):
        row += [_numbers([entry.number for entry in entries]), " / ".join(map(names.entry, entries))]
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


def _numbers(numbers: list[int]) -> Value:
    return numbers[0] if len(numbers) == 1 else " & ".join(map(str, numbers))


def _round_values(cell: Cell | None) -> list[Value]:
    if cell is None:
        return [None] * 3
    opponents = _numbers([entry.number for entry in cell.opponents])
    if not opponents and cell.results:
        opponents = str(OUTCOMES[cell.results[0].outcome])
    return [opponents, *((cell.score.match_points, cell.score.level_points) if cell.score else (None, None))]
