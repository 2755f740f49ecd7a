"""Template contexts for the panels embedded in other apps' pages: the table, the phone page, the replay."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from functools import cache
from typing import Any

from django.contrib.auth.models import AnonymousUser
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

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

ONLINE_TOPICS = (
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
        "topics": ONLINE_TOPICS if pairing.match_id else _REAL_TOPICS,
        "stops": _stops_text(calls.stops_left(found, seat)) if is_live else "",
    }


class SeatPanels:
    """The panels of everyone seated at these online tables, as data. Their cases take two queries."""

    def __init__(self, tables: Sequence[Pairing]) -> None:
        self._cases: dict[int, list[Case]] = {}
        found = selectors.cases().filter(pairing__round__in={table.round_id for table in tables})
        for case in selectors.with_rulings(found.order_by("pk")):
            self._cases.setdefault(case.pairing_id, []).append(case)
        self._address = cache(lambda table: Caller(table, AnonymousUser()).address("call"))
        self._notices = cache(self._render_notices)
        self._stops_text = cache(_stops_text)

    def at(self, table: Pairing, seat: int, user: User) -> dict[str, str]:
        found = self._cases.get(table.pk, [])
        is_live = table.match is not None and not table.match.is_over
        # Only whoever made a call sees anything of their own: the button that withdraws it.
        reader = user if any(case.caller_id == user.pk for case in found) else None
        return {
            "call": self._address(table) if selectors.takes_calls(table) else "",
            "stops": self._stops_text(calls.stops_left(found, seat)) if is_live else "",
            "notices": self._notices(table, reader) if found else "",
        }

    def _render_notices(self, table: Pairing, reader: User | None) -> str:
        caller = Caller(table, reader or AnonymousUser())
        rows = [_case_row(case, caller, concerned=True) for case in self._cases[table.pk]]
        context = {"pairing": table, "concerned": True, "cases": rows, "is_shared": True}
        return render_to_string("referee/notices.html", context).strip()


def _stops_text(left: int) -> str:
    text = _("Stop the clocks (stops left for your side: %(stops_left)s)")
    return text % {"stops_left": left} if left else ""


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
