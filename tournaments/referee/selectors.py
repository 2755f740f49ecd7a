from datetime import timedelta

from django.db.models import Exists, OuterRef, Prefetch, Q, QuerySet
from django.urls import reverse
from django.utils import timezone

from accounts.actors import Visitor
from accounts.models import User
from games import store
from games.flow.fold import MOVES
from games.models import Match
from tournaments.models import Pairing, Penalty, ResultRecord, Seat, Tournament
from tournaments.permissions import may_organise
from tournaments.referee import registry
from tournaments.referee.models import Case, Ruling, Topic
from tournaments.scorekeeping import clocks
from tournaments.scorekeeping.selectors import running_score

REVOKE = "revoke"
# About one hand with real cards, during which nobody may look at the phone.
_RECENT_RULING_AGE = timedelta(minutes=15)


def cases() -> QuerySet[Case]:
    return Case.objects.select_related(
        "tournament",
        "pairing__round__tournament",
        "pairing__match",
        "note",
        "caller",
        "referee",
        "appeal",
        "appeal_of",
    )


def with_rulings(found: QuerySet[Case]) -> QuerySet[Case]:
    return found.prefetch_related(Prefetch("rulings", rulings()))


def cases_at(pairing_id: int) -> QuerySet[Case]:
    """With their rulings, the oldest first."""
    return with_rulings(cases().filter(pairing=pairing_id).order_by("pk"))


def rulings() -> QuerySet[Ruling]:
    found = Ruling.objects.select_related("note", "author", "result__pairing__round", "case")
    return found.annotate(has_revocation=_is_revoked())


def standing(found: QuerySet[Ruling]) -> QuerySet[Ruling]:
    return found.exclude(_is_revoked())


def _is_revoked() -> Exists:
    return Exists(Ruling.objects.filter(revokes=OuterRef("pk")))


def queue_of(tournament: Tournament) -> list[Case]:
    """The open cases: the most urgent first, and among those the oldest."""
    found = cases().filter(tournament=tournament, status__in=Case.OPEN)
    return sorted(found, key=lambda case: (-case.urgency, case.pk))


def open_cases_by_pairing(tournament: Tournament) -> dict[int, list[Case]]:
    """By the pairing's id, in the order of the queue. One query."""
    grouped: dict[int, list[Case]] = {}
    for case in queue_of(tournament):
        grouped.setdefault(case.pairing_id, []).append(case)
    return grouped


def current_case(pairing: Pairing, referee: User) -> Case | None:
    """The case at this table that the referee took last, and has not closed."""
    taken = cases().filter(pairing=pairing, referee=referee, status=Case.Status.TAKEN)
    return taken.order_by("taken_at").last()


def tables() -> QuerySet[Pairing]:
    """The pairings that there can be a case about."""
    begun = Pairing.objects.exclude(round__started_at=None).exclude(table=None).exclude(second=None)
    return begun.select_related("round__tournament", "result", "match")


def table_of(match: Match) -> Pairing | None:
    return tables().filter(match=match).first()


def seat_at(pairing: Pairing, visitor: Visitor | None) -> int | None:
    if not isinstance(visitor, User):
        return None
    return (
        Seat.objects.filter(pairing=pairing, player__user=visitor).values_list("position", flat=True).first()
    )


def takes_calls(pairing: Pairing) -> bool:
    """From the start of the round until its appeals close."""
    closes_at = pairing.round.appeals_close_at
    is_table = pairing.round.has_started and pairing.second_id is not None and not pairing.is_void
    if pairing.round.tournament.is_cancelled:
        return False
    return is_table and (closes_at is None or timezone.now() < closes_at)


def may_be_appealed(case: Case) -> bool:
    """A ruling that came late gets the whole time for appeals, counted from itself."""
    if case.status != Case.Status.DECIDED or case.appeal_of_id or hasattr(case, "appeal"):
        return False
    assert case.closed_at is not None
    allowed = timedelta(minutes=case.tournament.appeal_minutes)
    return takes_calls(case.pairing) or timezone.now() < case.closed_at + allowed


def recent_rulings(pairing: Pairing) -> list[Ruling]:
    """Those of the last case ruled on. A pause is left out, because the page shows it while it lasts.

    They are dropped once the score has changed since.
    """
    made = rulings().filter(case__pairing=pairing, at__gt=timezone.now() - _RECENT_RULING_AGE)
    found = list(standing(made).exclude(kind__in=registry.pausing_codes()))
    latest = [ruling for ruling in found if ruling.case_id == found[-1].case_id]
    scored = [(ruling.result_id, ruling.score) for ruling in latest if ruling.result_id or ruling.score]
    return [] if scored and scored[-1] != (pairing.result_id, running_score(pairing)) else latest


def pause_in_force(pairing: Pairing) -> Ruling | None:
    match = pairing.match
    if not (
        match.summary["paused"] == "referee" if match else clocks.is_paused(pairing) and not pairing.result_id
    ):
        return None
    return rulings().filter(case__pairing=pairing, kind__in=registry.pausing_codes()).last()


def final_decision(pairing: Pairing) -> Case | None:
    """The latest appeal that was decided with the match's result already in, or that gave it one."""
    first_result = pairing.results.order_by("pk").first()
    if first_result is None:
        return None
    appeals = cases().filter(pairing=pairing, kind=Case.Kind.APPEAL, status=Case.Status.DECIDED)
    return appeals.filter(closed_at__gte=first_result.at).order_by("closed_at").last()


def is_appealed_against(referee: User, pairing: Pairing) -> bool:
    """Whether a referee must keep out of a finished match, because a ruling of theirs in it was appealed."""
    is_appealed = pairing.result_id and pairing.cases.filter(appeal_of__rulings__author=referee).exists()
    return bool(is_appealed) and not may_organise(referee, pairing.round.tournament)


def is_against(case: Case, referee: User) -> bool:
    """Whether it appeals against that referee's ruling. Only an organiser may then hear it."""
    appealed = case.appeal_of.rulings.all() if case.appeal_of else ()
    return any(ruling.author_id == referee.pk for ruling in appealed)


def revocable(pairing: Pairing, by: User, case: Case | None) -> list[Ruling]:
    """The rulings that `case` appeals against, and the referee's own that no appeal concerns."""
    own = Q(author=by)
    if not may_organise(by, pairing.round.tournament):
        own &= Q(case__appeal=None) & (Q(case__appeal_of=None) | Q(case__status__in=Case.OPEN))
    appealed = Q(case=case.appeal_of_id) if case and case.appeal_of_id else Q()
    return list(standing(rulings_at(pairing)).filter(own | appealed).exclude(kind=REVOKE))


def rulings_at(pairing: Pairing) -> QuerySet[Ruling]:
    """Without those of an online match that was voided, and replaced by the present one."""
    found = rulings().filter(case__pairing=pairing)
    return found.filter(at__gte=pairing.match.created_at) if pairing.match else found


def match_of(case: Case) -> Match | None:
    """None also if the one that the case was about has been voided."""
    match = case.pairing.match
    return match if match and match.created_at <= (case.appeal_of or case).opened_at else None


def made_by(ruling: Ruling) -> Q:
    """The first record that matches is the one that the ruling made: its own time is taken just before."""
    return Q(author=ruling.author_id, at__range=(ruling.at, ruling.at + timedelta(minutes=1)))


def penalty_of(ruling: Ruling) -> Penalty | None:
    """What a warning, a penalty, the lifting of one or the revoking of that stored."""
    kind = ruling.revokes.kind if ruling.revokes and "variant" not in ruling.detail else ruling.kind
    if kind not in ("warn", "penalise", "lift"):
        return None
    return Penalty.objects.filter(made_by(ruling), pairing=ruling.case.pairing_id).order_by("pk").first()


def ruling_behind(penalty: Penalty) -> Ruling | None:
    """The ruling that first gave it, even if it has since been lifted and put back."""
    earlier = rulings().filter(case__pairing=penalty.pairing_id, author=penalty.author_id, at__lte=penalty.at)
    ruling = earlier.last()
    if ruling is None or penalty_of(ruling) != penalty:
        return None
    lifting = penalty_of(ruling.revokes) if ruling.revokes else None
    return ruling_behind(lifting.lifts) if lifting and lifting.lifts else ruling


def ruling_that_gave(record: ResultRecord) -> Ruling | None:
    return rulings().filter(result=record, author=record.author_id, at__lte=record.at).first()


def replay_address(case: Case) -> str | None:
    match = match_of(case)
    if match is None or case.deal is None or case.event is None:
        return None
    at = case.event if case.kind == Case.Kind.DISPUTE else _move_in_question(case, match, case.event)
    return f"{reverse('replay:hand', args=[match.key, case.deal])}?at={at}"


def _move_in_question(case: Case, match: Match, event: int) -> int:
    """The last move by then. For a wrong tap it is the caller's own, as others may have moved since."""
    first = match.events.filter(stream=case.deal or 0, seq=1).get().number
    moves = [
        record.number
        for record in store.records_of(match.pk, first, event)
        if isinstance(record.event, MOVES)
        and (case.topic != Topic.WRONG_TAP or record.event.seat == case.seat)
    ]
    return moves[-1] if moves else event
