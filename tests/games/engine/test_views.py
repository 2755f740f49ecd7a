import dataclasses
import json
import random
from itertools import accumulate
from typing import get_args

import pytest

from games.engine.events import CardReturned, HandDealt, HandEvent, TributePaid
from games.engine.hand import apply
from games.engine.views import event_view, seat_view
from tests.games.engine.table import after, endgame, random_hand

VIEWERS = (None, 0, 1, 2, 3)
TEN = "S3 S4 S5 S6 S7 S8 S9 ST SJ SQ"


def with_others_redealt(holdings, viewer, chance):
    pool = [card for seat, holding in enumerate(holdings) if seat != viewer for card in holding]
    chance.shuffle(pool)
    return tuple(
        held if seat == viewer else tuple(pool.pop() for _ in held) for seat, held in enumerate(holdings)
    )


@pytest.mark.parametrize("seed", range(8))
def test_no_view_depends_on_the_cards_of_others(seed):
    chance = random.Random(seed)
    dealt, *later = random_hand(seed)
    for viewer in VIEWERS:
        redealt = dataclasses.replace(dealt, holdings=with_others_redealt(dealt.holdings, viewer, chance))
        assert event_view(redealt, viewer) == event_view(dealt, viewer)
        for state in accumulate(later, apply, initial=apply(None, dealt)):
            changed = state._replace(holdings=with_others_redealt(state.holdings, viewer, chance))
            assert seat_view(changed, viewer) == seat_view(state, viewer)


def test_each_kind_of_event_is_shown_as_json_less_only_its_secrets():
    examples = {type(event): event for seed in range(30) for event in random_hand(seed)}
    assert set(examples) == set(get_args(HandEvent))
    for event in examples.values():
        for viewer in VIEWERS:
            expected = json.loads(json.dumps(dataclasses.asdict(event)))
            if isinstance(event, HandDealt):
                expected["holdings"] = [
                    held if seat == viewer else None for seat, held in enumerate(expected["holdings"])
                ]
            if isinstance(event, TributePaid | CardReturned) and viewer != event.seat:
                del expected["card"]
            assert event_view(event, viewer) == expected


def test_an_unknown_event_shows_nothing():
    assert event_view(dataclasses.make_dataclass("CardPeeked", ["seat", "card"])(0, "S3"), 0) == {}


def test_a_count_is_public_from_ten_down():
    holdings = (TEN + " SK", TEN + " SK", TEN.replace("S", "C"), "D3")
    assert seat_view(endgame(*holdings), 0).counts == (11, None, 10, 1)
    assert seat_view(endgame(*holdings), None).counts == (None, None, 10, 1)
    assert seat_view(endgame(*holdings, show_counts="always"), None).counts == (11, 11, 10, 1)


def test_a_finished_trick_stays_on_show_until_the_next_lead():
    state = after(endgame("S3 C3", "S4 C4 D9", "S5 D3", "S6 H3"), "S3", "S4", "pass")
    assert seat_view(state, None).to_beat_seat == 1
    state = after(state, "pass", "pass")
    view = seat_view(state, None)
    assert [type(action).__name__ for action in view.actions] == ["Passed", "CardsPlayed", "Passed", "Passed"]
    assert (view.to_beat, view.to_beat_seat) == (None, None)
    view = seat_view(after(state, "C4"), None)
    assert [action and action.cards for action in view.actions] == [None, ("C4",), None, None]
    assert view.played == ("S3", "S4", "C4")


@pytest.mark.parametrize("seat", [-1, 4, "0"])
def test_a_viewer_that_is_no_seat_gets_no_holding(seat):
    with pytest.raises(ValueError, match="not a seat"):
        seat_view(endgame("S3", "S4", "S5", "S6"), seat)
