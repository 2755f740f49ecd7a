"""Messages from the officials to everyone who follows a tournament."""

from django.utils.translation import gettext as _

from accounts.actors import Actor
from core.errors import Refused
from tournaments.models import Announcement, Tournament
from tournaments.services.changes import locked_tournament, log, require_referee, write_note


def announce(tournament: Tournament, text: str, *, by: Actor) -> Announcement:
    with locked_tournament(tournament.pk) as tournament:
        require_referee(tournament, by)
        note = write_note(tournament, text)
        if note is None:
            raise Refused("text_required", _("Write the announcement first."))
        log(tournament, "announced", by, note)
        return Announcement.objects.create(tournament=tournament, note=note)


def withdraw_announcement(announcement: Announcement, *, by: Actor) -> None:
    with locked_tournament(announcement.tournament_id) as tournament:
        require_referee(tournament, by)
        if tournament.announcements.filter(pk=announcement.pk, is_withdrawn=False).update(is_withdrawn=True):
            log(tournament, "announcement_withdrawn", by, announcement.note)
