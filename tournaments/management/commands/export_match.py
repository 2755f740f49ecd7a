from argparse import ArgumentParser
from typing import Any

from django.contrib.auth.models import AnonymousUser
from django.core.management.base import CommandError

from core.database import DatabaseCommand
from games.replay.policies import policy_of
from games.replay.record import as_text, export_record
from tournaments.models import Pairing


class Command(DatabaseCommand):
    help = "Prints the whole record of a finished online match as JSON, for verify_record."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("id", type=int, help="the match's id in the public API")

    def handle(self, *args: Any, **options: Any) -> None:
        number = options["id"]
        pairing = Pairing.objects.select_related("match").filter(pk=number).first()
        if pairing is None:
            raise CommandError(f"There is no match {number}.")
        if pairing.match is None:
            raise CommandError(f"Match {number} has not been played online, so it has no record.")
        if policy_of(pairing.match).permissions(pairing.match, AnonymousUser()).withheld:
            raise CommandError(f"Other tables have yet to play the cards of match {number}.")
        self.stdout.write(as_text(export_record(pairing.match)), ending="")
