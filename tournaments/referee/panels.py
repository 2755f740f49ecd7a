"""Template contexts for the panels embedded in other apps' pages: the table, the phone page, the replay."""

from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from django.contrib.auth.models import AnonymousUser
from django.urls import reverse
from django.utils import timezone

from accounts.actors import Visitor
from accounts.models import User
from games import store
from tournaments.models import Pairing
from tournaments.permissions import may_organise
from tournaments.referee import registry, selectors, wording
from tournaments.referee.kinds.base import offered_kinds
from tournaments.referee.kinds.context import Situation
from tournaments.referee.models import Case, Ruling, Topic
from tournaments.referee.policy import may_read_cases
from tournaments.referee.services import calls
from tournaments.selectors.tournaments import announcements_of

_ONLINE_TOPICS = (
    Topic.CANNOT_PLAY,
    Topic.WRONG_TAP,
    Topic.CONNECTION,
    Topic.SIGNALS,
    Topic.SLOW,
    Topic.OTHER,
)
_REAL_TOPICS = (
    *(Topic.OUT_OF_TURN, Topic.EXPOSED, Topic.TRIBUTE, Topic.LATE),
    *(Topic.SIGNALS, Topic.SLOW, Topic.SCORE, Topic.OTHER),
)
_DISPUTE_TOPICS = (Topic.CANNOT_PLAY, Topic.CONNECTION, Topic.SIGNALS, Topic.SLOW, Topic.SCORE, Topic.OTHER)
# A ruling is shown over the table for this long, and afterwards only in the menu.
_BANNER_TIME = timedelta(minutes=3)


@dataclass(frozen=True)
class Caller:
    """Someone at a table: signed in, or known only by the token of a table with real cards."""

    pairing: Pairing
    visitor: Visitor | None

    @property
    def user(self) -> User | None:
        return self.visitor if isinstance(self.visitor, User) else None

    @property
    def actor(self) -> Visitor:
        return self.visitor or AnonymousUser()

    @property
    def has_token(self) -> bool:
        return self.visitor is None

    def address(self, name: str, *args: int) -> str:
        if self.has_token:
            return reverse(f"referee:token_{name}", args=[self.pairing.token, *args])
        return reverse(
            f"referee:{name}", args=[self.pairing.round.tournament.slug, *(args or [self.pairing.pk])]
        )


def players_panel(caller: Caller) -> dict[str, Any]:
    pairing = caller.pairing
    seat = selectors.seat_at(pairing, caller.user)
    concerned = caller.visitor is None or may_read_cases(caller.visitor, pairing)
    found = selectors.cases_at(pairing.pk)
    is_live = pairing.match is not None and not pairing.match.is_over
    return {
        "pairing": pairing,
        "concerned": concerned,
        "cases": [_case_row(case, caller, concerned) for case in found],
        "announcements": announcements_of(pairing.round.tournament)[:3] if pairing.match_id else (),
        "may_call": (caller.has_token or seat is not None) and selectors.takes_calls(pairing),
        "call_address": caller.address("call"),
        "topics": _ONLINE_TOPICS if pairing.match_id else _REAL_TOPICS,
        "stops_left": calls.stops_left(pairing, seat) if is_live else 0,
    }


def dispute_panel(caller: Caller, deal: int | None) -> dict[str, Any]:
    pairing = caller.pairing
    return {
        "may_dispute": deal is not None and selectors.takes_calls(pairing),
        "dispute_address": caller.address("dispute"),
        "topics": _DISPUTE_TOPICS,
        "cases": selectors.cases().filter(pairing=pairing).order_by("pk"),
    }


def ruling_panel(pairing: Pairing, referee: User, deal: int | None) -> dict[str, Any]:
    """`deal` is the hand on show in the replay, if the panel stands beside one."""
    state = store.load(pairing.match_id) if pairing.match_id else None
    case = selectors.current_case(pairing, referee)
    made = list(selectors.rulings().filter(case=case)) if case else []
    situation = Situation(pairing, state, case, referee)
    kinds = [kind for kind in offered_kinds(situation) if kind.has_button(situation, deal)]
    others = selectors.cases().filter(pairing=pairing).order_by("pk")
    return {
        "pairing": pairing,
        "tournament": pairing.round.tournament,
        "deal": deal,
        "case": case,
        "rulings": made,
        "appealed": selectors.rulings().filter(case=case.appeal_of_id) if case and case.appeal_of_id else (),
        "may_close": case is not None and bool(made) and not case.awaits_leave,
        "kinds": kinds,
        "is_appealed_against": case is None and selectors.is_appealed_against(referee, pairing),
        "may_revoke": any(kind.code == selectors.REVOKE for kind in kinds),
        "hears_any_appeal": may_organise(referee, pairing.round.tournament),
        "is_stopped": situation.pause_cause is not None,
        "other_cases": [other for other in others if other != case],
    }


def _case_row(case: Case, caller: Caller, concerned: bool) -> dict[str, Any]:
    say = wording.sentence_with_reason if concerned else wording.sentence
    may_withdraw = concerned and calls.may_withdraw(case, caller.actor)
    return {
        "case": case,
        "address": caller.address("case", case.number),
        "withdraw_address": caller.address("withdraw", case.number) if may_withdraw else "",
        "may_appeal": selectors.may_be_appealed(case),
        "is_ruled": bool(case.rulings.all()),
        "rulings": [
            {"text": say(ruling), "at": ruling.at, "is_fresh": timezone.now() < ruling.at + _BANNER_TIME}
            for ruling in case.rulings.all()
            if _still_holds(ruling, caller.pairing)
        ],
    }


def _still_holds(ruling: Ruling, pairing: Pairing) -> bool:
    """A table is not told of a pause that has ended, or a ruling that is revoked. The report keeps them."""
    if ruling.kind in registry.pausing_codes():
        return selectors.pause_in_force(pairing) == ruling
    return not ruling.is_revoked
