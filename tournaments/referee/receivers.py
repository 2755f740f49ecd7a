from collections.abc import Sequence
from typing import Any

from django.contrib.auth.models import AnonymousUser
from django.db.models.signals import post_save
from django.dispatch import receiver

from accounts.actors import Actor
from core.errors import Refused
from games.flow.events import ATTENDANCE
from games.flow.records import Record
from games.flow.state import MatchState
from games.models import Match
from games.signals import table_changed
from tournaments.models import Decision, Pairing, Penalty
from tournaments.referee.finality import require_not_final
from tournaments.referee.models import Topic
from tournaments.referee.services import undoing as undoing_cases
from tournaments.referee.services.auto_cases import refresh_tables_in_play, sync_with_table
from tournaments.referee.services.calls import call_referee
from tournaments.scorekeeping.signals import result_disputed
from tournaments.services.changes import changing_result
from tournaments.services.online_tables import HOST
from tournaments.services.undoing import Undoing, undoing, undone


@receiver(table_changed)
def _table_changed(match: Match, table: MatchState, records: Sequence[Record], **kwargs: Any) -> None:
    if match.host == HOST and not all(isinstance(record.event, ATTENDANCE) for record in records):
        sync_with_table(match, table, records)


@receiver(changing_result)
def _respect_appeals(pairing: Pairing, by: Actor, penalty: Penalty | None, **kwargs: Any) -> None:
    require_not_final(pairing, by, penalty=penalty)


@receiver(result_disputed)
def _call_about_the_score(pairing: Pairing, text: str, **kwargs: Any) -> None:
    try:
        call_referee(pairing, by=AnonymousUser(), topic=Topic.SCORE, text=text)
    except Refused as refusal:
        if refusal.code != "already_called":
            raise


@receiver(undoing)
def _before_an_undo(change: Undoing, **kwargs: Any) -> None:
    undoing_cases.prepare(change)


@receiver(undone)
def _after_an_undo(change: Undoing, **kwargs: Any) -> None:
    undoing_cases.follow(change)


@receiver(post_save, sender=Decision)
def _pass_announcements_to_the_tables(instance: Decision, **kwargs: Any) -> None:
    if instance.kind in ("announced", "announcement_withdrawn"):
        refresh_tables_in_play(instance.tournament_id)
