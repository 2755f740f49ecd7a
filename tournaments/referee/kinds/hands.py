"""Rulings about one hand."""

from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from core.errors import Refused
from games import clock, store
from games.flow import revoking
from games.flow import rulings as flow
from games.flow.events import HandClosed, HandOverruled
from games.flow.fold import MOVES
from games.flow.pending import PendingEvents
from games.flow.results import follows_the_hands
from games.services import control
from tournaments.permissions import plays_in
from tournaments.referee import reasons
from tournaments.referee.kinds._knockout import void_later_matches
from tournaments.referee.kinds._results import may_play_on, play_on
from tournaments.referee.kinds._sheets import restore_sheet_hand
from tournaments.referee.kinds.base import Affects, RulingKind
from tournaments.referee.kinds.base_form import BaseRulingForm, Choices
from tournaments.referee.kinds.context import NO_EFFECT, Detail, RulingContext, Situation, incomplete
from tournaments.referee.models import Ruling, Topic
from tournaments.scorekeeping import services as scoresheets
from tournaments.scorekeeping.selectors import tally_of


class Rewind(RulingKind):
    code = "rewind"
    label = pgettext_lazy("ruling", "Rewind")
    position = 70
    affects = Affects.PLAY
    sentence = _("The hand goes back to a turn of %(seat)s. Moves taken back: %(moves)s.")
    usual_reasons = (Topic.CONNECTION.label, Topic.WRONG_TAP.label, _("The clock ran out unfairly"))
    replay_notice = _("This move is taken back, with all that followed it.")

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

    def revoke(self, context: RulingContext, ruling: Ruling) -> Detail:
        match, state = context.pairing.match, context.state
        if not (
            match and state and revoking.can_make_again(state, store.records_of(match.pk), ruling.key.hex)
        ):
            return super().revoke(context, ruling)
        control.make_moves_again(match, context.ruled())
        return {"variant": "moves_again"}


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

    def revoke(self, context: RulingContext, ruling: Ruling) -> Detail:
        if context.pairing.match is None:
            return restore_sheet_hand(context, ruling)
        if context.pairing.is_void or (context.state and context.state.status == "closed"):
            return super().revoke(context, ruling)
        return _restore_online_hand(context, ruling)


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
        edit = {} if match else scoresheets.rule_hand(context.pairing, context.request.deal, None)
        return _which_hand(context, "void_finished") | edit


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
        edit: Detail = {}
        if match := context.pairing.match:
            void_later_matches(context, lambda pending: flow.award_hand(pending, deal, side))
            control.award_hand(match, deal, side, context.ruled())
        elif not context.case.tournament.is_duplicate:
            edit = scoresheets.rule_hand(context.pairing, context.request.deal, side)
        return {"side": side, **_which_hand(context, "award_finished"), **edit}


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
    return {"variant": variant_if_finished, "deal": deal, **_whether_result_stands(context)}


def _whether_result_stands(context: RulingContext) -> Detail:
    state = context.state
    return {"result_stands": True} if state and state.is_over and not follows_the_hands(state) else {}


def _restore_online_hand(context: RulingContext, ruling: Ruling) -> Detail:
    match, state, key = context.pairing.match, context.state, ruling.key.hex
    assert match is not None
    assert state is not None
    records = store.records_of(match.pk)
    effects = revoking.effects_of(records, key)
    assert isinstance(effects[0], HandClosed | HandOverruled)
    deal = effects[0].deal
    trial = PendingEvents(state, clock.now(), store.new_secret)
    revoking.restore_hands(trial, records, key)
    # Only a match that this very ruling ended goes on. Any other has been played out.
    had_ended_it = state.ending and not state.is_result_given and state.ending.result in effects
    goes_on = had_ended_it and may_play_on(context.pairing, trial.state)
    if not goes_on:
        void_later_matches(context, lambda pending: revoking.restore_hands(pending, records, key))
    control.restore_hands(match, context.ruled(), reopens=bool(goes_on))
    outcome = trial.state.closed[deal - 1].outcome
    is_unplayed = outcome != "awarded" and not revoking.was_played(records, deal)
    variant = "as_played" if outcome == "played" else "not_played" if is_unplayed else "still_ruled"
    if state.closed == trial.state.closed and variant == "as_played":
        return NO_EFFECT
    outcome_of_match = play_on(context, context.pairing) if goes_on else _whether_result_stands(context)
    return {"variant": variant, "deal": deal, **outcome_of_match}
