from typing import Any

from django.conf import settings
from django.core.management import CommandError

from core.damage import refuse_if_damaged
from core.database import DatabaseCommand, time_limit
from core.datadir import is_secret_key_lost, lost_key_message
from games.models import Event, Match
from games.verification import all_discrepancies


class Command(DatabaseCommand):
    help = "Checks the database's file, every stream and its hashes, the results and each tournament's steps."

    @time_limit()
    def handle(self, *args: Any, **options: Any) -> None:
        refuse_if_damaged(thorough=True)
        if is_secret_key_lost(settings.DATA_DIR):
            self.stderr.write(lost_key_message(settings.DATA_DIR))
        found = 0
        for discrepancy in all_discrepancies():
            found += 1
            self.stdout.write(discrepancy)
        if found:
            raise CommandError(f"Differences found: {found}.")
        self.stdout.write(f"OK: {Match.objects.count()} matches, {Event.objects.count()} events.")
