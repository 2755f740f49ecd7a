"""Putting an entry out of the tournament, and bringing it back."""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from tournaments.formats.results import Outcome, Result
from tournaments.models import Entry
from tournaments.referee import reasons
from tournaments.referee.kinds.base import Affects, RulingKind
from tournaments.referee.kinds.base_form import BaseRulingForm
from tournaments.referee.kinds.context import Detail, RulingContext, Situation
from tournaments.referee.kinds.scores import give_result
from tournaments.referee.models import Topic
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
