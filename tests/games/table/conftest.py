from collections import Counter

import pytest

from games.engine import shuffle
from games.engine.cards import DECK, sort_cards
from tests.support.browser import PHONE
from tests.support.table_page import LIGHT, TablePage
from tests.support.tables import get_ready, make_match


@pytest.fixture
def sit_at(open_page):
    """sit_at(match, user) opens the table on a phone; with no user, as a spectator."""

    def sit_at(match, user=None, viewport=PHONE, **options):
        return TablePage(open_page(match.get_absolute_url(), user, viewport=viewport, **LIGHT, **options))

    return sit_at


@pytest.fixture
def start(monkeypatch):
    """start(match, "S3 S4", "HR") gives its first seats those cards among others. East leads."""

    def start(match, *wanted):
        holdings = [cards.split() for cards in (*wanted, "", "", "", "")[:4]]
        rest = list((Counter(DECK) - Counter(card for cards in holdings for card in cards)).elements())
        for cards in holdings:
            cards += [rest.pop() for _ in range(27 - len(cards))]

        def deal(secret, entropy, level):
            return shuffle.Deal(tuple(sort_cards(cards, level) for cards in holdings), holdings[0][0], 0)

        with monkeypatch.context() as patch:
            patch.setattr(shuffle, "deal", deal)
            get_ready(match)
        return match

    return start


@pytest.fixture
def dealt(players, start):
    return lambda *wanted, **settings: start(make_match(players, **settings), *wanted)
