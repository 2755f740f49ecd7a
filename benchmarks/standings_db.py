"""Standings of 1,024 entries after 9 Swiss rounds, from the database and with every name loaded."""

import os
import statistics
import sys
import tempfile

import django

from benchmarks._swiss_event import cpu_seconds

_ENTRIES, _ROUNDS, _REPEATS = 1024, 9, 9
_TARGET_MS = 200


def _measure() -> list[float]:
    from django.db import transaction

    from accounts.actors import SYSTEM
    from accounts.models import Club
    from core.database import prepare_database
    from tournaments.formats.lots import lot
    from tournaments.formats.results import LEVELS, Result
    from tournaments.models import Round
    from tournaments.selectors import roster
    from tournaments.selectors.standings import standings_of
    from tournaments.services.changes import touch
    from tournaments.services.draws import draw_round
    from tournaments.services.entries import NewEntry, add_entries
    from tournaments.services.results import record_result
    from tournaments.services.rounds import start_round
    from tournaments.services.tournaments import create_tournament

    @transaction.atomic
    def enter_slips(round: Round) -> None:
        for pairing in round.pairings.all():
            levels = (LEVELS[lot(pairing.pk, 0) % 13], LEVELS[lot(pairing.pk, 1) % 13])
            record_result(pairing, Result(levels=levels), by=SYSTEM)

    def names() -> list[str]:
        return [row.entry.public_name for row in standings_of(tournament).rows]

    prepare_database()
    club = Club.objects.create(slug="bench", name="Benchmark")
    tournament = create_tournament(club, by=SYSTEM, name="Benchmark", round_count=_ROUNDS, seed=1)
    add_entries(tournament, [NewEntry([f"East {n}", f"West {n}"]) for n in range(_ENTRIES)], by=SYSTEM)
    for _ in range(_ROUNDS):
        enter_slips(start_round(draw_round(tournament, by=SYSTEM), by=SYSTEM))
    cold, fresh, repeated = [], [], []
    for _ in range(_REPEATS):
        touch(tournament.pk)
        roster._build.cache_clear()
        cold.append(cpu_seconds(names))
        touch(tournament.pk)
        fresh.append(cpu_seconds(names))
        repeated.append(cpu_seconds(names))
    return [statistics.median(times) * 1000 for times in (cold, fresh, repeated)]


def main() -> int:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        os.environ.update(
            GUANDAN_DATA_DIR=folder, DJANGO_SETTINGS_MODULE="config.settings", DATABASE_URL="", REDIS_URL=""
        )
        django.setup()
        cold, fresh, repeated = _measure()
    print(f"{_ENTRIES} entries, {_ROUNDS} rounds, SQLite, median CPU time of {_REPEATS}")
    print(f"with nothing cached: {cold:.0f} ms (target: at most {_TARGET_MS} ms)")
    print(f"after a result: {fresh:.0f} ms (target: at most {_TARGET_MS} ms)")
    print(f"unchanged: {repeated:.0f} ms")
    return int(max(cold, fresh) > _TARGET_MS)


if __name__ == "__main__":
    sys.exit(main())
