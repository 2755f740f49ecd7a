"""Rulings about one hand."""

from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from core.errors import Refused
from games.flow import rulings as flow
from games.flow.fold import MOVES
from games.services import control
from tournaments.permissions import plays_in
from tournaments.referee import reasons
from tournaments.referee.kinds._knockout import void_later_matches
from tournaments.referee.kinds.base import Affects, RulingKind
from tournaments.referee.kinds.base_form import BaseRulingForm, Choices
from tournaments.referee.kinds.context import Detail, RulingContext, Situation, incomplete
from tournaments.referee.models import Topic
from tournaments.scorekeeping import services as scoresheets
from tournaments.scorekeeping.selectors import tally_of


class Rewind(RulingKind):
    code = "rewind"
    label = pgettext_lazy("ruling", "Rewind")
    position = 70
    affects = Affects.PLAY
    sentence = _("The hand goes back to a turn of %(seat)s. Moves taken back: %(moves)s.")
    usual_reasons = (Topic.CONNECTION.label, Topic.WRONG_TAP.label, _("The clock ran out unfairly"))
    replay_notice = _(
        "This move is taken back, with all that followed it. Step through the replay to choose another."
    )

    def is_offered(self, situation: Situation) -> bool:
        return situation.state is not None and situation.state.in_hand

    def has_button(self, situation: Situation, deal: int | None) -> bool:
        return situation.state is not None and deal == situation.state.deal

    def apply(self, context: RulingContext) -> Detail:
        match, state, before = context.pairing.match, context.state, context.request.event or 0
        if match is None or state is None:
            raise incomplete()
        if plays_in(context.by, context.case.tournament):
            raise Refused(
                "plays", gettext("You play in this tournament, so you cannot see a hand that is in play.")
            )
        control.rewind(match, before, context.ruled(about=before))
        moves = [event for number, event in state.hand_log if number >= before and isinstance(event, MOVES)]
        return {"seat": moves[0].seat, "moves": len(moves)}


class _HandRuling(RulingKind, abstract=True):
    affects = Affects.SCORE
    real_card_reasons = reasons.REAL_CARD_OFFENCES

    def is_offered(self, situation: Situation) -> bool:
        state = situation.state
        if state is None:
            return situation.in_play
        return not situation.pairing.is_void and state.deal > 0 and state.status != "closed"

    def has_button(self, situation: Situation, deal: int | None) -> bool:
        """Online, the referee picks the hand by opening its replay."""
        return situation.state is None or bool(deal)

    def add_fields(self, form: BaseRulingForm) -> None:
        if form.has_real_cards:
            _ask_hand(form)


class Void(_HandRuling):
    code = "void"
    label = pgettext_lazy("ruling", "Void the hand")
    position = 80
    sentence = _("The hand is void, and is dealt again.")
    variants = {
        "void_board": _("The board is void at this table, and play goes on with the next."),
        "void_finished": _("Hand %(deal)s is void. Any later hands stand as they were played."),
    }
    usual_reasons = (Topic.SIGNALS.label, _("The hand cannot fairly go on"), reasons.OVERTURNED)
    online_reasons = (Topic.CONNECTION.label,)

    def apply(self, context: RulingContext) -> Detail:
        deal = context.request.deal or 0
        if match := context.pairing.match:
            void_later_matches(context, lambda pending: flow.void_hand(pending, deal))
            control.void_hand(match, deal, context.ruled())
        if context.case.tournament.is_duplicate:
            return {"variant": "void_board"} | _which_hand(context, "void_finished")
        if not match:
            scoresheets.rule_hand(context.pairing, context.request.deal, None)
        return _which_hand(context, "void_finished")


class Award(_HandRuling):
    code = "award"
    label = pgettext_lazy("ruling", "Award a double down")
    position = 90
    sentence = _("The hand goes to %(side)s as a double down, with no tribute next.")
    variants = {
        "award_finished": _(
            "Hand %(deal)s goes to %(side)s as a double down. Any later hands stand as they were played."
        )
    }
    usual_reasons = (Topic.SIGNALS.label, reasons.UNSPORTING)

    def add_fields(self, form: BaseRulingForm) -> None:
        super().add_fields(form)
        form.choose("side", gettext("Who wins the hand?"), form.side_choices())

    def apply(self, context: RulingContext) -> Detail:
        deal, side = context.request.deal or 0, context.side
        if match := context.pairing.match:
            void_later_matches(context, lambda pending: flow.award_hand(pending, deal, side))
            control.award_hand(match, deal, side, context.ruled())
        elif not context.case.tournament.is_duplicate:
            scoresheets.rule_hand(context.pairing, context.request.deal, side)
        return {"side": side, **_which_hand(context, "award_finished")}


def _ask_hand(form: BaseRulingForm) -> None:
    """Only where a phone has finished hands to choose from."""
    label = gettext("Hand %(deal)s, which left the score at %(score)s")
    hands: Choices = {
        str(hand.number): (
            label % {"deal": hand.number, "score": " : ".join(hand.shown)},
            {"deal": hand.number},
        )
        for hand in reversed(tally_of(form.pairing).hands)
    }
    if hands:
        form.choose("hand", gettext("Which hand?"), hands, required=False, blank=gettext("The hand in play"))


def _which_hand(context: RulingContext, variant_if_finished: str) -> Detail:
    state, deal = context.state, context.request.deal
    if deal is None or (state and state.in_hand and deal == state.deal):
        return {}
    return {"variant": variant_if_finished, "deal": deal}
