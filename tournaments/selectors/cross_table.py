"""The cross-table: a row for each entry, and a cell for each round."""

from dataclasses import dataclass

from tournaments.formats.results import Result, Score
from tournaments.formats.scoring import score_fixture
from tournaments.models import Entry, Tournament
from tournaments.selectors.results import competition_of
from tournaments.selectors.standings import Standing, standings_of


@dataclass(frozen=True, slots=True)
class Cell:
    """An entry's round. `results` (a team has several) are seen from the table, where it was `side`.

    `score` is None until there is a result.
    """

    opponents: list[Entry]
    partner: Entry | None
    side: int
    results: tuple[Result, ...]
    score: Score | None


@dataclass(frozen=True, slots=True)
class CrossRow:
    """A cell is None for a round that the entry had no part in."""

    standing: Standing
    cells: list[Cell | None]


@dataclass(frozen=True, slots=True)
class CrossTable:
    rounds: list[int]
    rows: list[CrossRow]


def cross_table(tournament: Tournament) -> CrossTable:
    """Every round that has started, with the rows in order of rank."""
    standings = standings_of(tournament).rows
    entries = {row.entry.pk: row.entry for row in standings}
    competition = competition_of(tournament)
    cells = {}
    for stage in competition.stages:
        for fixture in stage.fixtures:
            for side, score in enumerate(score_fixture(stage.scheme, fixture)):
                opponents = [entries[pk] for pk in fixture.sides[1 - side]]
                for pk in fixture.sides[side]:
                    partner = next((entries[other] for other in fixture.sides[side] if other != pk), None)
                    cells[pk, fixture.round] = Cell(
                        opponents, partner, side, fixture.results, score if fixture.results else None
                    )
    rounds = sorted({number for stage in competition.stages for number in stage.rounds})
    return CrossTable(
        rounds, [CrossRow(row, [cells.get((row.entry.pk, n)) for n in rounds]) for row in standings]
    )
