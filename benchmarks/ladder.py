"""A club's ladder of 20,000 matches: 200 tournaments of 40 pairs and 5 rounds, among 2,000 people."""

import http.client
import random
import statistics
import sys
import time
from typing import TYPE_CHECKING

from benchmarks._rig.site import Site, temporary_site
from benchmarks._swiss_event import cpu_seconds

if TYPE_CHECKING:
    from accounts.models import Club, User

_TOURNAMENTS, _PAIRS, _ROUNDS, _PEOPLE = 200, 40, 5, 2000
_MOST_REPEATS = 5
_TARGETS_MS = {
    "with nothing cached": 3000,
    "after a correction in the first": 2000,
    "after one in the last": 100,
}


def _fill_tournament(club: "Club", people: list["User"], chance: random.Random) -> None:
    """Writes the rows in bulk: through the services, filling would take many minutes."""
    from accounts.actors import SYSTEM
    from tournaments.models import Entry, Pairing, Player, ResultRecord, Round, Seat
    from tournaments.services.tournaments import create_tournament

    tournament = create_tournament(club, by=SYSTEM, name="Benchmark", slug=f"t{chance.getrandbits(64)}")
    entries = Entry.objects.bulk_create(Entry(tournament=tournament, number=n) for n in range(_PAIRS))
    players = Player.objects.bulk_create(
        Player(entry=entries[n // 2], position=n % 2, user=person)
        for n, person in enumerate(chance.sample(people, 2 * _PAIRS))
    )
    for number in range(1, _ROUNDS + 1):
        round = Round.objects.create(
            tournament=tournament, stage_numbers=[1], number=number, seed=1, revision=1, status="closed"
        )
        order = chance.sample(range(_PAIRS), _PAIRS)
        meetings = list(zip(order[::2], order[1::2], strict=True))
        pairings = Pairing.objects.bulk_create(
            Pairing(round=round, meeting=n, table=n, first=entries[first], second=entries[second])
            for n, (first, second) in enumerate(meetings, 1)
        )
        Seat.objects.bulk_create(
            Seat(pairing=pairing, position=seat, player=players[2 * sides[seat % 2] + seat // 2])
            for pairing, sides in zip(pairings, meetings, strict=True)
            for seat in range(4)
        )
        for pairing in pairings:
            first_level, second_level = chance.choices("23456789TJQKA", k=2)
            pairing.result = ResultRecord.objects.create(
                pairing=pairing, outcome="played", first_level=first_level, second_level=second_level
            )
        Pairing.objects.bulk_update(pairings, ["result"])


def _fill_club() -> "Club":
    from django.db import transaction

    from accounts.models import Club
    from accounts.people import create_players

    with transaction.atomic():
        club, chance = Club.objects.create(slug="bench", name="Benchmark"), random.Random(1)
        people = create_players([f"Player {n}" for n in range(_PEOPLE)], club)
        for _ in range(_TOURNAMENTS):
            _fill_tournament(club, people, chance)
    return club


def _rating_times(club: "Club") -> list[float]:
    from django.contrib.auth.models import AnonymousUser

    from tournaments.ladder.selectors import ladder_of
    from tournaments.models import Pairing, ResultRecord
    from tournaments.services.changes import touch

    times = [cpu_seconds(lambda: ladder_of(club, AnonymousUser()))]
    for pairing in (Pairing.objects.earliest("pk"), Pairing.objects.latest("pk")):
        pairing.result = ResultRecord.objects.create(
            pairing=pairing, replaces=pairing.result, outcome="played", first_level="A+", second_level="2"
        )
        pairing.save()
        touch(pairing.round.tournament_id)
        times.append(cpu_seconds(lambda: ladder_of(club, AnonymousUser())))
    return [seconds * 1000 for seconds in times]


def _pages(club: "Club") -> dict[str, str]:
    from django.urls import reverse

    from accounts.actors import SYSTEM
    from tournaments.models import Player
    from tournaments.series.services import create_series

    club.tournaments.update(status="finished")
    series = create_series(club, by=SYSTEM, name="Season", tournaments=club.tournaments.all(), best=5)
    person = Player.objects.earliest("pk").user
    assert person is not None
    return {
        "the ladder": reverse("ladder:club", args=[club.slug]),
        "a player's page": reverse("ladder:player", args=[club.slug, person.public_id]),
        "a series' table": series.get_absolute_url(),
    }


def _after_restart(site: Site, path: str) -> tuple[float, float]:
    """Milliseconds for the first request and for a repeat, by a visitor who comes from the home page."""
    server = site.processes["web1"]
    server.kill()
    server.start()
    site.wait_until_ready()
    link = http.client.HTTPConnection("127.0.0.1", site.ports[0])

    def get(path: str) -> float:
        started = time.perf_counter()
        link.request("GET", path)
        reply = link.getresponse()
        if not reply.read() or reply.status != 200:
            raise SystemExit(f"{path} answered {reply.status}.")
        return (time.perf_counter() - started) * 1000

    get("/")
    return get(path), statistics.median(get(path) for _ in range(9))


def main() -> int:
    with temporary_site(several=False) as site:
        from tournaments.services.warming import warm_caches

        club = _fill_club()
        print(f"{_TOURNAMENTS * _ROUNDS * _PAIRS // 2:,} matches in {_TOURNAMENTS} tournaments, SQLite")
        met = True
        for (name, target), ms in zip(_TARGETS_MS.items(), _rating_times(club), strict=True):
            print(f"rating {name}: {ms:.0f} ms of CPU (target: at most {target} ms)")
            met &= ms <= target
        pages = _pages(club)
        # What a running server does within half a minute of a change.
        warm_caches()
        site.start_product(several=False)
        for name, path in pages.items():
            first, repeat = _after_restart(site, path)
            print(
                f"{name}, just after a restart: {first:.0f} ms, and a repeat {repeat:.0f} ms: "
                f"{first / repeat:.1f} times (target: at most {_MOST_REPEATS})"
            )
            met &= first <= _MOST_REPEATS * repeat
    return int(not met)


if __name__ == "__main__":
    sys.exit(main())
