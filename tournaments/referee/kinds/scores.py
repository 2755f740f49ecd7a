"""Rulings about a match's score or result."""

from typing import Any

from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from core.errors import Refused
from tournaments.formats.results import Outcome, Result
from tournaments.formats.scheme import Basis
from tournaments.referee import reasons
from tournaments.referee.kinds.base import Affects, RulingKind
from tournaments.referee.kinds.base_form import BaseRulingForm, Choices
from tournaments.referee.kinds.context import Detail, RulingContext, Situation, incomplete
from tournaments.referee.models import Topic
from tournaments.scorekeeping import services as scoresheets
from tournaments.scorekeeping.selectors import sheet_of
from tournaments.services import results
from tournaments.services.changes import fresh_pairing
from tournaments.services.table_results import forfeit_at
from tournaments.wording.labels import level_text


class HeadStart(RulingKind):
    code = "head_start"
    label = pgettext_lazy("ruling", "Head start for lateness")
    position = 100
    affects = Affects.NOTHING
    sentence = _("%(side)s came late, so their opponents start at level %(level)s.")
    variants = {"no_head_start": _("%(side)s were not late, so their opponents have no head start.")}
    usual_reasons = (Topic.LATE.label, reasons.OVERTURNED)

    def is_offered(self, situation: Situation) -> bool:
        scheme = situation.pairing.settings.scheme
        has_head_starts = bool(scheme.lateness) and scheme.basis == Basis.LEVELS
        return situation.in_play and situation.state is None and has_head_starts

    def add_fields(self, form: BaseRulingForm) -> None:
        form.choose("side", gettext("Who came late?"), form.side_choices())
        form.choose("level", gettext("How late?"), _lateness(form))

    def apply(self, context: RulingContext) -> Detail:
        """With no level, it takes away the head start that the side's opponents have."""
        if not context.request.level:
            if sheet_of(context.pairing).head_start_side != 1 - context.side:
                raise Refused("no_head_start", gettext("That side's opponents have no head start."))
            scoresheets.rule_head_start(context.pairing, None, "")
            return {"variant": "no_head_start", "side": context.side}
        if context.request.level not in (
            level for _minutes, level in context.pairing.settings.scheme.lateness
        ):
            raise incomplete()
        if not context.case.tournament.is_duplicate:
            scoresheets.rule_head_start(context.pairing, 1 - context.side, context.request.level)
        return {"side": context.side, "level": context.request.level}


class Correct(RulingKind):
    code = "correct"
    label = pgettext_lazy("ruling", "Correct the result")
    position = 140
    affects = Affects.RESULT
    sentence = _("The result is corrected.")
    usual_reasons = (Topic.SCORE.label, reasons.OVERTURNED)

    def is_offered(self, situation: Situation) -> bool:
        return not situation.pairing.is_void and not situation.tournament.is_duplicate

    def add_fields(self, form: BaseRulingForm) -> None:
        form.ask_score("%(side)s", required=True)

    def apply(self, context: RulingContext) -> Detail:
        result = context.request.result
        if result is None or result.outcome != Outcome.PLAYED:
            raise incomplete()
        give_result(context, result)
        return {}


class Forfeit(RulingKind):
    code = "forfeit"
    label = pgettext_lazy("ruling", "Forfeit")
    position = 150
    affects = Affects.RESULT
    sentence = _("%(side)s forfeit the match.")
    variants = {"both_forfeit": _("Both sides forfeit the match.")}
    usual_reasons = (Topic.LATE.label, _("Left the match"), reasons.UNSPORTING)
    real_card_reasons = reasons.REAL_CARD_OFFENCES

    def is_offered(self, situation: Situation) -> bool:
        return not situation.pairing.is_void

    def add_fields(self, form: BaseRulingForm) -> None:
        both: Choices = {"both": (gettext("Both sides"), {"sides": (0, 1)})}
        form.choose("side", gettext("Who forfeits?"), {**form.side_choices(), **both})
        if form.has_real_cards and form.pairing.result_id is None and not form.tournament.is_duplicate:
            form.ask_score(gettext("%(side)s, if play had begun"), required=False)

    def apply(self, context: RulingContext) -> Detail:
        both = sorted(context.request.sides) == [0, 1]
        give_result(context, Result(Outcome.BOTH_ABSENT) if both else _forfeit_of(context))
        return {"variant": "both_forfeit"} if both else {"side": context.side}


def _lateness(form: BaseRulingForm) -> Choices:
    label = gettext("Up to %(minutes)s minutes: the opponents start at %(level)s")
    choices: dict[str, tuple[str, dict[str, Any]]] = {
        str(minutes): (label % {"minutes": minutes, "level": level_text(level)}, {"level": level})
        for minutes, level in form.pairing.settings.scheme.lateness
    }
    if sheet_of(form.pairing).head_start_level:
        choices["none"] = (gettext("Not late after all: take the head start away"), {})
    return choices


def _forfeit_of(context: RulingContext) -> Result:
    """The side that stays keeps what it had earned. Only an online table knows that by itself."""
    earlier = None if context.pairing.match_id else context.pairing.result
    stood = context.request.result or (earlier.unsealed if earlier else Result())
    return forfeit_at(stood, 1 - context.side)


def give_result(context: RulingContext, result: Result) -> None:
    """The referee has seen in the preview which matches this voids."""
    pairing = fresh_pairing(context.case.tournament, context.pairing)
    results.correct_result(
        pairing,
        result,
        by=context.by,
        reason=context.request.reason,
        replaces=pairing.result_id,
        confirm_voids=True,
        ruling=context.ruled(),
    )
