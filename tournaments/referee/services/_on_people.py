"""Rulings about players and entries."""

from django.utils.translation import gettext as _

from core.errors import Refused
from games.services import control
from tournaments.formats.scheme import kinds_of_points
from tournaments.referee.orders import Kind
from tournaments.referee.services._sitting import Detail, Sitting, incomplete
from tournaments.selectors.tournaments import penalties_of
from tournaments.services import attendance, lineups, penalties


def dismiss(sitting: Sitting) -> Detail:
    sitting.note_in_stream()
    return {"variant": "upheld"} if sitting.case.appeal_of_id else {}


def warn(sitting: Sitting) -> Detail:
    entry, detail = sitting.entry(sitting.order.entry)
    sitting.note_in_stream()
    penalties.penalise(entry, by=sitting.by, reason=sitting.order.reason, pairing=sitting.pairing)
    return detail


def penalise(sitting: Sitting) -> Detail:
    order = sitting.order
    entry, detail = sitting.entry(order.entry)
    if bool(order.match_points) == bool(order.level_points):
        raise incomplete()
    sitting.note_in_stream()
    penalties.penalise(
        entry,
        by=sitting.by,
        reason=order.reason,
        pairing=sitting.pairing,
        match_points=order.match_points,
        level_points=order.level_points,
    )
    match_kind, level_kind = kinds_of_points(sitting.case.tournament.scheme.tie_breaks)
    variant = (match_kind if order.match_points else level_kind).value
    return {**detail, "variant": variant, "points": str(order.match_points or order.level_points)}


def lift(sitting: Sitting) -> Detail:
    in_force = penalties_of(sitting.case.tournament).filter(pairing=sitting.pairing)
    penalty = in_force.filter(pk=sitting.order.penalty or 0).first()
    if penalty is None:
        raise incomplete()
    sitting.note_in_stream()
    penalties.lift_penalty(penalty, by=sitting.by, reason=sitting.order.reason)
    return sitting.entry(penalty.entry_id)[1]


def disqualify(sitting: Sitting) -> Detail:
    entry, detail = sitting.entry(sitting.order.entry)
    match = sitting.pairing.match
    if match and not match.is_over:
        control.forfeit(match, (detail["side"],), sitting.ruled())
    else:
        sitting.note_in_stream()
    attendance.disqualify(entry, by=sitting.by, reason=sitting.order.reason)
    return detail


def reinstate(sitting: Sitting) -> Detail:
    entry, detail = sitting.entry(sitting.order.entry)
    sitting.note_in_stream()
    attendance.bring_back(entry, by=sitting.by, reason=sitting.order.reason)
    return detail


def substitute(sitting: Sitting) -> Detail:
    seat, order = sitting.seat, sitting.order
    outgoing = sitting.pairing.seating[seat]
    if outgoing is None:
        raise incomplete()
    if order.incoming == sitting.by:
        raise Refused("own_match", _("Nobody can rule on their own match. Ask another referee."))
    ruled = sitting.ruled(seat=seat)
    lineups.substitute(outgoing, order.incoming, by=sitting.by, reason=order.reason, ruling=ruled)
    return {"seat": seat}


def settle_leave(sitting: Sitting) -> Detail:
    match, leave = sitting.pairing.match, sitting.table and sitting.table.leave
    if not (match and leave):
        return {"seat": sitting.seat}
    granted = sitting.order.kind == Kind.GRANT_LEAVE
    control.settle_leave(match, sitting.ruled(seat=leave.seat), granted=granted)
    return {"seat": leave.seat}
