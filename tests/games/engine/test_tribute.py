import pytest

from games.engine.commands import Pass, PayTribute, PlayCards, ReturnCard
from games.engine.events import TributeRefused
from games.engine.hand import default_move, open_hand, replay, tribute_choices
from games.engine.rules import make_rules
from games.engine.views import event_view, seat_view
from tests.games.engine.table import after, full_deal, refusal_of


def opened(order, *wanted, level="2", **options):
    return replay(open_hand(make_rules(options=options), level, full_deal(*wanted), previous_order=order))


def double(order=(0, 2), seat_1="SB", seat_3="HR", **options):
    """Both payers hold a joker, and seat 0 has the others."""
    return opened(order, "", seat_1, "", seat_3, **options)


def test_a_wild_is_never_paid():
    state = opened((0, 1, 2, 3), "", "", "S7 S7 C7 C7 D7 D7", "H7 SA DA", level="7")
    assert tribute_choices(state, 3) == ("SA", "DA")
    assert refusal_of(state, PayTribute(3, "H7")) == "wrong_tribute"
    assert after(state, PayTribute(3, "SA")).opening.tributes == ((3, 0, "SA"),)


def test_a_level_card_outranks_an_ace():
    assert tribute_choices(opened((0, 1, 2, 3), "", "", "", "S9 SA", level="9"), 3) == ("S9",)


def test_the_last_pays_the_first_even_as_its_partner_and_then_leads():
    state = after(opened((0, 1, 3, 2), "", "", "HR", ""), PayTribute(2, "HR"))
    assert (state.phase, state.awaited) == ("return", (0,))
    state = after(state, ReturnCard(0, "HR"))
    assert (state.phase, state.awaited, state.is_opening_lead) == ("play", (2,), True)
    assert state.holdings[2][0] == "HR"


@pytest.mark.parametrize("step", [1, -1])
@pytest.mark.parametrize("order", [(0, 2), (0, 2, 3, 1)])
def test_double_tribute_in_either_order_leaves_27_each(order, step):
    state = after(double(order), *[PayTribute(1, "SB"), PayTribute(3, "HR")][::step])
    assert state.opening.tributes == ((3, 0, "HR"), (1, 2, "SB"))
    state = after(state, *[ReturnCard(0, "SA"), ReturnCard(2, "SB")][::step])
    assert state.opening.returns == ((0, 3, "SA"), (2, 1, "SB"))
    assert list(map(len, state.holdings)) == [27] * 4
    assert state.awaited == (3,)


@pytest.mark.parametrize(("order", "payer"), [((0, 2), 1), ((2, 0), 3)])
def test_of_equal_tributes_the_first_takes_the_next_seats(order, payer):
    state = after(double(order, seat_3="SB"), PayTribute(3, "SB"), PayTribute(1, "SB"))
    assert state.opening.tributes[0] == (payer, order[0], "SB")
    assert state.opening.leader == payer


def test_after_a_played_out_double_down_the_very_last_leads():
    state = after(double((0, 2, 3, 1), double_down="play_out"), PayTribute(1, "SB"), PayTribute(3, "HR"))
    assert after(state, default_move(state, 0), default_move(state, 2)).awaited == (1,)


@pytest.mark.parametrize(
    ("order", "wanted", "holders"),
    [((2, 1, 0, 3), ("", "", "", "HR HR"), (3, 3)), ((2, 0), ("", "HR", "", "HR"), (1, 3))],
)
def test_both_big_jokers_refuse_tribute(order, wanted, holders):
    events = open_hand(make_rules(), "2", full_deal(*wanted), previous_order=order)
    assert events[1:] == [TributeRefused(holders, leader=2)]
    assert event_view(events[1], None) == {"holders": list(holders), "leader": 2}
    assert (replay(events).phase, replay(events).awaited) == ("play", (2,))


def test_a_big_joker_of_a_partner_who_does_not_pay_is_no_refusal():
    assert opened((0, 1, 2, 3), "", "HR", "", "HR").phase == "tribute"


def test_without_tribute_the_drawn_leader_leads():
    rules = make_rules(options={"tribute": False})
    state = replay(open_hand(rules, "2", full_deal("", "", "", ""), leader=1, previous_order=(0, 2)))
    assert (state.phase, state.awaited) == ("play", (1,))


def test_ten_or_less_excludes_the_level():
    state = opened((0, 1, 2, 3), "S5 ST S3", "", "", "HR", level="5", return_card="ten_or_less")
    state = after(state, PayTribute(3, "HR"))
    assert tribute_choices(state, 0) == ("ST", "S3")
    assert refusal_of(state, ReturnCard(0, "S5")) == "wrong_return"
    assert default_move(state, 0) == ReturnCard(0, "S3")


def test_with_no_ten_or_less_the_lowest_rank_goes_back():
    state = opened((0, 1, 2, 3), "SJ DJ", "", "", "HR", return_card="ten_or_less")
    assert tribute_choices(after(state, PayTribute(3, "HR")), 0) == ("SJ", "DJ")


@pytest.mark.parametrize(
    ("move", "code"),
    [
        (ReturnCard(0, "SA"), "not_your_turn"),
        (ReturnCard(3, "HR"), "not_your_turn"),
        (PayTribute(1, "SB"), "not_your_turn"),
        (PayTribute(3, "XX"), "bad_card"),
        (PayTribute(3, "SA"), "cards_not_held"),
        (PayTribute(3, "S2"), "wrong_tribute"),
        (PlayCards(3, ("HR",)), "wrong_tribute"),
        (Pass(3), "wrong_tribute"),
    ],
)
def test_refusals_while_one_payer_is_left(move, code):
    assert refusal_of(after(double(), PayTribute(1, "SB")), move) == code


def test_a_receiver_cannot_pass():
    assert refusal_of(after(double(), PayTribute(1, "SB"), PayTribute(3, "HR")), Pass(0)) == "wrong_return"


def test_a_choice_is_seen_only_by_its_giver_until_both_have_chosen():
    paying = opened((0, 2), "SB SB HR HR S2 S2 C2 C2 D2 D2", "SA DA", "", "CA")
    returning = after(paying, PayTribute(1, "SA"), PayTribute(3, "CA"))
    assert seat_view(returning, None).tributes == ((1, 0, "SA"), (3, 2, "CA"))
    for state, move, seat, cards in (
        (paying, PayTribute, 1, ("SA", "DA")),
        (returning, ReturnCard, 0, ("S2", "HR")),
    ):
        one, other = (after(state, move(seat, card)) for card in cards)
        assert seat_view(one, seat).offered == cards[0]
        for viewer in {None, 0, 1, 2, 3} - {seat}:
            assert seat_view(one, viewer) == seat_view(other, viewer)
