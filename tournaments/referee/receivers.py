from collections.abc import Sequence
from typing import Any

from django.db.models.signals import post_save
from django.dispatch import receiver

from games.flow.events import ATTENDANCE
from games.flow.records import Record
from games.flow.table import Table
from games.models import Match
from games.signals import table_changed
from tournaments.models import Decision, Round
from tournaments.online.tables import HOST
from tournaments.referee import selectors
from tournaments.referee.services._cases import refresh_table
from tournaments.referee.services.watching import follow_table


@receiver(table_changed)
def _table_changed(match: Match, table: Table, records: Sequence[Record], **kwargs: Any) -> None:
    if match.host == HOST and not all(isinstance(record.event, ATTENDANCE) for record in records):
        follow_table(match, table, records)


@receiver(post_save, sender=Decision)
def _pass_announcements_to_the_tables(instance: Decision, **kwargs: Any) -> None:
    if instance.kind in ("announced", "announcement_withdrawn"):
        in_play = selectors.tables().filter(
            round__tournament=instance.tournament_id, round__status=Round.Status.STARTED
        )
        for pairing_id in in_play.values_list("pk", flat=True):
            refresh_table(pairing_id)
