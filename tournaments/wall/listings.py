"""The lists that go on the wall, on paper and into the picture. `brief` ones are for the projector."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from tournaments.exports import Names, Value
from tournaments.formats.results import Outcome
from tournaments.models import Entry, Pairing, Player, Round, Tournament
from tournaments.selectors import standing_columns
from tournaments.selectors.fixtures import FixtureRound
from tournaments.selectors.standing_columns import figure_text
from tournaments.selectors.standing_tables import StandingsTable, StandingsTables
from tournaments.selectors.standings import Standings
from tournaments.wording.labels import OUTCOMES, SIDES, points_text, result_text


class Column(NamedTuple):
    """A "key" is what a reader looks for first, such as a table's number or a rank."""

    heading: str
    kind: Literal["key", "name", "text", "figure", "score"]


class Cell(NamedTuple):
    text: str
    note: str = ""


@dataclass(frozen=True, slots=True)
class Listing:
    """With `by_name` the browser sorts the rows, because it can sort Chinese names by pinyin."""

    title: str
    columns: list[Column]
    rows: list[list[Cell]]
    by_name: bool = False
    note: str = ""


@dataclass(frozen=True, slots=True)
class Side:
    """One side of a table, in words. `team` is the entry's own name, if it has one."""

    label: str
    numbers: str
    players: str
    team: str
    club: str


def number_cell(value: Value) -> Cell:
    return Cell("" if value is None else value if isinstance(value, str) else points_text(value))


def join_with_dots(*parts: str) -> str:
    return " · ".join(dict.fromkeys(filter(None, parts)))


def figure_column(column: standing_columns.Column) -> Column:
    return Column(column.heading, "text" if column.is_wide else "figure")


def entry_cell(entry: Entry, names: Names, *notes: str) -> Cell:
    name, players = names.entry(entry), names.players(entry.members)
    return Cell(name, join_with_dots("" if players in name else players, _status(entry), *notes))


def sides_of(pairing: Pairing, names: Names) -> list[Side]:
    sides = []
    for index, entries in enumerate(pairing.sides):
        players = names.players(_players(pairing, index))
        team = join_with_dots(*(names.entry(entry) for entry in entries if entry.name))
        numbers = " / ".join(str(entry.number) for entry in entries)
        club = join_with_dots(*(entry.club for entry in entries))
        sides.append(Side(str(SIDES[index]), numbers, players, "" if team == players else team, club))
    return sides


def by_table(round: Round, pairings: Sequence[Pairing], names: Names, *, brief: bool = False) -> Listing:
    has_results = any(pairing.result and pairing.table for pairing in pairings)
    columns = [Column(pgettext("sheet", "Table"), "key")]
    for label in SIDES:
        columns += [] if brief else [Column(pgettext("sheet", "No."), "figure")]
        columns.append(Column(str(label), "name"))
    if has_results:
        columns.append(Column(pgettext("sheet", "Score"), "score"))
    rows = []
    for pairing in _without_repeated_byes(pairings):
        row = [Cell(str(pairing.table or "–"))]
        for index, side in enumerate(sides_of(pairing, names)):
            text = side.players if side.numbers else _no_table(pairing)
            note = join_with_dots("" if index else pairing.label, side.team, "" if brief else side.club)
            row += [Cell(text, note)] if brief else [Cell(side.numbers), Cell(text, note)]
        if has_results:
            row.append(Cell(result_text(pairing.result.value) if pairing.result and pairing.second else ""))
        rows.append(row)
    return Listing(_("%(round)s: pairings by table") % {"round": round}, columns, rows)


def by_name(round: Round, pairings: Sequence[Pairing], names: Names, *, brief: bool = False) -> Listing:
    places = [
        (names.player(player), player, pairing, side)
        for pairing in _without_repeated_byes(pairings)
        for side in (0, 1)
        for player in _players(pairing, side)
    ]
    name_counts = Counter(name for name, *_rest in places)
    rows = []
    for name, player, pairing, side in sorted(places, key=lambda place: place[0]):
        entry = next(entry for entry in pairing.sides[side] if entry.pk == player.entry_id)
        partner = names.players(other for other in _players(pairing, side) if other != player)
        where = [
            Cell(str(pairing.table or "–")),
            Cell(str(SIDES[side]) if pairing.second else _no_table(pairing)),
        ]
        if brief:
            distinction = _("with %(partner)s") % {"partner": partner} if partner else entry.club
            rows.append([Cell(name, distinction if name_counts[name] > 1 else ""), *where])
        else:
            rows.append([Cell(name), *where, number_cell(entry.number), Cell(partner), Cell(entry.club)])
    columns = [
        Column(pgettext("sheet", "Name"), "name"),
        Column(pgettext("sheet", "Table"), "key"),
        Column(pgettext("sheet", "Seat"), "score"),
        Column(pgettext("sheet", "No."), "figure"),
        Column(pgettext("sheet", "Partner"), "text"),
        Column(pgettext("sheet", "Club"), "text"),
    ]
    title = _("%(round)s: pairings by name") % {"round": round}
    return Listing(title, columns[:3] if brief else columns, rows, by_name=True)


def fixture_list(coming: FixtureRound, names: Names) -> Listing:
    columns = [Column("", "key")] if coming.stage.has_groups else []
    for label in SIDES:
        columns += [Column(pgettext("sheet", "No."), "figure"), Column(str(label), "name")]
    rows = []
    for match in coming.matches:
        row = [Cell(match.label)] if coming.stage.has_groups else []
        for side in match.sides:
            alone = str(OUTCOMES[Outcome.SAT_OUT if match.is_rest else Outcome.BYE])
            clubs = join_with_dots(*(entry.club for entry in side))
            row.append(Cell(" / ".join(str(entry.number) for entry in side)))
            row.append(Cell(" / ".join(map(names.entry, side)) or alone, clubs))
        rows.append(row)
    return Listing(join_with_dots(coming.title, date_format(coming.day) if coming.day else ""), columns, rows)


def entry_list(entries: Iterable[Entry], names: Names) -> Listing:
    columns = [Column(pgettext("sheet", "No."), "key"), Column(pgettext("sheet", "Name"), "name")]
    rows = [[number_cell(entry.number), entry_cell(entry, names)] for entry in entries if entry.is_active]
    return Listing(pgettext("sheet", "Entries"), columns, rows)


def rankings(
    tournament: Tournament, tables: StandingsTables, names: Names, *, brief: bool = False
) -> list[Listing]:
    """Every table of the standings, or when `brief` those of the stages in play."""
    moment = standings_title(tournament, tables.standings)
    listings = []
    for table in tables.current if brief else tables.all:
        # Beside the order over all stages, a stage's own ranks are not the tournament's.
        kind = pgettext("sheet", "Standings") if table.stage and tables.orders else moment
        title = table.title if table.title.endswith(kind) else join_with_dots(table.title, kind)
        listings.append(_ranking(title, table, names, brief))
    return listings


def standings_title(tournament: Tournament, standings: Standings) -> str:
    if tournament.is_cancelled:
        return _("Standings when the tournament was cancelled")
    if tournament.status == Tournament.Status.FINISHED:
        return _("Final standings")
    if not standings.after_round:
        return _("Standings before the first round")
    if tournament.rounds.filter(number=standings.after_round, completed_at=None).exists():
        return _("Standings during round %(number)s") % {"number": standings.after_round}
    return _("Standings after round %(number)s") % {"number": standings.after_round}


def _ranking(title: str, table: StandingsTable, names: Names, brief: bool) -> Listing:
    has_clubs = not brief and any(row.entry.club for row in table.rows)
    shown = [column for column in table.columns if column.is_main or not brief]
    columns = [
        Column(pgettext("sheet", "Rank"), "key"),
        *([] if brief else [Column(pgettext("sheet", "No."), "figure")]),
        Column(pgettext("sheet", "Name"), "name"),
        *([Column(pgettext("sheet", "Club"), "text")] if has_clubs else []),
        *map(figure_column, shown),
    ]
    cells = [
        [
            Cell(figure_text(row.rank)),
            *([] if brief else [number_cell(row.entry.number)]),
            entry_cell(row.entry, names, row.status, *([] if brief else row.penalties)),
            *([Cell(row.entry.club)] if has_clubs else []),
            *(Cell(figure_text(column.value(row.standing))) for column in shown),
        ]
        for row in table.rows
    ]
    return Listing(title, columns, cells, note=table.note)


def _players(pairing: Pairing, side: int) -> list[Player]:
    """Those seated; where nobody is, as in a bye, everyone of the side's entries."""
    if any(pairing.seating) and pairing.second:
        return [player for player in pairing.seating[side::2] if player]
    return [player for entry in pairing.sides[side] for player in entry.members]


def _without_repeated_byes(pairings: Sequence[Pairing]) -> list[Pairing]:
    """A team's bye is stored once for each of its pairs."""
    return [pairing for pairing in pairings if pairing.second or not pairing.slot]


def _no_table(pairing: Pairing) -> str:
    return str(OUTCOMES[Outcome.SAT_OUT if pairing.is_rest else Outcome.BYE])


def _status(entry: Entry) -> str:
    return "" if entry.is_active else entry.get_status_display()
