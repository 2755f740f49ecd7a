"""Rulings about a table's clock."""

from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from core.errors import Refused
from games.services import control
from tournaments.referee import reasons, selectors
from tournaments.referee.kinds.base import Affects, RulingKind
from tournaments.referee.kinds.base_form import BaseRulingForm
from tournaments.referee.kinds.context import Detail, RulingContext, Situation
from tournaments.referee.models import Ruling, Topic
from tournaments.referee.pauses import resume_table
from tournaments.scorekeeping import clocks

MAX_MINUTES = 60
_MINUTES = (1, 2, 3, 5, 10, 15)


class Pause(RulingKind):
    code = "pause"
    label = pgettext_lazy("ruling", "Pause")
    position = 40
    affects = Affects.NOTHING
    sentence = _("Play is paused.")
    usual_reasons = (_("The referee is looking into it"), reasons.ILLNESS)
    online_reasons = (Topic.CONNECTION.label,)
    pauses_play = True

    def is_offered(self, situation: Situation) -> bool:
        return situation.in_play and situation.pause_cause != "referee"

    def apply(self, context: RulingContext) -> Detail:
        if match := context.pairing.match:
            control.pause(match, "referee", context.ruled())
        else:
            clocks.pause(context.pairing)
        return {}

    def revoke(self, context: RulingContext, ruling: Ruling) -> Detail:
        if selectors.pause_in_force(context.pairing) != ruling:
            return super().revoke(context, ruling)
        context.note_in_stream()
        resume_table(context.pairing, "referee")
        return {"goes_on": True}


class Resume(RulingKind):
    code = "resume"
    label = pgettext_lazy("ruling", "Resume")
    position = 50
    affects = Affects.NOTHING
    sentence = _("Play resumes.")
    usual_reasons = (_("Everyone is ready to go on"),)

    def is_offered(self, situation: Situation) -> bool:
        return situation.in_play and situation.pause_cause not in (None, "round")

    def apply(self, context: RulingContext) -> Detail:
        context.note_in_stream()
        resume_table(context.pairing, None)
        return {}


class AddTime(RulingKind):
    code = "add_time"
    label = pgettext_lazy("ruling", "Add time")
    position = 60
    affects = Affects.NOTHING
    sentence = _("Minutes added for this table: %(minutes)s.")
    usual_reasons = (_("To make up for lost time"),)

    def is_offered(self, situation: Situation) -> bool:
        return situation.in_play and situation.pairing.round.ends_at is not None

    def add_fields(self, form: BaseRulingForm) -> None:
        form.choose(
            "minutes", gettext("How many minutes?"), {str(n): (str(n), {"minutes": n}) for n in _MINUTES}
        )

    def apply(self, context: RulingContext) -> Detail:
        minutes = context.request.minutes
        if not 1 <= minutes <= MAX_MINUTES:
            raise Refused("bad_minutes", gettext("Add from 1 to %(most)s minutes.") % {"most": MAX_MINUTES})
        if match := context.pairing.match:
            control.add_time(match, minutes * 60, context.ruled())
        else:
            clocks.add_minutes(context.pairing, minutes)
        return {"minutes": minutes}

    def revoke(self, context: RulingContext, ruling: Ruling) -> Detail:
        if context.pairing.result_id or context.pairing.is_void:
            return super().revoke(context, ruling)
        if match := context.pairing.match:
            control.take_time_back(match, ruling.detail["minutes"] * 60, context.ruled())
        else:
            clocks.add_minutes(context.pairing, -ruling.detail["minutes"])
        return {}
