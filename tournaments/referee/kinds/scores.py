"""Rulings about a match's score or result."""

from typing import Any

from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from core.errors import Refused
from games.wording import level_text
from tournaments.formats.results import Outcome, Result
from tournaments.formats.scheme import Basis
from tournaments.referee import reasons, selectors
from tournaments.referee.kinds._results import give_result, take_result_back
from tournaments.referee.kinds._sheets import restore_sheet
from tournaments.referee.kinds.base import Affects, RulingKind
from tournaments.referee.kinds.base_form import BaseRulingForm, Choices
from tournaments.referee.kinds.context import Detail, RulingContext, Situation, incomplete
from tournaments.referee.models import Ruling, Topic
from tournaments.scorekeeping import services as scoresheets
from tournaments.scorekeeping.selectors import sheet_of, tally_of
from tournaments.services.table_results import forfeit_at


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
        sheet = sheet_of(context.pairing)
        had = {"had": [sheet.head_start_side, sheet.head_start_level]}
        if not context.request.level:
            if sheet.head_start_side != 1 - context.side:
                raise Refused("no_head_start", gettext("That side's opponents have no head start."))
            scoresheets.rule_head_start(context.pairing, None, "")
            return {"variant": "no_head_start", "side": context.side, **had}
        if context.request.level not in (
            level for _minutes, level in context.pairing.settings.scheme.lateness
        ):
            raise incomplete()
        if not context.case.tournament.is_duplicate:
            scoresheets.rule_head_start(context.pairing, 1 - context.side, context.request.level)
        return {"side": context.side, "level": context.request.level, **had}

    def revoke(self, context: RulingContext, ruling: Ruling) -> Detail:
        """Back to the latest such ruling that stands, or to what the table itself had set."""
        if context.case.tournament.is_duplicate:
            return {"variant": "on_paper"}
        made = list(selectors.rulings_at(context.pairing).filter(kind=self.code))
        standing = [other.detail for other in made if other != ruling and not other.is_revoked]
        side, level = made[0].detail.get("had", (None, ""))
        if standing:
            level = standing[-1].get("level", "")
            side = 1 - standing[-1]["side"] if level else None
        sheet = sheet_of(context.pairing)
        return {"had": [sheet.head_start_side, sheet.head_start_level]} | restore_sheet(
            context,
            lambda: scoresheets.restore_head_start(context.pairing, side, level, is_ruled=bool(standing)),
        )


class _ResultRuling(RulingKind, abstract=True):
    affects = Affects.RESULT

    def revoke(self, context: RulingContext, ruling: Ruling) -> Detail:
        return take_result_back(context, ruling)


class Correct(_ResultRuling):
    code = "correct"
    label = pgettext_lazy("ruling", "Correct the result")
    position = 140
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


class Forfeit(_ResultRuling):
    code = "forfeit"
    label = pgettext_lazy("ruling", "Forfeit")
    position = 150
    sentence = _("%(side)s forfeit the match.")
    variants = {"both_forfeit": _("Both sides forfeit the match.")}
    usual_reasons = (Topic.LATE.label, _("Left the match"), reasons.UNSPORTING)
    real_card_reasons = reasons.REAL_CARD_OFFENCES

    def is_offered(self, situation: Situation) -> bool:
        return not situation.pairing.is_void

    def add_fields(self, form: BaseRulingForm) -> None:
        both: Choices = {"both": (gettext("Both sides"), {"sides": (0, 1)})}
        form.choose("side", gettext("Who forfeits?"), {**form.side_choices(), **both})
        if not form.has_real_cards or form.pairing.result_id:
            return
        if form.tournament.is_duplicate:
            form.ask_boards()
        else:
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
    """The side that stays keeps what it had earned. An online table knows that by itself."""
    earlier = None if context.pairing.match_id else context.pairing.result
    stood = context.request.result or (earlier.unsealed if earlier else None)
    if stood is None and context.pairing.match_id is None and (tally := tally_of(context.pairing)).hands:
        stood = tally.result
    stood = stood or Result()
    return forfeit_at(stood, 1 - context.side)
