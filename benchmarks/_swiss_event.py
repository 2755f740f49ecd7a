"""A large Swiss event with made-up results, for the pairing and standings benchmarks."""

import time
from collections.abc import Callable

from tournaments.formats.draws import Entrant
from tournaments.formats.lots import lot
from tournaments.formats.presets import STANDARD
from tournaments.formats.results import LEVELS, Fixture, Result
from tournaments.formats.standings import standings
from tournaments.formats.swiss import draw_swiss


def play(size: int, rounds: int) -> list[Fixture]:
    fixtures: list[Fixture] = []
    for number in range(1, rounds + 1):
        for table, pairing in enumerate(draw_swiss(entrants(size, fixtures), fixtures)):
            levels = (LEVELS[lot(number, table, 0) % 13], LEVELS[lot(number, table, 1) % 13])
            fixtures.append(Fixture(number, pairing.sides, (Result(levels=levels),)))
    return fixtures


def entrants(size: int, fixtures: list[Fixture], clubs: int = 0) -> list[Entrant]:
    return [
        Entrant(row.entry, row.score, str(lot("club", row.entry) % clubs) if clubs else "")
        for row in standings(STANDARD, range(size), fixtures)
    ]


def cpu_seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start
