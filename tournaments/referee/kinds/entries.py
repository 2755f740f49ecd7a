"""Putting an entry out of the tournament, and bringing it back."""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from tournaments.formats.results import Outcome, Result
from tournaments.models import Entry, Pairing, ResultRecord, Round
from tournaments.referee import reasons, selectors
from tournaments.referee.kinds._results import give_result, play_on, take_result_back
from tournaments.referee.kinds.base import Affects, RulingKind
from tournaments.referee.kinds.base_form import BaseRulingForm
from tournaments.referee.kinds.context import NO_EFFECT, Detail, RulingContext, Situation
from tournaments.referee.models import Ruling, Topic
from tournaments.selectors.pairings import involving
from tournaments.services import attendance

_OUT = (Entry.Status.DISQUALIFIED, Entry.Status.REMOVED)


class Disqualify(RulingKind):
    code = "disqualify"
    label = pgettext_lazy("ruling", "Disqualify")
    position = 160
    affects = Affects.SCORE
    sentence = _("%(side)s (no. %(number)s) are disqualified.")
    usual_reasons = (Topic.SIGNALS.label, reasons.UNSPORTING, _("Somebody else was playing"))
    real_card_reasons = reasons.REAL_CARD_OFFENCES

    def is_offered(self, situation: Situation) -> bool:
        return situation.entry_statuses != {Entry.Status.DISQUALIFIED}

    def add_fields(self, form: BaseRulingForm) -> None:
        form.ask_entry()

    def apply(self, context: RulingContext) -> Detail:
        entry, detail = context.entry(context.request.entry)
        if context.state and not context.state.is_over:
            give_result(context, Result(Outcome.FORFEIT, winner=1 - detail["side"]))
        else:
            context.note_in_stream()
        attendance.disqualify(entry, by=context.by, reason=context.request.reason)
        return detail

    def revoke(self, context: RulingContext, ruling: Ruling) -> Detail:
        """It also takes back the forfeits that it gave at other tables, while their round is in play."""
        entry = _entry_of(context, ruling)
        is_out = entry.status == Entry.Status.DISQUALIFIED
        if is_out:
            attendance.bring_back(entry, by=context.by, reason=context.request.reason)
        given = ResultRecord.objects.filter(selectors.made_by(ruling), outcome=Outcome.FORFEIT, note=None)
        others = Pairing.objects.filter(
            involving(entry.pk), result__in=given, round__status=Round.Status.STARTED
        )
        for other in others.exclude(pk=context.pairing.pk).filter(is_void=False):
            play_on(context, other)
        effect = take_result_back(context, ruling)
        return {} if is_out and effect == NO_EFFECT else effect


class Reinstate(RulingKind):
    code = "reinstate"
    label = pgettext_lazy("ruling", "Reinstate")
    position = 180
    affects = Affects.STANDINGS
    sentence = _("%(side)s (no. %(number)s) are back in the tournament.")
    usual_reasons = (reasons.OVERTURNED,)

    def is_offered(self, situation: Situation) -> bool:
        return not situation.entry_statuses.isdisjoint(_OUT)

    def add_fields(self, form: BaseRulingForm) -> None:
        form.ask_entry(statuses=_OUT)

    def apply(self, context: RulingContext) -> Detail:
        entry, detail = context.entry(context.request.entry)
        context.note_in_stream()
        attendance.bring_back(entry, by=context.by, reason=context.request.reason)
        return detail

    def revoke(self, context: RulingContext, ruling: Ruling) -> Detail:
        entry = _entry_of(context, ruling)
        if not entry.is_active:
            return super().revoke(context, ruling)
        context.note_in_stream()
        history = context.case.tournament.decisions.filter(detail__entry=entry.pk, at__lte=ruling.at)
        left = history.filter(kind__in=("removed", "disqualified")).latest("pk")
        put_out = attendance.remove if left.kind == "removed" else attendance.disqualify
        put_out(entry, by=context.by, reason=context.request.reason)
        return {}


def _entry_of(context: RulingContext, ruling: Ruling) -> Entry:
    return context.case.tournament.entries.get(number=ruling.detail["number"])
