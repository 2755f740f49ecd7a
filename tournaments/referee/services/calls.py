"""What players do: call, dispute, withdraw and appeal.

An anonymous visitor speaks for a table with real cards, whose token the caller has checked.
"""

from collections.abc import Iterable
from datetime import timedelta

from django.utils.translation import gettext as _

from accounts.actors import Visitor, author_of
from accounts.models import User
from core.errors import Refused
from core.sql import fetch
from core.text import checked_text
from games import clock, store
from games.players import player_id
from games.replay.outline import outline_of
from games.services import control
from tournaments.models import Note, Pairing
from tournaments.permissions import is_own_match
from tournaments.referee import selectors
from tournaments.referee.models import Case, Topic
from tournaments.referee.services import _cases
from tournaments.services.changes import log, write_note

LONGEST_TEXT = 500
_CLOCK_STOP = timedelta(minutes=2)
_STOPS_A_SIDE = 2
_CALLS_A_SIDE = 5


def call_referee(
    pairing: Pairing,
    *,
    by: Visitor,
    topic: str = Topic.OTHER,
    text: str = "",
    event: int | None = None,
    stop_clocks: bool = False,
) -> Case:
    """Online, `event` is the latest that the caller had seen. A side that has used its stops still calls."""
    with _cases.locked_table(pairing) as pairing:
        caller = author_of(by)
        seat = selectors.seat_at(pairing, caller)
        if seat is None and (caller or pairing.match):
            raise _not_a_player()
        _require_may_call(pairing, seat, topic)
        if pairing.cases.filter(kind=Case.Kind.CALL, status__in=Case.OPEN).exists():
            raise Refused("already_called", _("The referee has already been called to this table."))
        case = _cases.create(
            pairing, Case.Kind.CALL, caller=caller, seat=seat, topic=topic, note=_note(pairing, text)
        )
        if match := pairing.match:
            case.event = event if event and 1 <= event <= match.seq else match.seq
            case.deal = _cases.deal_at(match, case.event)
            state = store.load(match.pk)
            may_stop = state.status == "playing" and not state.pause and stops_left(pairing.cases.all(), seat)
            if stop_clocks and may_stop:
                case.stopped_clocks, case.clocks_restart_at = True, clock.moment() + _CLOCK_STOP
                control.pause(match, "call")
            case.save()
        return case


def stops_left(cases: Iterable[Case], seat: int | None) -> int:
    """How many more times that seat's side may stop the clocks in the match that has these cases."""
    used = sum(case.stopped_clocks and case.seat in _side_of(seat) for case in cases)
    return max(0, _STOPS_A_SIDE - used)


def dispute_move(pairing: Pairing, deal: int, event: int, *, by: User, topic: str, text: str = "") -> Case:
    """Questions one event of a finished hand that the player sat in."""
    with _cases.locked_table(pairing) as pairing:
        hand = outline_of(pairing.match).hands.get(deal) if pairing.match else None
        if pairing.match is None or hand is None or _cases.deal_at(pairing.match, event) != deal:
            raise _no_such_move()
        seat = hand.seats.get(player_id(by))
        if seat is None:
            raise _not_a_player()
        if hand.closed is None or event > pairing.match.seq:
            raise _no_such_move()
        _require_may_call(pairing, seat, topic)
        earlier = pairing.cases.filter(kind=Case.Kind.DISPUTE, event=event, seat__in=_side_of(seat))
        if earlier.exclude(status=Case.Status.WITHDRAWN).exists():
            raise Refused("already_disputed", _("Your side has already disputed this move."))
        about = {"seat": seat, "deal": deal, "event": event, "topic": topic}
        return _cases.create(pairing, Case.Kind.DISPUTE, caller=by, note=_note(pairing, text), **about)


def withdraw(case: Case, *, by: Visitor) -> None:
    with _cases.locked_case(case) as case:
        if not may_withdraw(case, by):
            raise Refused("cannot_withdraw", _("Only the caller can withdraw, before a referee takes it."))
        _cases.close(case, Case.Status.WITHDRAWN)


def may_withdraw(case: Case, by: Visitor) -> bool:
    is_theirs = case.caller == by if by.is_authenticated else case.pairing.match_id is None
    return is_theirs and case.status == Case.Status.WAITING and case.kind in ("call", "dispute")


def appeal(case: Case, *, by: Visitor, text: str) -> Case:
    with _cases.locked_case(case) as case:
        pairing = case.pairing
        if not (is_own_match(by, pairing) if by.is_authenticated else pairing.match_id is None):
            raise _not_a_player()
        if not selectors.may_be_appealed(case):
            raise Refused("no_appeal", _("This case cannot be appealed any more."))
        note = _note(pairing, text, required=True)
        log(case.tournament, "appealed", by, note, case=case.number)
        about = {"seat": selectors.seat_at(pairing, author_of(by)), "deal": case.deal, "event": case.event}
        return _cases.create(
            pairing, Case.Kind.APPEAL, caller=author_of(by), note=note, appeal_of=case, **about
        )


def has_stopped_clocks() -> bool:
    return bool(fetch("SELECT 1 FROM referee_case WHERE clocks_restart_at IS NOT NULL LIMIT 1", []))


def restart_overdue_clocks() -> None:
    """An unanswered call must not pause a table for ever. The case stays in the queue."""
    for found in selectors.cases().filter(clocks_restart_at__lte=clock.moment()):
        with _cases.locked_case(found) as case:
            if not case.seconds_stopped:
                _cases.release_clocks(case)


def _require_may_call(pairing: Pairing, seat: int | None, topic: str) -> None:
    if topic not in Topic.values:
        raise Refused("topic_required", _("Choose a reason."))
    if not selectors.takes_calls(pairing):
        raise Refused("closed", _("This match takes no calls now: speak to a referee in person."))
    made = pairing.cases.filter(kind__in=[Case.Kind.CALL, Case.Kind.DISPUTE])
    # A phone page does not know which side is calling.
    most = _CALLS_A_SIDE * (2 if seat is None else 1)
    if (made if seat is None else made.filter(seat__in=_side_of(seat))).count() >= most:
        raise Refused("too_many_calls", _("No more calls in this match: speak to a referee in person."))


def _side_of(seat: int | None) -> tuple[int, ...]:
    return () if seat is None else (seat % 2, seat % 2 + 2)


def _note(pairing: Pairing, text: str, *, required: bool = False) -> Note | None:
    return write_note(pairing.round.tournament, checked_text(text, LONGEST_TEXT), required=required)


def _not_a_player() -> Refused:
    return Refused("forbidden", _("Only a player at this table can do that."))


def _no_such_move() -> Refused:
    return Refused("no_such_move", _("Choose a move of a finished hand."))
