"""Locks a match for a change made from a page, and turns refusal codes into messages for the user."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.utils.translation import gettext_lazy as _

from core.errors import Refused
from games import store
from games.flow.events import Ruled
from games.flow.pending import PendingEvents, TableRefusal
from games.models import Match

_MESSAGES = {
    "already_seated": _("That person already has a seat at this table."),
    "cannot_rewind": _("Only a move that stands, in the hand now in play, can be taken back."),
    "match_over": _("The match is over."),
    "no_change": _("That hand already has this outcome."),
    "no_request": _("Nobody at this table is asking to leave."),
    "no_such_hand": _("The match has no such hand."),
    "no_such_seat": _("The table has no such seat."),
    "played_out": _("The match has no hand left to play."),
    "seat_taken": _("Somebody else has just taken that seat."),
    "started": _("The match has already started."),
}


@contextmanager
def locked_match(match: Match, ruling: Ruled | None = None) -> Iterator[PendingEvents]:
    try:
        with store.appending(match.pk) as pending:
            if ruling is not None:
                pending.add(ruling)
            yield pending
    except TableRefusal as refusal:
        raise Refused(refusal.code, _MESSAGES[refusal.code]) from None
    match.refresh_from_db()
