"""Making a ruling, and seeing first what it would do."""

import hashlib
from dataclasses import dataclass

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from core.errors import Refused
from games import store
from games.flow.state import MatchState
from tournaments.models import Pairing, ResultRecord, Round
from tournaments.referee import selectors, wording
from tournaments.referee.finality import require_not_appealed, require_not_final
from tournaments.referee.kinds.base import Affects, kind_for
from tournaments.referee.kinds.context import RulingContext, Situation
from tournaments.referee.models import Case, Ruling
from tournaments.referee.requests import RulingRequest
from tournaments.referee.services import _cases, queue
from tournaments.scorekeeping.selectors import running_score, sheet_of, tally_of
from tournaments.selectors.pairings import involving
from tournaments.selectors.standings import Standing, standings_of
from tournaments.services.changes import fresh_pairing, log, require_referee, waiting_round, write_note


@dataclass(frozen=True)
class Preview:
    """Pairs are (before, after). `basis` is a hash of the state that was previewed: pass it to `rule`."""

    sentence: str
    basis: str
    score: tuple[str, str]
    result: tuple[str, str]
    standings: list[tuple[Standing, Standing]]
    others_moved: int
    voided: list[Pairing]
    outdates_draw: bool
    closes_case: bool
    ends_match: bool
    discards_draw: bool
    may_change_standings: bool

    @property
    def changes_standings(self) -> bool:
        return bool(self.others_moved) or any(
            old != new or old.entry.status != new.entry.status for old, new in self.standings
        )


@dataclass(frozen=True)
class _Applied:
    ruling: Ruling
    basis: str
    voided: list[Pairing]


def rule(
    pairing: Pairing,
    request: RulingRequest,
    *,
    by: User,
    case: Case | None = None,
    basis: str | None = None,
    keep_open: bool = False,
    take: bool = False,
) -> Ruling:
    """Rules in a case that `by` has taken, or without one in a new case. A repeated request rules only once.

    With `take`, it takes the case first.
    With the `basis` of a preview, it is refused as `moved_on` if that preview no longer holds. Moves within
    the same hand do not count: they change nothing that a preview shows but how many are taken back.
    """
    with _cases.locked_table(pairing, _affected_tables(pairing, request)) as pairing:
        if earlier := selectors.rulings().filter(key=request.key, case__pairing=pairing, author=by).first():
            return earlier
        if case and take:
            queue.take(case, by=by)
        made = _apply(pairing, request, by, case, keep_open)
        if basis not in (None, made.basis):
            raise Refused("moved_on", _("The table has moved on. Check the effect again before you confirm."))
        return made.ruling


def preview(
    pairing: Pairing, request: RulingRequest, *, by: User, case: Case | None = None, take: bool = False
) -> Preview:
    """Makes the ruling for real, reads what came of it, and rolls it back."""
    tournament = pairing.round.tournament

    def ranking() -> dict[int, Standing]:
        rows = standings_of(tournament).rows if kind_for(request.kind).changes_standings else []
        return {row.entry.pk: row for row in rows}

    before = ranking()
    with transaction.atomic():
        with _cases.locked_table(pairing, _affected_tables(pairing, request)) as pairing:
            result_before, score_before = pairing.result, _score(pairing)
            draw_stood = waiting_round(tournament).filter(is_outdated=False).exists()
            if case and take:
                queue.take(case, by=by)
            was_drawn, was_over = waiting_round(tournament).exists(), _is_over(pairing)
            made = _apply(pairing, request, by, case, keep_open=True)
        after, own = ranking(), [pk for side in pairing.side_ids for pk in side]
        shown = Preview(
            sentence=wording.sentence(made.ruling),
            basis=made.basis,
            score=(score_before, _score(pairing)),
            result=(str(result_before or ""), str(_result(pairing) or "")),
            standings=[(before[pk], after[pk]) for pk in own if pk in before and pk in after],
            others_moved=sum(
                row.rank != after.get(pk, row).rank for pk, row in before.items() if pk not in own
            ),
            voided=made.voided,
            outdates_draw=draw_stood and waiting_round(tournament).filter(is_outdated=True).exists(),
            closes_case=not made.ruling.case.is_open,
            may_change_standings=kind_for(request.kind).changes_standings,
            ends_match=not was_over and _is_over(pairing),
            discards_draw=was_drawn and not waiting_round(tournament).exists(),
        )
        transaction.set_rollback(True)
    return shown


def _apply(
    pairing: Pairing, request: RulingRequest, by: User, case: Case | None, keep_open: bool
) -> _Applied:
    tournament, state = pairing.round.tournament, _match_state(pairing)
    require_referee(tournament, by, pairing)
    if case:
        case = selectors.cases().get(pk=case.pk, pairing=pairing)
        queue.require_held(case, by)
    if (
        not kind_for(request.kind).is_offered(Situation(pairing, state, case, by))
        or Ruling.objects.filter(key=request.key).exists()
    ):
        raise Refused("not_now", _("That ruling does not fit the table as it is now."))
    context = RulingContext(pairing, state, case or _open_uncalled(pairing, request, by), request, by)
    if kind_for(request.kind).changes_standings:
        require_not_final(pairing, by, deal=request.deal if request.kind in ("void", "award") else None)
    fingerprint, later = _fingerprint(context), list(_later_matches(pairing, request))
    drawn = set(waiting_round(tournament).values_list("pk", flat=True))
    ruling = _apply_and_save(context)
    discarded = drawn - set(waiting_round(tournament).values_list("pk", flat=True))
    standing = set(_later_matches(pairing, request).values_list("pk", flat=True))
    voided = [other for other in later if other.pk not in standing]
    _conclude(ruling, keep_open)
    basis = hashlib.sha256(
        repr((fingerprint, [other.pk for other in voided], discarded)).encode()
    ).hexdigest()
    return _Applied(ruling, basis, voided)


def _apply_and_save(context: RulingContext) -> Ruling:
    pairing, request, case = context.pairing, context.request, context.case
    kind = kind_for(request.kind)
    note, result_before = write_note(case.tournament, request.reason, required=True), pairing.result_id
    where = {"round": pairing.round.number, "table": pairing.table, "case": case.number}
    log(case.tournament, f"ruled_{request.kind}", context.by, note, **where)
    ruling = Ruling(case=case, key=request.key, kind=request.kind, author=context.by, note=note)
    ruling.detail, ruling.revokes = kind.apply(context), context.revoked
    ruling.event = context.state.seq + 1 if context.state else None
    if kind.changes_score:
        ruling.result, ruling.score = _result(pairing), _score(pairing)
        if kind.affects is Affects.RESULT and ruling.result_id == result_before:
            raise Refused("unchanged", _("That is the result already."))
    ruling.save()
    return ruling


def _conclude(ruling: Ruling, keep_open: bool) -> None:
    """Reloads the case: an automatic one closes as soon as the ruling removes its cause."""
    case = ruling.case = selectors.cases().get(pk=ruling.case_id)
    if kind_for(ruling.kind).pauses_play:
        if not case.is_open:
            _cases.close(case, Case.Status.DECIDED)
    elif not (case.is_open and (keep_open or case.awaits_leave)):
        _cases.decide(case)


def _open_uncalled(pairing: Pairing, request: RulingRequest, by: User) -> Case:
    """Ruling without a call must not bypass a colleague's case or an appeal."""
    for held in pairing.cases.filter(status=Case.Status.TAKEN):
        queue.require_held(held, by)
    require_not_appealed(pairing, by)
    event = deal = None
    if match := pairing.match:
        event = min(request.event or match.seq, match.seq)
        deal = _cases.deal_at(match, event)
    taken = {"status": Case.Status.TAKEN, "referee": by, "taken_at": timezone.now()}
    return _cases.create(pairing, Case.Kind.UNCALLED, event=event, deal=deal, **taken)


def _fingerprint(context: RulingContext) -> tuple[object, ...]:
    pairing, state = context.pairing, context.state
    last_ruling = Ruling.objects.filter(case__pairing=pairing).values_list("pk", flat=True).last()
    if not kind_for(context.request.kind).depends_on_play:
        return (last_ruling,)
    play = (state.deal, state.in_hand, state.score, state.leave) if state else sheet_of(pairing).hands
    return last_ruling, play, pairing.result_id, [player and player.pk for player in pairing.seating]


def _later_matches(pairing: Pairing, request: RulingRequest) -> QuerySet[Pairing]:
    """Those of a knockout that the request could void."""
    if not pairing.node or not kind_for(request.kind).changes_score:
        return Pairing.objects.none()
    later = Pairing.objects.filter(
        round__tournament=pairing.round.tournament_id,
        stage_number=pairing.stage_number,
        round__number__gt=pairing.round.number,
    )
    return later.filter(is_void=False).select_related("round")


def _affected_tables(pairing: Pairing, request: RulingRequest) -> Q | None:
    """The other tables that the request may end, which have to be locked before the tournament is."""
    if not kind_for(request.kind).changes_score:
        return None
    touched = involving(request.entry or 0) | Q(pk__in=_later_matches(pairing, request))
    touched &= Q(result=None)
    if request.revokes:
        # Revoking a disqualification reopens the entry's other tables.
        for entry in (*pairing.side_ids[0], *pairing.side_ids[1]):
            touched |= involving(entry) & Q(round__status=Round.Status.STARTED)
    return Q(round__tournament=pairing.round.tournament_id) & touched


def _match_state(pairing: Pairing) -> MatchState | None:
    return store.load(pairing.match_id) if pairing.match_id else None


def _score(pairing: Pairing) -> str:
    return wording.score_text(store.load(pairing.match_id)) if pairing.match_id else running_score(pairing)


def _is_over(pairing: Pairing) -> bool:
    """With real cards, also when the table's phone has nothing left but to submit."""
    return _result(pairing) is not None or (pairing.match_id is None and tally_of(pairing).is_over)


def _result(pairing: Pairing) -> ResultRecord | None:
    return fresh_pairing(pairing.round.tournament, pairing).result
