from typing import Any

from django.core.management import CommandError

from core.database import DatabaseCommand, time_limit
from games.models import Event, Match
from games.verification import all_discrepancies


class Command(DatabaseCommand):
    help = (
        "Replays every stream, and checks its hashes, the summaries, the results and each tournament's steps."
    )

    @time_limit()
    def handle(self, *args: Any, **options: Any) -> None:
        found = 0
        for discrepancy in all_discrepancies():
            found += 1
            self.stdout.write(discrepancy)
        if found:
            raise CommandError(f"Differences found: {found}.")
        self.stdout.write(f"OK: {Match.objects.count()} matches, {Event.objects.count()} events.")
