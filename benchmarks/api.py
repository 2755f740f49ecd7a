"""A repeated request for the standings of 256 entries against /healthz, and whether any reply is stale."""

import argparse
import gzip
import http.client
import json
import statistics
import sys
import time
from typing import TYPE_CHECKING, Any

import psutil

from benchmarks._rig.site import MODES, Site, each_mode, find_postgres, temporary_site

if TYPE_CHECKING:
    from tournaments.models import Tournament

_ENTRIES, _ROUNDS = 256, 5
_REQUESTS, _REPEATS = 300, 9
_TARGET = 0.5
_PATH = "/api/v1/tournaments/trial/standings/"
_GZIP = {"Accept-Encoding": "gzip"}


def _play() -> "Tournament":
    from django.db import transaction

    from accounts.actors import SYSTEM
    from benchmarks._rig.tournaments import tournament_of
    from tournaments.formats.lots import lot
    from tournaments.formats.results import LEVELS, Result
    from tournaments.services.draws import draw_round
    from tournaments.services.results import record_result
    from tournaments.services.rounds import start_round

    names = [f"选手{number}" for number in range(2 * _ENTRIES)]
    tournament = tournament_of(names, slug="trial", is_online=False, round_count=_ROUNDS + 1, seed=1)
    for number in range(_ROUNDS + 1):
        pairings = start_round(draw_round(tournament, by=SYSTEM), by=SYSTEM).pairings.all()
        with transaction.atomic():
            for pairing in pairings if number < _ROUNDS else ():
                levels = (LEVELS[lot(pairing.pk, 0) % 13], LEVELS[lot(pairing.pk, 1) % 13])
                record_result(pairing, Result(levels=levels), by=SYSTEM)
    return tournament


def _get(link: http.client.HTTPConnection, path: str, headers: dict[str, str]) -> bytes:
    link.request("GET", path, headers=headers)
    reply = link.getresponse()
    content = reply.read()
    if reply.status != 200:
        raise SystemExit(f"{path} answered {reply.status}.")
    return content


def _rates(port: int, server: psutil.Process, path: str, headers: dict[str, str]) -> tuple[float, float]:
    """Requests in a second of the clock, and in a second of the server's CPU time."""
    link = http.client.HTTPConnection("127.0.0.1", port)
    _get(link, path, headers)
    started, used = time.perf_counter(), sum(server.cpu_times()[:2])
    for _ in range(_REQUESTS):
        _get(link, path, headers)
    seconds, cpu_seconds = time.perf_counter() - started, sum(server.cpu_times()[:2]) - used
    link.close()
    return _REQUESTS / seconds, _REQUESTS / cpu_seconds


def _lowest_ratio(site: Site) -> float:
    cases = {"/healthz": ("/healthz", {}), "standings": (_PATH, {}), "standings, gzip": (_PATH, _GZIP)}
    # In turns, so that whatever else the machine does slows them alike.
    runs = [
        {name: _rates(site.ports[0], site.processes["web1"].process, *case) for name, case in cases.items()}
        for _ in range(_REPEATS)
    ]
    ratios = []
    for name in cases:
        rate = statistics.median(run[name][0] for run in runs)
        by_clock, by_cpu = (
            statistics.median(run[name][n] / run["/healthz"][n] for run in runs) for n in (0, 1)
        )
        print(f"  {name}: {rate:.0f} a second, {by_clock:.2f} of /healthz ({by_cpu:.2f} by server CPU time)")
        ratios.append(by_clock)
    return min(ratios)


def _stale_replies(site: Site, tournament: "Tournament") -> tuple[int, int]:
    """Changes things from this process, and at once asks every web process, whose cache is warm."""
    from accounts.actors import SYSTEM
    from accounts.people import update_profile
    from tournaments.formats.results import Result
    from tournaments.models import Pairing
    from tournaments.selectors.standings import standings_of
    from tournaments.services.penalties import penalise
    from tournaments.services.results import correct_result, record_result

    def stale() -> list[bool]:
        true = [(r.entry.public_name, r.match_points, r.level_points) for r in standings_of(tournament).rows]
        return [_shown(port) != true for port in site.ports]

    checks = stale()
    for pairing in Pairing.objects.filter(result=None)[:5]:
        first = record_result(pairing, Result(levels=("K", "8")), by=SYSTEM)
        checks += stale()
        correct_result(
            pairing, Result(levels=("8", "K")), by=SYSTEM, reason="Sides mixed up", replaces=first.pk
        )
        checks += stale()
        penalise(pairing.first, by=SYSTEM, reason="Late", level_points=1)
        checks += stale()
        person = pairing.first.members[0].user
        assert person is not None
        update_profile(person, name=person.name, is_masked=True)
        checks += stale()
    return sum(checks), len(checks)


def _shown(port: int) -> list[tuple[Any, ...]]:
    link = http.client.HTTPConnection("127.0.0.1", port)
    rows = json.loads(gzip.decompress(_get(link, _PATH, _GZIP)))["results"]
    link.close()
    return [(row["entry"]["name"], row["match_points"], row["level_points"]) for row in rows]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--mode", choices=MODES)
    mode = parser.parse_args().mode
    if mode is None:
        return each_mode("benchmarks.api")
    if mode == "several" and find_postgres() is None:
        print("Several processes: not measured, for lack of PostgreSQL or Redis.")
        return 0
    with temporary_site(several=mode == "several") as site:
        tournament = _play()
        site.start_product(several=mode == "several")
        print(f"{_ENTRIES} entries, {len(site.ports)} web process(es), one connection, median of {_REPEATS}")
        ratio = _lowest_ratio(site)
        stale, checked = _stale_replies(site, tournament)
    print(f"  lowest ratio: {ratio:.2f} (target: at least {_TARGET})")
    print(f"  stale after a result, a correction, a penalty or a masking: {stale} of {checked} (target: 0)")
    return int(ratio < _TARGET or stale > 0)


if __name__ == "__main__":
    sys.exit(main())
