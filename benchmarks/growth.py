"""How time and memory grow from 320 to 2,000 entries, in each system, through the services on SQLite.

Two rounds are played. Then the third is drawn and started, and its pairings and the standings are read.
Time is CPU time with nothing cached. Memory is Python's peak, from a second pass, since tracing is slow.
"""

import os
import sys
import tempfile
import tracemalloc
from collections.abc import Callable
from typing import TYPE_CHECKING, Any
from unittest import mock

import django

from benchmarks._swiss_event import cpu_seconds

if TYPE_CHECKING:
    from tournaments.models import Tournament

_SMALL, _LARGE = 320, 2000
# In proportion would be 6.25 times. The rest allows for sorting, and for caches that a large field outgrows.
_TARGET = 1.5 * _LARGE / _SMALL
_PLANS: dict[str, dict[str, Any]] = {
    "swiss": {"system": "swiss", "rounds": 9},
    "swiss, clubs apart": {"system": "swiss", "rounds": 9, "apart": "prefer"},
    "swiss by lot, clubs apart": {"system": "swiss", "rounds": 9, "draw": "lot", "apart": "strict"},
    "round robin": {"system": "round_robin"},
    "groups of 4 from pots": {"system": "round_robin", "group_size": 4, "deal": "pots", "apart": "prefer"},
    "knockout": {"system": "knockout"},
    "knockout by lot": {"system": "knockout", "draw": "lot"},
    "double knockout": {"system": "double_knockout"},
    "individual": {"system": "individual", "rounds": 9},
    "club against club": {"system": "club_match"},
}


def _after_two_rounds(stage: dict[str, Any], size: int) -> "Tournament":
    from accounts.actors import SYSTEM
    from accounts.models import Club
    from tournaments.formats.lots import lot
    from tournaments.formats.results import LEVELS, Result
    from tournaments.models import Pairing, ResultRecord
    from tournaments.services.draws import draw_round
    from tournaments.services.entries import NewEntry, add_entries
    from tournaments.services.rounds import start_round
    from tournaments.services.tournaments import create_tournament

    club = Club.objects.create(slug=f"c{Club.objects.count()}", name="Benchmark")
    tournament = create_tournament(club, by=SYSTEM, name="Benchmark", plan=[stage], seed=1)
    clubs, seats = 2 if stage["system"] == "club_match" else 20, range(tournament.players_per_entry)
    entries = [NewEntry([f"P{n}.{seat}" for seat in seats], club=f"C{n % clubs}") for n in range(size)]
    add_entries(tournament, entries, by=SYSTEM)
    for _ in range(2):
        round = start_round(draw_round(tournament, by=SYSTEM), by=SYSTEM)
        # In bulk: through the service, filling would take most of the run.
        tables = list(round.pairings.filter(result=None))
        slips = (
            Result(levels=("7", LEVELS[lot(table.pk) % 2 * 6 + lot(table.pk, 1) % 5])) for table in tables
        )
        records = [
            ResultRecord(pairing=table, source="paper", **ResultRecord.columns_for(slip))
            for table, slip in zip(tables, slips, strict=True)
        ]
        for table, record in zip(tables, ResultRecord.objects.bulk_create(records), strict=True):
            table.result = record
        Pairing.objects.bulk_update(tables, ["result"])
    return tournament


def _third_round(tournament: "Tournament") -> Callable[[], None]:
    from django.db import transaction

    from accounts.actors import SYSTEM
    from core.caching import clear_versioned_caches
    from tournaments.selectors.pairings import pairings_of
    from tournaments.selectors.standings import standings_of
    from tournaments.services.draws import draw_round
    from tournaments.services.rounds import start_round

    @transaction.atomic
    def work() -> None:
        clear_versioned_caches()
        round = start_round(draw_round(tournament, by=SYSTEM), by=SYSTEM)
        assert pairings_of(round)
        assert standings_of(tournament).rows
        transaction.set_rollback(True)

    return work


def _measure(stage: dict[str, Any], size: int) -> tuple[float, float]:
    work = _third_round(_after_two_rounds(stage, size))
    seconds = min(cpu_seconds(work) for _ in range(2))
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return seconds, peak / 2**20


def main() -> int:
    met = True
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        os.environ.update(
            GUANDAN_DATA_DIR=folder, DJANGO_SETTINGS_MODULE="config.settings", DATABASE_URL="", REDIS_URL=""
        )
        django.setup()
        from core.database import prepare_database
        from tournaments.formats.next_round import NextRound

        prepare_database()
        print(
            f"{_SMALL} and {_LARGE:,} entries (target: at most {_TARGET:.1f} times the time and the memory)"
        )
        # In this process, or the draw's own time and memory would not be counted.
        with mock.patch.object(NextRound, "is_slow", False):
            for name in sys.argv[1:] or _PLANS:
                (time, memory), (more_time, more_memory) = (
                    _measure(_PLANS[name], n) for n in (_SMALL, _LARGE)
                )
                print(
                    f"{name}: {time:.2f} and {more_time:.2f} s ({more_time / time:.1f} times); "
                    f"{memory:.1f} and {more_memory:.1f} MB ({more_memory / memory:.1f} times)",
                    flush=True,
                )
                met &= max(more_time / time, more_memory / memory) <= _TARGET
    return int(not met)


if __name__ == "__main__":
    sys.exit(main())
