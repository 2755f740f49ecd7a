"""The cross-table: a row for each entry, and a cell for each round."""

from dataclasses import dataclass

from tournaments.formats.results import EntryId, Result, Score
from tournaments.formats.scoring import score_fixture
from tournaments.formats.tie_breaks import TieBreak, kinds_of_points
from tournaments.models import Entry, Tournament
from tournaments.selectors.standing_columns import (
    Column,
    carried_columns,
    figure_text,
    penalty_columns,
    total_column,
)
from tournaments.selectors.standing_tables import StandingsTables
from tournaments.selectors.standings import StageStandings, Standing, Standings, standings_of
from tournaments.wording.labels import OUTCOMES

_OPPONENTS = (TieBreak.OPPONENT_MATCH_POINTS, TieBreak.OPPONENT_LEVEL_POINTS)


@dataclass(frozen=True, slots=True)
class Cell:
    """An entry's round. `results` (a team has several) are seen from the table, where it was `side`.

    `score` is None until there is a result, and for a match that was struck out.
    """

    stage: int
    opponents: list[Entry]
    partner: Entry | None
    side: int
    results: tuple[Result, ...]
    score: Score | None

    @property
    def why_alone(self) -> str:
        """Such as "Bye", for a round with no opponent."""
        return str(OUTCOMES[self.results[0].outcome]) if self.results and not self.opponents else ""


@dataclass(frozen=True, slots=True)
class CrossRow:
    """A cell is None for a round that the entry had no part in."""

    standing: Standing
    cells: list[Cell | None]


@dataclass(frozen=True, slots=True)
class CrossTable:
    rounds: list[int]
    rows: list[CrossRow]


@dataclass(frozen=True, slots=True)
class StageCrossTable:
    """The rounds of one stage or group. With what was brought in and docked, they add up to its totals."""

    title: str
    rounds: list[int]
    rows: list[CrossRow]
    columns: list[Column]

    @property
    def lines(self) -> list[tuple[CrossRow, list[tuple[bool, str]]]]:
        """Each row with its totals in words, and whether each is the one that ranks."""
        return [
            (row, [(each.is_main, figure_text(each.value(row.standing))) for each in self.columns])
            for row in self.rows
        ]


def cross_table(tournament: Tournament) -> CrossTable:
    """Every round that has started, with the rows in the final order."""
    standings = standings_of(tournament)
    cells = _cells(standings)
    rounds = sorted({number for own in cells.values() for number in own})
    return CrossTable(
        rounds, [CrossRow(row, [cells[row.entry.pk].get(n) for n in rounds]) for row in standings.rows]
    )


def stage_cross_tables(tournament: Tournament) -> list[StageCrossTable]:
    """One for each stage, or for each of its groups, in the order of play."""
    tables = StandingsTables(tournament)
    cells = _cells(tables.standings)
    made = []
    for stage in tables.standings.stages:
        columns = [*adjustment_columns(stage), *_total_columns(stage)]
        for table in tables.of_stage(stage):
            if stage.groups and table.group is None:
                continue
            own = [
                {n: cell for n, cell in cells[row.entry.pk].items() if cell.stage == stage.stage.number}
                for row in table.rows
            ]
            rounds = sorted({number for each in own for number in each})
            rows = [
                CrossRow(row.standing, [each.get(number) for number in rounds])
                for row, each in zip(table.rows, own, strict=True)
            ]
            made.append(StageCrossTable(table.title, rounds, rows, columns))
    return made


def adjustment_columns(stage: StageStandings) -> list[Column]:
    """What the totals hold besides the rounds."""
    return [*carried_columns(stage), *penalty_columns(stage)]


def _total_columns(stage: StageStandings) -> list[Column]:
    first = stage.tie_breaks[0]
    kinds = dict.fromkeys((first, *kinds_of_points(stage.tie_breaks), TieBreak.WINS))
    kinds |= dict.fromkeys(kind for kind in _OPPONENTS if kind in stage.tie_breaks)
    return [total_column(kind, is_main=kind == first) for kind in kinds]


def _cells(standings: Standings) -> dict[EntryId, dict[int, Cell]]:
    entries = {row.entry.pk: row.entry for row in standings.rows}
    cells: dict[EntryId, dict[int, Cell]] = {pk: {} for pk in entries}
    competition = standings.competition
    for stage in competition.stages:
        for fixture in (f for group in competition.groups(stage) for f in competition.counted(stage, group)):
            for side, score in enumerate(score_fixture(stage.scheme, fixture)):
                opponents = [entries[pk] for pk in fixture.sides[1 - side]]
                for pk in fixture.sides[side]:
                    partner = next((entries[other] for other in fixture.sides[side] if other != pk), None)
                    cells[pk][fixture.round] = Cell(
                        stage.number,
                        opponents,
                        partner,
                        side,
                        fixture.results,
                        score if fixture.results else None,
                    )
    return cells
