"""A club's ladder of 20,000 matches: 125 tournaments of 64 pairs and 5 rounds, among 1,000 people."""

import os
import random
import sys
import tempfile
from typing import TYPE_CHECKING

import django

from benchmarks._swiss_event import cpu_seconds

if TYPE_CHECKING:
    from accounts.models import Club, User

_TOURNAMENTS, _PAIRS, _ROUNDS, _PEOPLE = 125, 64, 5, 1000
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
            tournament=tournament, stage_numbers=[1], number=number, seed=1, revision=1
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


def _measure() -> list[float]:
    from django.contrib.auth.models import AnonymousUser
    from django.db import transaction

    from accounts.models import Club
    from accounts.people import create_players
    from core.database import prepare_database
    from tournaments.ladder.selectors import ladder_of
    from tournaments.models import Pairing, ResultRecord
    from tournaments.services.changes import touch

    prepare_database()
    with transaction.atomic():
        club, chance = Club.objects.create(slug="bench", name="Benchmark"), random.Random(1)
        people = create_players([f"Player {n}" for n in range(_PEOPLE)], club)
        for _ in range(_TOURNAMENTS):
            _fill_tournament(club, people, chance)
    times = [cpu_seconds(lambda: ladder_of(club, AnonymousUser()))]
    for pairing in (Pairing.objects.earliest("pk"), Pairing.objects.latest("pk")):
        pairing.result = ResultRecord.objects.create(
            pairing=pairing, replaces=pairing.result, outcome="played", first_level="A+", second_level="2"
        )
        pairing.save()
        touch(pairing.round.tournament_id)
        times.append(cpu_seconds(lambda: ladder_of(club, AnonymousUser())))
    return [seconds * 1000 for seconds in times]


def main() -> int:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        os.environ.update(
            GUANDAN_DATA_DIR=folder, DJANGO_SETTINGS_MODULE="config.settings", DATABASE_URL="", REDIS_URL=""
        )
        django.setup()
        figures = dict(zip(_TARGETS_MS, _measure(), strict=True))
    print(
        f"a ladder of {_TOURNAMENTS * _ROUNDS * _PAIRS // 2:,} matches in {_TOURNAMENTS} tournaments, SQLite"
    )
    for name, ms in figures.items():
        print(f"{name}: {ms:.0f} ms of CPU (target: at most {_TARGETS_MS[name]} ms)")
    return int(any(ms > _TARGETS_MS[name] for name, ms in figures.items()))


if __name__ == "__main__":
    sys.exit(main())
