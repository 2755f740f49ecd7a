"""Who is there to play: check-in, sitting out, leaving and coming back.

An entry's own players may check it in, sit it out and withdraw it; so may any official.
"""

from django.utils.translation import gettext as _

from accounts.actors import Actor
from accounts.models import User
from core.errors import Refused
from tournaments.formats.results import Outcome, Result
from tournaments.models import Entry, Pairing, ResultRecord, Round, Tournament
from tournaments.selectors.entries import places_left
from tournaments.selectors.pairings import involving
from tournaments.services.changes import (
    fresh_entry,
    fresh_pairing,
    locked_tournament,
    log,
    outdate_draw,
    require_organiser,
    require_referee,
    require_unfinished,
    waiting_round,
    write_note,
)
from tournaments.services.entries import fill_from_waiting_list
from tournaments.services.people import require_free
from tournaments.services.recording import store_result

_LAST_ROUND = 999


def check_in(entry: Entry, *, by: Actor, present: bool = True) -> Entry:
    with locked_tournament(entry.tournament_id) as tournament:
        entry = _own_or_official(tournament, entry, by)
        if entry.checked_in != present:
            entry.checked_in = present
            entry.save(update_fields=["checked_in"])
            log(tournament, "checked_in" if present else "checked_out", by, entry=entry.pk)
            if tournament.requires_check_in:
                outdate_draw(tournament)
        return entry


def check_in_all(tournament: Tournament, *, by: Actor) -> None:
    with locked_tournament(tournament.pk) as tournament:
        require_referee(tournament, by)
        if tournament.entries.filter(status=Entry.Status.ACTIVE, checked_in=False).update(checked_in=True):
            log(tournament, "all_checked_in", by)
            if tournament.requires_check_in:
                outdate_draw(tournament)


def sit_out(entry: Entry, round_number: int, *, by: Actor, out: bool = True) -> Entry:
    """Misses one round; `out=False` takes that back. In a fixed schedule the opponent gets a walkover."""
    with locked_tournament(entry.tournament_id) as tournament:
        entry = _own_or_official(tournament, entry, by)
        started = tournament.rounds.filter(number=round_number).exclude(started_at=None)
        if not 1 <= round_number <= _LAST_ROUND or started.exists():
            raise Refused("round_started", _("Only a round that has not started can be sat out."))
        if (round_number in entry.sits_out) != out:
            entry.sits_out = sorted({*entry.sits_out} ^ {round_number})
            entry.save(update_fields=["sits_out"])
            log(tournament, "sits_out" if out else "sits_in", by, entry=entry.pk, round=round_number)
            waiting_round(tournament).filter(number=round_number).update(is_outdated=True)
        return entry


def withdraw(entry: Entry, *, by: Actor, reason: str = "") -> Entry:
    """Takes the entry out of later draws. A match in play goes on; one from the waiting list is deleted."""
    with locked_tournament(entry.tournament_id) as tournament:
        entry = _own_or_official(tournament, entry, by)
        if entry.status == Entry.Status.WAITING:
            log(tournament, "entry_deleted", by, write_note(tournament, reason), number=entry.number)
            tournament.entries.filter(pk=entry.pk).delete()
            entry.status = Entry.Status.WITHDRAWN
        elif entry.is_active:
            _set_status(tournament, entry, Entry.Status.WITHDRAWN, "withdrawn", by, reason)
        else:
            raise Refused("not_active", _("This entry is already out of the tournament."))
        return entry


def bring_back(entry: Entry, *, by: Actor, reason: str = "") -> Entry:
    """Returns an entry that withdrew, was removed or was disqualified. The rounds it missed earn nothing."""
    with locked_tournament(entry.tournament_id) as tournament:
        entry = fresh_entry(tournament, entry)
        if entry.status in (Entry.Status.ACTIVE, Entry.Status.WAITING):
            raise Refused("not_out", _("This entry has not left."))
        if entry.status == Entry.Status.WITHDRAWN:
            require_organiser(tournament, by)
            require_free(tournament, [player.user for player in entry.members if player.user])
        else:
            require_referee(tournament, by, entry)
        full = (
            not tournament.rounds.exists() and places_left(tournament) == 0 and not entry.penalties.exists()
        )
        _set_status(
            tournament, entry, Entry.Status.WAITING if full else Entry.Status.ACTIVE, "returned", by, reason
        )
        return entry


def disqualify(entry: Entry, *, by: Actor, reason: str) -> Entry:
    """Forfeits its match in play and ranks it last. Its earlier results stand for its opponents."""
    in_play = Pairing.objects.filter(
        involving(entry.pk), round__status=Round.Status.STARTED, result=None, is_void=False
    )
    with locked_tournament(entry.tournament_id, tables=in_play) as tournament:
        entry = fresh_entry(tournament, entry)
        require_referee(tournament, by, entry)
        if entry.status in (Entry.Status.DISQUALIFIED, Entry.Status.WAITING):
            raise Refused("not_active", _("This entry is already out of the tournament."))
        _set_status(tournament, entry, Entry.Status.DISQUALIFIED, "disqualified", by, reason, required=True)
        for found in in_play:
            pairing = fresh_pairing(tournament, found)
            require_referee(tournament, by, pairing)
            forfeit = Result(Outcome.FORFEIT, winner=int(entry.pk in pairing.side_ids[0]))
            store_result(tournament, pairing, forfeit, ResultRecord.Source.PAPER, by)
        return entry


def remove(entry: Entry, *, by: Actor, reason: str) -> Entry:
    """Puts out again an entry that was removed for its forfeits, and should not have been brought back."""
    with locked_tournament(entry.tournament_id) as tournament:
        entry = fresh_entry(tournament, entry)
        require_referee(tournament, by, entry)
        _set_status(tournament, entry, Entry.Status.REMOVED, "removed", by, reason)
        return entry


def _own_or_official(tournament: Tournament, entry: Entry, by: Actor) -> Entry:
    entry = fresh_entry(tournament, entry)
    if not (isinstance(by, User) and entry.players.filter(user=by, is_replaced=False).exists()):
        require_referee(tournament, by)
    require_unfinished(tournament)
    return entry


def _set_status(
    tournament: Tournament,
    entry: Entry,
    status: str,
    kind: str,
    by: Actor,
    reason: str,
    *,
    required: bool = False,
) -> None:
    was_active, entry.status = entry.is_active, status
    entry.save(update_fields=["status"])
    log(tournament, kind, by, write_note(tournament, reason, required=required), entry=entry.pk)
    outdate_draw(tournament)
    fill_from_waiting_list(tournament, freed=int(was_active and not entry.is_active))
