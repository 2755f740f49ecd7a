"""What the table's page and socket need to know about a casual room."""

from collections.abc import Sequence

from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.actors import Visitor
from accounts.models import User
from core.realtime.live import refresh_pages
from games.flow.events import MatchStarted, SeatFreed, SeatTaken
from games.flow.records import Record
from games.hosts import PageFrame
from games.models import Match
from games.selectors import live_matches_of
from games.services.matches import recheck_spectators

NAME = "casual"


class CasualHost:
    def may_watch(self, match: Match, visitor: Visitor) -> bool:
        # Whoever loses a seat before the start has to see why, and be able to sit down again.
        return match.status == Match.Status.WAITING or match.room.allows_watching

    def page_frame(self, match: Match, visitor: Visitor) -> PageFrame:
        room = match.room
        title = _("Room %(code)s") % {"code": room.code} if room.code else _("A casual table")
        context = {
            "room": room,
            "waiting_template": "casual/waiting.html",
            "result_template": "casual/play_again.html",
        }
        return PageFrame(title, reverse("casual:lobby"), context=context)


def follow_renaming(person: User, **arguments: object) -> None:
    for key in live_matches_of(person).filter(host=NAME).values_list("key", flat=True):
        refresh_pages(f"room.{key}")


def sync_with_table(match: Match, records: Sequence[Record], **arguments: object) -> None:
    if match.host != NAME:
        return
    happened = {type(record.event) for record in records}
    if match.is_over or happened & {SeatTaken, SeatFreed, MatchStarted}:
        refresh_pages(f"room.{match.key}")
    if MatchStarted in happened:
        recheck_spectators([match.pk])
