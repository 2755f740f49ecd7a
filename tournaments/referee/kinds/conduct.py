"""Dismissing a case, warnings and penalties."""

from collections.abc import Iterable
from decimal import Decimal

from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from tournaments.formats.tie_breaks import kinds_of_points
from tournaments.referee import reasons, selectors
from tournaments.referee.kinds.base import Affects, RulingKind
from tournaments.referee.kinds.base_form import BaseRulingForm, Choices
from tournaments.referee.kinds.context import Detail, RulingContext, Situation, incomplete
from tournaments.referee.models import Ruling
from tournaments.selectors.tournaments import penalties_of
from tournaments.services import penalties
from tournaments.wording.labels import point_names, points_text


class Dismiss(RulingKind):
    code = "dismiss"
    label = pgettext_lazy("ruling", "Dismiss")
    position = 10
    affects = Affects.NOTHING
    sentence = _("No action is taken.")
    variants = {"upheld": _("The appeal is dismissed, and the ruling stands.")}
    usual_reasons = (_("No rule was broken"), _("Not enough evidence"), _("Settled at the table"))

    def is_offered(self, situation: Situation) -> bool:
        return situation.case is not None and not situation.case.awaits_leave

    def has_button(self, situation: Situation, deal: int | None) -> bool:
        return not situation.case_has_rulings

    def apply(self, context: RulingContext) -> Detail:
        context.note_in_stream()
        return {"variant": "upheld"} if context.case.appeal_of_id else {}


class _Sanction(RulingKind, abstract=True):
    def revoke(self, context: RulingContext, ruling: Ruling) -> Detail:
        in_force = penalties_of(context.case.tournament).filter(pairing=context.pairing)
        penalty = next((found for found in in_force if selectors.ruling_behind(found) == ruling), None)
        if penalty is None:
            return super().revoke(context, ruling)
        context.note_in_stream()
        penalties.lift_penalty(penalty, by=context.by, reason=context.request.reason)
        return {}


class Warn(_Sanction):
    code = "warn"
    label = pgettext_lazy("ruling", "Warn")
    position = 20
    affects = Affects.NOTHING
    sentence = _("%(side)s (no. %(number)s) are warned.")
    usual_reasons = reasons.CONDUCT
    real_card_reasons = reasons.REAL_CARD_OFFENCES

    def is_offered(self, situation: Situation) -> bool:
        return True

    def add_fields(self, form: BaseRulingForm) -> None:
        form.ask_entry()

    def apply(self, context: RulingContext) -> Detail:
        entry, detail = context.entry(context.request.entry)
        context.note_in_stream()
        penalties.penalise(entry, by=context.by, reason=context.request.reason, pairing=context.pairing)
        return detail


class Penalise(_Sanction):
    code = "penalise"
    label = pgettext_lazy("ruling", "Take off points")
    position = 30
    affects = Affects.STANDINGS
    sentence = _("Match points taken from %(side)s (no. %(number)s): %(points)s.")
    variants = {
        "match_points": sentence,
        "level_points": _("Level points taken from %(side)s (no. %(number)s): %(points)s."),
        "matchpoints": _("Matchpoints taken from %(side)s (no. %(number)s): %(points)s."),
        "board_points": _("Board points taken from %(side)s (no. %(number)s): %(points)s."),
    }
    usual_reasons = reasons.CONDUCT
    real_card_reasons = reasons.REAL_CARD_OFFENCES

    def is_offered(self, situation: Situation) -> bool:
        return True

    def add_fields(self, form: BaseRulingForm) -> None:
        form.ask_entry()
        form.choose("amount", gettext("How much?"), _amounts(form))

    def apply(self, context: RulingContext) -> Detail:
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


class Lift(RulingKind):
    code = "lift"
    label = pgettext_lazy("ruling", "Lift a penalty")
    position = 170
    affects = Affects.STANDINGS
    sentence = _("A penalty on %(side)s (no. %(number)s) is lifted.")
    usual_reasons = (reasons.OVERTURNED,)

    def is_offered(self, situation: Situation) -> bool:
        return penalties_of(situation.tournament).filter(pairing=situation.pairing).exists()

    def add_fields(self, form: BaseRulingForm) -> None:
        form.choose("penalty", gettext("Which penalty?"), _penalties(form))

    def apply(self, context: RulingContext) -> Detail:
        in_force = penalties_of(context.case.tournament).filter(pairing=context.pairing)
        penalty = in_force.filter(pk=context.request.penalty or 0).first()
        if penalty is None:
            raise incomplete()
        context.note_in_stream()
        penalties.lift_penalty(penalty, by=context.by, reason=context.request.reason)
        return context.entry(penalty.entry_id)[1]

    def revoke(self, context: RulingContext, ruling: Ruling) -> Detail:
        lifting = selectors.penalty_of(ruling)
        lifted = lifting.lifts if lifting else None
        first = lifted and selectors.ruling_behind(lifted)
        if lifted is None or (first and first.is_revoked):
            return super().revoke(context, ruling)
        context.note_in_stream()
        penalties.penalise(
            lifted.entry,
            by=context.by,
            reason=lifted.reason,
            pairing=context.pairing,
            match_points=lifted.match_points,
            level_points=lifted.level_points,
        )
        return {}


def _amounts(form: BaseRulingForm) -> Choices:
    def of(field: str, name: str, amounts: Iterable[Decimal]) -> Choices:
        return {
            f"{field}:{points}": (f"{name} −{points_text(points)}", {field: points}) for points in amounts
        }

    scheme = form.pairing.settings.scheme
    match_name, level_name = point_names(scheme)
    return {
        **of("level_points", level_name, scheme.level_penalties),
        **of("match_points", match_name, scheme.match_penalties),
    }


def _penalties(form: BaseRulingForm) -> Choices:
    in_force = penalties_of(form.tournament).filter(pairing=form.pairing)
    return {
        str(found.pk): (f"{found.entry}: {reasons.in_readers_language(found.reason)}", {"penalty": found.pk})
        for found in in_force
    }
