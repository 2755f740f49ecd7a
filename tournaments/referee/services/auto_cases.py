"""Cases that are opened and closed automatically, from an online table's events."""

from collections.abc import Sequence

from core import sql
from games.flow.events import LeaveRequested, Paused, SeatsLate
from games.flow.records import Record
from games.flow.state import MatchState
from games.flow.summary import summarise
from games.models import Match
from tournaments.models import Round
from tournaments.referee import selectors
from tournaments.referee.models import Case
from tournaments.referee.services import _cases


def sync_with_table(match: Match, state: MatchState, records: Sequence[Record]) -> None:
    """Runs inside the table's own transaction, and takes the tournament's lock only if there is work."""
    cause = state.pause.cause if state.pause else None
    applies = {
        Case.Kind.LATE.value: summarise(state)["late"] and not state.is_over,
        Case.Kind.DESERTED.value: cause == "deserted",
        Case.Kind.LEAVE.value: state.leave is not None,
    }
    # Plain SQL, since the other tables may be waiting for the tournament's lock meanwhile.
    found = sql.instances(
        Case,
        "WHERE pairing_id IN (SELECT id FROM tournaments_pairing WHERE match_id = %s)"
        f" AND status IN {sql.placeholders(Case.OPEN)} ORDER BY number",
        [match.pk, *(status.value for status in Case.OPEN)],
    )
    lapsed = [case for case in found if not applies.get(case.kind, True)]
    released = [case.pk for case in found if case.clocks_restart_at and cause != "call"]
    # A table is late twice if at first neither side was ready.
    wanted = {kind for kind in applies if applies[kind]} - {
        case.kind for case in found if case.kind == Case.Kind.LATE
    }
    news = [new for record in records if (new := _case_for(record)) and new[0] in wanted]
    pairing = selectors.table_of(match) if lapsed or released or news else None
    if pairing is None:
        return
    with _cases.locked_table(pairing) as pairing:
        Case.objects.filter(pk__in=released, status__in=Case.OPEN).update(clocks_restart_at=None)
        for case in lapsed:
            _cases.close(case, Case.Status.DECIDED if case.rulings.exists() else Case.Status.LAPSED)
        for kind, seat, event in news:
            _cases.create(pairing, kind, seat=seat, event=event, deal=state.deal or None)


def _case_for(record: Record) -> tuple[Case.Kind, int | None, int] | None:
    match record.event:
        case SeatsLate():
            return Case.Kind.LATE, None, record.number
        case Paused("deserted"):
            return Case.Kind.DESERTED, None, record.number
        case LeaveRequested(seat):
            return Case.Kind.LEAVE, seat, record.number
    return None


def refresh_tables_in_play(tournament_id: int) -> None:
    in_play = selectors.tables().filter(round__tournament=tournament_id, round__status=Round.Status.STARTED)
    for pairing_id in in_play.values_list("pk", flat=True):
        _cases.refresh_table(pairing_id)
