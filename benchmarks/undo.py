"""Each kind of step in an event of 1,024 entries, against undoing it.

A step is taken and undone several times, and then taken for good. The steps from the draw on are those of
the third round, so that there is a history behind them.
"""

import os
import statistics
import sys
import tempfile
from collections.abc import Callable, Iterator
from functools import partial

import django

from benchmarks._swiss_event import cpu_seconds

_ENTRIES, _REPEATS = 1024, 7
_TARGET = 2


def _measure() -> Iterator[tuple[str, float, float]]:
    from django.db import transaction

    from accounts.actors import SYSTEM
    from accounts.models import Club, Membership, Role
    from accounts.people import create_players
    from core.database import prepare_database
    from tournaments.formats.results import Result
    from tournaments.models import Pairing, Round, Tournament
    from tournaments.services import attendance, clearing, draws, entries, penalties, results, rounds
    from tournaments.services.tournaments import create_tournament, update_tournament
    from tournaments.services.undoing import undo

    def compared(kind: str, step: Callable[[], object], repeats: int = _REPEATS) -> tuple[str, float, float]:
        back = partial(undo, tournament, by=by, reason="By mistake")
        times = [(cpu_seconds(step), cpu_seconds(back)) for _ in range(repeats)]
        step()
        return kind, statistics.median(t[0] for t in times), statistics.median(t[1] for t in times)

    @transaction.atomic
    def enter_slips(round: Round) -> None:
        for pairing in round.pairings.filter(result=None):
            results.record_result(pairing, won, by=SYSTEM)

    def last_round() -> Round:
        return tournament.rounds.latest("number")

    def new_event(*, is_online: bool) -> Tournament:
        return create_tournament(club, by=by, name="Benchmark", round_count=9, seed=1, is_online=is_online)

    prepare_database()
    club, [by] = Club.objects.create(slug="bench", name="Benchmark"), create_players(["Organiser"])
    Membership.objects.create(club=club, user=by, role=Role.ORGANISER)
    won, lost = Result(levels=("K", "8")), Result(levels=("8", "K"))
    listed = [entries.NewEntry([f"East {n}", f"West {n}"]) for n in range(_ENTRIES)]

    tournament = new_event(is_online=False)
    yield compared("an import", partial(entries.add_entries, tournament, listed, by=by), 3)
    everyone = list(tournament.entries.all())
    yield compared("the seeds", partial(entries.set_seeds, tournament, everyone[::-1], by=by))
    yield compared("a check-in", partial(attendance.check_in, everyone[0], by=by))
    yield compared("checking all in", partial(attendance.check_in_all, tournament, by=by))
    for _ in range(2):
        enter_slips(rounds.start_round(draws.draw_round(tournament, by=by), by=by))
    yield compared("a setting", partial(update_tournament, tournament, by=by, venue="The hall"))
    yield compared("a withdrawal", partial(attendance.withdraw, everyone[1], by=by))
    yield compared("a draw", partial(draws.draw_round, tournament, by=by), 3)
    yield compared("a new draw", partial(draws.redraw_round, last_round(), by=by, new_lots=True), 3)
    yield compared("a discarded draw", partial(draws.discard_round, last_round(), by=by))
    round = draws.draw_round(tournament, by=by)
    yield compared("publishing", partial(rounds.publish_round, round, by=by))
    yield compared("a start", partial(rounds.start_round, round, by=by))
    table = Pairing.objects.select_related("round").get(round=round, table=1)
    yield compared("a result", partial(results.record_result, table, won, by=by))
    why = {"by": by, "reason": "Wrong table"}
    for kind, service in (
        ("a correction", partial(results.correct_result, table, lost)),
        ("a cleared result", partial(clearing.clear_result, table)),
    ):
        replaces = Pairing.objects.get(pk=table.pk).result_id
        yield compared(kind, partial(service, replaces=replaces, **why))
    yield compared(
        "a penalty", partial(penalties.penalise, everyone[2], match_points=1, by=by, reason="Late")
    )
    enter_slips(round)
    yield compared("a close", partial(rounds.close_round, round, by=by))
    yield compared("the finish", partial(rounds.finish_tournament, tournament, by=by))

    tournament = new_event(is_online=True)
    entries.add_entries(tournament, listed, by=by)
    yield compared(
        "an online start", partial(rounds.start_round, draws.draw_round(tournament, by=by), by=by), 3
    )
    table = Pairing.objects.select_related("round").get(round=last_round(), table=1)
    yield compared("a result given online", partial(results.record_result, table, won, by=by))


def main() -> int:
    print(f"{_ENTRIES} entries, SQLite, median CPU time (target: an undo at most {_TARGET} times its step)")
    ratios = []
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        os.environ.update(
            GUANDAN_DATA_DIR=folder, DJANGO_SETTINGS_MODULE="config.settings", DATABASE_URL="", REDIS_URL=""
        )
        django.setup()
        for kind, step, undoing in _measure():
            ratios.append(undoing / step)
            print(f"{kind}: {step * 1000:.1f} ms, undone in {undoing * 1000:.1f} ms, {ratios[-1]:.2f} times")
    return int(max(ratios) > _TARGET)


if __name__ == "__main__":
    sys.exit(main())
