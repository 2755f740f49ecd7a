import random
from collections import Counter

import pytest

from games.bots import make_bot
from games.bots.arena import open_board, play_hand
from games.bots.base import play_or_pass
from games.bots.strong import fit, search
from games.bots.strong.options import options_of
from games.bots.strong.playout import play_out
from games.bots.strong.split import BOMB, SIZES, bomb_size, count_plays, split
from games.bots.strong.unseen import UnseenCards
from games.engine.cards import STRENGTH, is_wild, sort_cards
from games.engine.hand import apply, decide, open_hand, replay
from games.engine.rules import CHOICES, make_rules
from games.engine.views import seat_view
from tests.games.bots.positions import MANY, move_of
from tests.games.engine.table import after, endgame, random_hand


def positions(events):
    state = None
    for event in events:
        state = apply(state, event)
        if state.awaited:
            yield state


def with_hidden_cards_shuffled(state, seat, rng):
    hidden = [card for other, holding in enumerate(state.holdings) if other != seat for card in holding]
    rng.shuffle(hidden)
    holdings = [
        holding if other == seat else sort_cards([hidden.pop() for _ in holding], state.level)
        for other, holding in enumerate(state.holdings)
    ]
    return state._replace(holdings=tuple(holdings))


@pytest.mark.slow
def test_other_hidden_cards_give_the_same_move():
    rng, veteran = random.Random(1), make_bot("strong", 5)
    for state in positions(play_hand(open_board(11, 3), [make_bot("basic")] * 4)):
        seat = state.awaited[0]
        other = with_hidden_cards_shuffled(state, seat, rng)
        assert veteran.choose(seat_view(state, seat)) == make_bot("strong", 5).choose(seat_view(other, seat))


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(12))
def test_every_option_is_legal_under_any_rules_and_after_any_play(seed):
    states = list(positions(random_hand(seed)))
    for state in states[:4] + states[4:-12:15] + states[-12:]:
        view = seat_view(state, state.awaited[0])
        assert decide(state, make_bot("strong").choose(view))
        if state.phase == "play":
            for option in options_of(view):
                assert decide(state, play_or_pass(view.seat, option.play))


@pytest.mark.slow
def test_it_finishes_a_hand_with_tribute_under_the_other_rules():
    (dealt,) = open_board(7, 0)
    rules = make_rules(options={name: values[1] for name, values in CHOICES.items() if name != "tribute"})
    opening = open_hand(rules, dealt.level, dealt.holdings, previous_order=(0, 2))
    assert len(replay(play_hand(opening, [make_bot("strong")] * 4)).order) == 4


def test_a_split_accounts_for_every_card():
    for number in range(60):
        (dealt,) = open_board(8, number)
        for size, holding in zip((27, 18, 9, 5), dealt.holdings, strict=True):
            hand = split(holding[:size], dealt.level, 0.6).hand
            ordinary = sum(SIZES[kind] * len(hand[kind]) for kind in range(BOMB))
            assert ordinary + sum(map(bomb_size, hand[BOMB])) == size


@pytest.mark.parametrize(
    ("holding", "plays", "bombs"),
    [
        ("S3 C4 C4 D5 S5 S6 D6 H7 C7 D8", 2, 0),
        ("S9 C9 D9 H2 S4", 2, 1),
        ("S3 S4 S5 H2 S7 C7 C4 D4", 3, 1),
        ("SA CA S3 C3 D3", 1, 0),
        ("SB SB HR HR", 1, 1),
    ],
)
def test_a_split_has_few_plays_and_makes_bombs_of_wilds(holding, plays, bombs):
    hand = split(tuple(holding.split()), "2", 0.6).hand
    assert (count_plays(hand), len(hand[BOMB])) == (plays, bombs)


@pytest.mark.parametrize("seed", range(20))
def test_guessed_deals_agree_with_all_that_the_seat_has_seen(seed):
    states = [state for state in positions(random_hand(seed)) if state.phase == "play"]
    for state in states[::25]:
        view = seat_view(state, state.awaited[0])
        hidden = [() if seat == view.seat else holding for seat, holding in enumerate(state.holdings)]
        for deal in UnseenCards(view).deals(random.Random(seed), 3):
            assert list(map(len, deal)) == list(map(len, hidden))
            assert Counter(sum(deal, ())) == Counter(sum(hidden, ()))
            if not view.plays:
                check_exchanges(view, deal)


def check_exchanges(view, deal):
    strength, returned = STRENGTH[view.level], {payer: card for _, payer, card in view.returns}
    shown = [(seat, "HR") for seat in view.refused_by] + list(returned.items())
    shown += [(to, card) for payer, to, card in view.tributes if card != returned[payer]]
    shown += [(view.leader, view.shown_card)] if view.shown_card else []
    assert all(card in deal[seat] for seat, card in shown if seat != view.seat)
    for payer, _, paid in view.tributes:
        kept = [card for card in deal[payer] if card != returned[payer] and not is_wild(card, view.level)]
        assert all(strength[card[1]] <= strength[paid[1]] for card in kept)


@pytest.mark.parametrize(
    ("holdings", "moves", "expected"),
    [
        pytest.param(
            (f"SK {MANY}", MANY, "S3 S8 SA S4 C6 C6 SJ", MANY),
            ["SK", "pass"],
            "pass",
            id="leaves its partner's king",
        ),
        pytest.param(("S5 S9", MANY, "SK", MANY), ["S5", "pass"], "SK", id="beats its partner to go out"),
        pytest.param(
            (MANY, "S9 S9 C9 H2 S3 S4 C6 S7 DJ DJ CQ", MANY, MANY),
            ["DK CK"],
            "pass",
            id="keeps bomb and wild",
        ),
        pytest.param(
            ("SA C3", "S9 S9 C9 H9 S3 S3 SK SK", MANY, MANY),
            ["SA"],
            "C9 H9 S9 S9",
            id="bombs to stop an opponent",
        ),
        pytest.param(
            ("S3 S9 C9 SJ", "SK", MANY, MANY), [], "C9 S9", id="leads no single to an opponent's last card"
        ),
        pytest.param(
            ("S3 C3 S6 SJ S8 C8", MANY, "SK", MANY), [], "S6", id="leads a single to its partner's last card"
        ),
    ],
)
def test_strong(holdings, moves, expected):
    assert move_of("strong", after(endgame(*holdings), *moves)) == expected


def test_it_leads_no_bomb_while_it_has_other_cards_to_lose():
    assert "3" not in move_of("strong", endgame("SB C2 SA DQ DJ DT S3 C3 D3 H3", MANY, MANY, MANY))


@pytest.mark.parametrize(("rule", "worth"), [("unbeaten", 0.8), ("at_once", 1.3)])
def test_a_playout_follows_the_rule_for_the_partners_lead(rule, worth):
    state = endgame("S3", "S9", "S4", "S5 C7", partner_lead=rule)
    view = seat_view(state, 0)
    hands = [split(holding, "2").hand for holding in state.holdings]
    assert play_out(view, options_of(view)[0], hands, [1, 1, 1, 2]) == worth


@pytest.mark.slow
def test_the_endgame_is_searched_within_a_fixed_number_of_playouts(monkeypatch):
    playouts, most = [], 0
    monkeypatch.setattr(search, "play_out", lambda *given: playouts.append(1) or play_out(*given))
    for state in positions(play_hand(open_board(11, 4), [make_bot("basic")] * 4)):
        playouts.clear()
        move_of("strong", state)
        most = max(most, len(playouts))
    assert 0 < most <= search._MAX_OPTIONS * search._ROUNDS * search._DEALS_A_ROUND


@pytest.mark.slow
def test_fitting_finds_the_weights_behind_the_outcomes():
    (real, *_) = fit._choices(replay(open_board(1, 0)), random.Random(1))
    assert (real.situation, len(real.features)) == ("lead", len(real.outcomes))
    choices = [
        fit._Choice("lead", [{}, {"a": 1}, {"a": 1, "b": 1}], [n, n + 0.5, n + 0.25]) for n in range(999)
    ]
    assert fit._fitted(choices) == pytest.approx({"a": 0.5, "b": -0.25}, abs=0.01)
