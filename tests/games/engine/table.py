"""Ways to set up a hand for a test."""

import random
from collections import Counter

import pytest

from games.bots import make_bot
from games.bots.arena import play_hand
from games.engine.cards import DECK, LEVELS
from games.engine.combinations import readings
from games.engine.commands import Pass, PlayCards
from games.engine.errors import Refusal
from games.engine.events import HandDealt
from games.engine.hand import apply, decide, open_hand
from games.engine.rules import CHOICES, RULES_VERSION, make_rules
from games.engine.shuffle import deal


def reading_of(cards, level="2"):
    (reading,) = readings(cards.split(), level)
    return reading


def endgame(*holdings, level="2", leader=0, **options):
    """A hand in which the seats hold only these cards."""
    held = tuple(tuple(holding.split()) for holding in holdings)
    return apply(
        None, HandDealt(RULES_VERSION, make_rules(options=options).as_dict(), level, held, leader, None, None)
    )


def full_deal(*wanted):
    """Four whole holdings that include these cards; of the rest, the last seat gets the lowest."""
    holdings = [holding.split() for holding in wanted]
    rest = Counter(DECK) - Counter(card for holding in holdings for card in holding)
    spare = sorted(rest.elements(), key=lambda card: "23456789TJQKABR".index(card[1]))
    for holding in reversed(holdings):
        while len(holding) < 27:
            holding.append(spare.pop(0))
    return holdings


def after(state, *moves):
    """The state after some moves. Text is the awaited seat's cards, or "pass"."""
    for move in moves:
        if isinstance(move, str):
            (seat,) = state.awaited
            move = Pass(seat) if move == "pass" else PlayCards(seat, tuple(move.split()))
        for event in decide(state, move):
            state = apply(state, event)
    return state


def refusal_of(state, move):
    with pytest.raises(Refusal) as caught:
        after(state, move)
    return caught.value.code


def random_hand(seed):
    """The events of a whole hand of random play under random options; two in three open with tribute."""
    chance = random.Random(seed)
    rules = make_rules(options={name: chance.choice(values) for name, values in CHOICES.items()})
    level = chance.choice(LEVELS)
    holdings, shown_card, leader = deal(f"{seed:x}", (), level)
    order = chance.choice([None, chance.sample(range(4), 4), chance.choice([(0, 2), (3, 1)])])
    opening = open_hand(rules, level, holdings, leader=leader, shown_card=shown_card, previous_order=order)
    return play_hand(opening, [make_bot("random", seed)] * 4)
