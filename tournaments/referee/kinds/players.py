"""Substitutes, and requests to leave."""

from typing import Any

from django import forms
from django.db.models import Q
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from accounts.models import Membership, User
from core.errors import Refused
from games.services import control
from tournaments.models import Entry, Player, Tournament
from tournaments.referee import reasons, selectors
from tournaments.referee.kinds.base import Affects, RulingKind
from tournaments.referee.kinds.base_form import BaseRulingForm
from tournaments.referee.kinds.context import Detail, RulingContext, Situation, incomplete
from tournaments.referee.models import Ruling
from tournaments.services import lineups
from tournaments.services.people import Bot


class Substitute(RulingKind):
    code = "substitute"
    label = pgettext_lazy("ruling", "Substitute")
    position = 110
    affects = Affects.PLAY
    sentence = _("A substitute takes the seat of %(seat)s.")
    usual_reasons = (reasons.ILLNESS, reasons.ABSENCE)

    def is_offered(self, situation: Situation) -> bool:
        return situation.in_play

    def add_fields(self, form: BaseRulingForm) -> None:
        form.ask_seat()
        _ask_substitute(form)

    def clean(self, form: BaseRulingForm) -> None:
        if bool(form.cleaned_data.get("person")) == bool(form.cleaned_data.get("new_name")):
            form.add_error(
                None, gettext("Choose a substitute from the list, or type a new name, but not both.")
            )

    def request_fields(self, form: BaseRulingForm) -> dict[str, Any]:
        name = form.cleaned_data["new_name"]
        return {"incoming": name} if name else {}

    def apply(self, context: RulingContext) -> Detail:
        seat, request = context.seat, context.request
        outgoing = context.pairing.seating[seat]
        if outgoing is None:
            raise incomplete()
        if request.incoming == context.by:
            raise Refused("own_match", gettext("Nobody can rule on their own match. Ask another referee."))
        ruled = context.ruled(seat=seat)
        lineups.substitute(outgoing, request.incoming, by=context.by, reason=request.reason, ruling=ruled)
        return {"seat": seat}

    def revoke(self, context: RulingContext, ruling: Ruling) -> Detail:
        """Whoever left comes back, from now on."""
        tournament, state = context.case.tournament, context.state
        change = tournament.decisions.filter(selectors.made_by(ruling), kind="substituted").earliest("pk")
        left = Player.objects.filter(pk=change.detail["outgoing"]).first()
        came = Player.objects.filter(pk=change.detail["incoming"], is_replaced=False).first()
        if left is None or came is None or tournament.status == Tournament.Status.FINISHED:
            return super().revoke(context, ruling)
        ruled = context.ruled(seat=ruling.detail["seat"]) if state and not state.is_over else None
        if ruled is None:
            context.note_in_stream()
        person = left.user or Bot(left.bot)
        lineups.substitute(came, person, by=context.by, reason=context.request.reason, ruling=ruled)
        return {}


class _LeaveRuling(RulingKind, abstract=True):
    affects = Affects.PLAY
    grants: bool

    def is_offered(self, situation: Situation) -> bool:
        return situation.in_play if situation.state is None else situation.state.leave is not None

    def add_fields(self, form: BaseRulingForm) -> None:
        if form.has_real_cards:
            form.ask_seat()

    def apply(self, context: RulingContext) -> Detail:
        match, leave = context.pairing.match, context.state and context.state.leave
        if not (match and leave):
            return {"seat": context.seat}
        control.settle_leave(match, context.ruled(seat=leave.seat), granted=self.grants)
        return {"seat": leave.seat}


class GrantLeave(_LeaveRuling):
    code = "grant_leave"
    label = pgettext_lazy("ruling", "Grant leave")
    position = 120
    sentence = _("%(seat)s may leave the table.")
    usual_reasons = (reasons.ILLNESS, reasons.ABSENCE)
    grants = True


class RefuseLeave(_LeaveRuling):
    code = "refuse_leave"
    label = pgettext_lazy("ruling", "Refuse leave")
    position = 130
    sentence = _("%(seat)s may not leave the table.")
    usual_reasons = (_("No good reason to leave"),)
    grants = False


def _ask_substitute(form: BaseRulingForm) -> None:
    tournament = form.tournament
    entered = Player.objects.filter(entry__tournament=tournament, is_replaced=False, user__isnull=False)
    entered = entered.exclude(entry__status=Entry.Status.WITHDRAWN)
    own = [pk for side in form.pairing.side_ids for pk in side]
    reserves = entered.filter(entry__in=own, position__gte=tournament.players_per_entry)
    members = Membership.objects.filter(club=tournament.club_id).exclude(user__in=entered.values("user"))
    free = Q(pk__in=members.values("user")) | Q(pk__in=reserves.values("user"))
    people: dict[str, tuple[str, dict[str, Any]]] = {
        str(user.pk): (str(user), {"incoming": user})
        for user in User.objects.filter(free, is_anonymised=False).order_by("name")
    }
    if tournament.admits_bots:
        people["bot"] = (gettext("Bot"), {"incoming": Bot()})
    form.choose("person", gettext("Who comes in?"), people, required=False)
    online_help = gettext("Somebody new needs a personal link from the organiser to sit down.")
    form.fields["new_name"] = forms.CharField(
        label=gettext("Or somebody new, by name"),
        required=False,
        max_length=60,
        help_text=online_help if form.pairing.match_id else "",
    )
