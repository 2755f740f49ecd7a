"""Rulings about players and entries."""

from django.utils.translation import gettext as _

from core.errors import Refused
from games.services import control
from tournaments.formats.scheme import kinds_of_points
from tournaments.referee.requests import Kind
from tournaments.referee.services._context import Detail, RulingContext, incomplete
from tournaments.selectors.tournaments import penalties_of
from tournaments.services import attendance, lineups, penalties


def dismiss(context: RulingContext) -> Detail:
    context.note_in_stream()
    return {"variant": "upheld"} if context.case.appeal_of_id else {}


def warn(context: RulingContext) -> Detail:
    entry, detail = context.entry(context.request.entry)
    context.note_in_stream()
    penalties.penalise(entry, by=context.by, reason=context.request.reason, pairing=context.pairing)
    return detail


def penalise(context: RulingContext) -> Detail:
    request = context.request
    entry, detail = context.entry(request.entry)
    if bool(request.match_points) == bool(request.level_points):
        raise incomplete()
    context.note_in_stream()
    penalties.penalise(
        entry,
        by=context.by,
        reason=request.reason,
        pairing=context.pairing,
        match_points=request.match_points,
        level_points=request.level_points,
    )
    match_kind, level_kind = kinds_of_points(context.case.tournament.scheme.tie_breaks)
    variant = (match_kind if request.match_points else level_kind).value
    return {**detail, "variant": variant, "points": str(request.match_points or request.level_points)}


def lift(context: RulingContext) -> Detail:
    in_force = penalties_of(context.case.tournament).filter(pairing=context.pairing)
    penalty = in_force.filter(pk=context.request.penalty or 0).first()
    if penalty is None:
        raise incomplete()
    context.note_in_stream()
    penalties.lift_penalty(penalty, by=context.by, reason=context.request.reason)
    return context.entry(penalty.entry_id)[1]


def disqualify(context: RulingContext) -> Detail:
    entry, detail = context.entry(context.request.entry)
    match = context.pairing.match
    if match and not match.is_over:
        control.forfeit(match, (detail["side"],), context.ruled())
    else:
        context.note_in_stream()
    attendance.disqualify(entry, by=context.by, reason=context.request.reason)
    return detail


def reinstate(context: RulingContext) -> Detail:
    entry, detail = context.entry(context.request.entry)
    context.note_in_stream()
    attendance.bring_back(entry, by=context.by, reason=context.request.reason)
    return detail


def substitute(context: RulingContext) -> Detail:
    seat, request = context.seat, context.request
    outgoing = context.pairing.seating[seat]
    if outgoing is None:
        raise incomplete()
    if request.incoming == context.by:
        raise Refused("own_match", _("Nobody can rule on their own match. Ask another referee."))
    ruled = context.ruled(seat=seat)
    lineups.substitute(outgoing, request.incoming, by=context.by, reason=request.reason, ruling=ruled)
    return {"seat": seat}


def settle_leave(context: RulingContext) -> Detail:
    match, leave = context.pairing.match, context.state and context.state.leave
    if not (match and leave):
        return {"seat": context.seat}
    granted = context.request.kind == Kind.GRANT_LEAVE
    control.settle_leave(match, context.ruled(seat=leave.seat), granted=granted)
    return {"seat": leave.seat}
