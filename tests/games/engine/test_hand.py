import dataclasses
import random
from collections import Counter

import pytest

from games.engine.cards import DECK
from games.engine.commands import Pass, PayTribute, PlayCards, ReturnCard
from games.engine.errors import Refusal
from games.engine.events import CardsPlayed, HandDealt, Passed
from games.engine.hand import apply, decide, default_move, open_hand, replay
from games.engine.rules import Rules
from games.engine.seats import checked_order
from tests.games.engine import oracle
from tests.games.engine.table import after, endgame, full_deal, random_hand, refusal_of

ONE_LEFT = ("S5", "S3 S9", "S4 C4", "S6 C6")


def test_the_trick_goes_on_when_three_play_and_the_fourth_passes():
    state = after(endgame("S3 SK", "S4 C3", "S5 D3", "S6 H3"), "S3", "S4", "S5", "pass")
    assert (state.awaited, str(state.to_beat)) == ((0,), "single 5")


def test_a_seat_may_play_again_after_passing():
    state = after(endgame("S3 C3", "SK C4", "S5 D3", "S6 H3"), "S3", "pass", "S5", "pass", "pass", "SK")
    assert str(state.to_beat) == "single K"


def test_the_last_to_play_leads():
    state = endgame("S3 C3", "S4 C4", "S5 D3", "S6 H3")
    assert state.is_opening_lead
    state = after(state, "S3", "S4", "pass", "pass", "pass")
    assert (state.awaited, state.to_beat, state.partner_lead, state.is_opening_lead) == (
        (1,),
        None,
        False,
        False,
    )


def test_both_opponents_are_asked_before_the_partner_leads():
    state = after(endgame(*ONE_LEFT), "S5", "pass", "pass")
    assert (state.awaited, str(state.to_beat)) == ((3,), "single 5")
    state = after(state, "pass")
    assert (state.awaited, state.to_beat, state.partner_lead) == ((2,), None, True)
    assert not after(state, "S4").partner_lead


def test_a_beaten_last_play_gives_no_partners_lead():
    state = after(endgame(*ONE_LEFT), "S5", "S9", "pass", "pass")
    assert (state.awaited, state.to_beat, state.partner_lead) == ((1,), None, False)


def test_at_once_serves_only_the_first_finisher():
    state = after(endgame("S5", "S9", "S4 C4", "S6 C6", partner_lead="at_once"), "S5")
    assert (state.awaited, state.to_beat, state.partner_lead) == ((2,), None, True)
    state = after(state, "S4", "pass", "S9")
    assert (state.awaited, str(state.to_beat)) == ((2,), "single 9")
    assert after(state, "pass", "pass").awaited == (3,)


def test_the_hand_ends_when_three_are_out():
    state = after(endgame("S3", "S4", "S5 C5", "S6"), "S3", "S4", "pass", "S6")
    assert (state.phase, state.order, state.awaited) == ("over", (0, 1, 3, 2), ())
    assert refusal_of(state, PlayCards(2, ("??",))) == "hand_over"


def test_a_double_down_ends_the_hand():
    state = after(endgame("S3", "S4", "S5", "S6"), "S3", "pass", "S5")
    assert (state.phase, state.order) == ("over", (0, 2))


def test_a_double_down_can_be_played_out():
    state = after(endgame("S3", "S4", "S5", "S6", double_down="play_out"), "S3", "pass", "S5", "pass", "pass")
    assert (state.awaited, state.to_beat, state.partner_lead) == ((3,), None, False)
    assert after(state, "S6").order == (0, 2, 3, 1)


@pytest.mark.parametrize(
    ("move", "code"),
    [
        (PlayCards(1, ("??",)), "not_your_turn"),
        (Pass(9), "not_your_turn"),
        (PlayCards(0, ("SK", "s3")), "bad_card"),
        (PlayCards(0, (["S3"], None)), "bad_card"),
        (PlayCards(0, ("SK", "S3")), "cards_not_held"),
        (PlayCards(0, ("S3", "S3")), "cards_not_held"),
        (PayTribute(0, "S3"), "wrong_tribute"),
        (ReturnCard(0, "S3"), "wrong_return"),
        (Pass(0), "must_lead"),
        (PlayCards(0, ()), "not_a_combination"),
        (PlayCards(0, ("S3", "S4")), "not_a_combination"),
        (PlayCards(0, ("S3",), "single 4"), "not_a_combination"),
        (PlayCards(0, ("S3", "S4", "S5", "S6", "H2")), "ambiguous"),
    ],
)
def test_a_refused_lead_gets_the_first_code_that_applies(move, code):
    assert refusal_of(endgame("S3 S4 S5 S6 H2", "C3", "C4", "C5"), move) == code


def test_an_equal_rank_does_not_beat():
    assert refusal_of(after(endgame("C3 C9", "S3", "C4", "C5"), "C3"), "S3") == "does_not_beat"


def test_a_timeout_leads_the_lowest_single_or_passes():
    state = endgame("S2 H2 S9 C4 C4", "SA", "S4", "S5")
    assert default_move(state, 0) == PlayCards(0, ("C4",))
    assert default_move(after(state, "S9"), 1) == Pass(1)
    assert default_move(endgame("H2 S2", "SA", "S4", "S5"), 0) == PlayCards(0, ("S2",))
    with pytest.raises(Refusal, match="not_your_turn"):
        default_move(state, 1)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"level": "1"}, "not a level"),
        ({"holdings": [DECK[:27]] * 3}, "4 holdings"),
        ({"holdings": [DECK[:27]] * 4}, "4 times"),
        ({"holdings": [DECK[:26]] * 4}, "26 cards"),
        ({"leader": None}, "needs a leader"),
        ({"leader": 4}, "needs a leader"),
        ({"shown_card": "S2"}, "shown card"),
        ({"previous_order": (0, 1)}, "finishing order"),
    ],
)
def test_an_impossible_deal_is_rejected(change, message):
    with pytest.raises(ValueError, match=message):
        open_hand(Rules(), **{"level": "2", "holdings": full_deal("", "", "", ""), "leader": 0} | change)


def test_apply_follows_a_stored_event_without_judging_it():
    state = apply(endgame("S3 S9 SK", "C3", "C4", "C5"), CardsPlayed(0, ("S9", "S3"), "pair", "9", False, 3))
    assert (state.holdings[0], state.awaited, str(state.to_beat)) == (("SK",), (3,), "pair 9")


@pytest.mark.parametrize("events", [[], [Passed(0, 1)]])
def test_a_hand_starts_with_its_deal(events):
    with pytest.raises(ValueError, match="a hand"):
        replay(events)


def is_plain(value):
    return all(map(is_plain, value)) if type(value) is tuple else type(value) in (str, int, bool, type(None))


@pytest.mark.parametrize("seed", range(40))
@pytest.mark.slow
def test_random_hands_keep_108_cards_and_only_legal_plays(seed):
    state = None
    for event in random_hand(seed):
        if isinstance(event, CardsPlayed | Passed):
            assert state.awaited == (event.seat,)
            assert state.holdings[event.seat]
        if isinstance(event, CardsPlayed):
            assert event.reading in oracle.readings(event.cards, state.level)
            assert state.to_beat is None or oracle.beats(event.reading, state.to_beat, state.level)
        assert isinstance(event, HandDealt) or is_plain(dataclasses.astuple(event))
        state = apply(state, event)
        piles = [
            *state.holdings,
            *(play.cards for play in state.plays),
            [card for _, card in state.opening.offers],
        ]
        assert Counter(card for pile in piles for card in pile) == Counter(DECK)
    assert state.phase == "over"
    assert checked_order(state.order)
    assert not any(state.holdings[seat] for seat in state.order[:3])


@pytest.mark.parametrize("seed", range(8))
def test_replay_equals_the_live_state_and_timeouts_alone_finish_a_hand(seed):
    events = random_hand(seed)[:1]
    state, chance = replay(events), random.Random(seed)
    while state.awaited:
        for event in decide(state, default_move(state, chance.choice(state.awaited))):
            events.append(event)
            state = apply(state, event)
        if chance.random() < 0.03:
            assert replay(events) == state
    assert state.phase == "over"
    assert replay(events) == state
