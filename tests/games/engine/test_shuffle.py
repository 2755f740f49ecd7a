import hashlib
import hmac
from collections import Counter

import pytest

from games.engine.cards import DECK, is_joker, is_wild
from games.engine.shuffle import commitment, deal

SECRET = "00112233445566778899aabbccddeeff"


def test_known_answers():
    assert commitment(SECRET) == "5947d7c33d783f94b3b4c1a96ebc8991ed28f1b069b71e03376cba8caa98a720"
    holdings, shown_card, leader = deal(SECRET, ["east", "北"], "7")
    assert (
        " ".join(holdings[0])
        == "SB S7 SA CK HQ SJ HJ DJ HT HT CT CT S9 C9 S8 H8 H6 S5 H5 D5 H4 H3 H3 S2 C2 C2 D2"
    )
    assert (shown_card, leader) == ("DQ", 2)


def test_the_manuals_description_gives_the_same_deal():
    message = b"guandan-shuffle-1" + b"\0\0\0\x04east" + b"\0\0\0\x03" + "北".encode()
    seed = hmac.new(SECRET.encode(), message, hashlib.sha256).digest()
    stream = iter(
        b"".join(hmac.new(seed, bytes([0, 0, 0, block]), hashlib.sha256).digest() for block in range(20))
    )

    def draw(bound):
        return next(byte % bound for byte in stream if byte < 256 // bound * bound)

    deck = ([suit + rank for suit in "SHCD" for rank in "23456789TJQKA"] + ["SB", "HR"]) * 2
    for place in range(107, 0, -1):
        other = draw(place + 1)
        deck[place], deck[other] = deck[other], deck[place]
    shown = [place for place in range(108) if deck[place] not in ("SB", "HR", "H7")][draw(102)]
    holdings, shown_card, leader = deal(SECRET, ["east", "北"], "7")
    assert [sorted(holding) for holding in holdings] == [sorted(deck[seat::4]) for seat in range(4)]
    assert (shown_card, leader) == (deck[shown], shown % 4)


def test_any_change_of_entropy_changes_the_deal():
    choices = [[], [""], ["ab", "c"], ["a", "bc"], ["c", "ab"], ["\ud800"]]
    assert len({deal(SECRET, entropy, "2") for entropy in choices}) == len(choices)


def test_deals_are_whole_and_even():
    places = Counter()
    for number in range(1000):
        holdings, shown_card, leader = deal(f"{number:x}", (), "2")
        assert sorted(card for holding in holdings for card in holding) == sorted(DECK)
        assert shown_card in holdings[leader]
        assert not is_joker(shown_card)
        assert not is_wild(shown_card, "2")
        places.update((seat, card) for seat, holding in enumerate(holdings) for card in holding)
    chi_square = sum((count - 500) ** 2 / 500 for count in places.values())
    assert len(places) == 4 * 54
    assert chi_square < 220  # about 159 degrees of freedom


@pytest.mark.parametrize("secret", ["", "xyz", "ab\n"])
def test_a_secret_is_hexadecimal(secret):
    with pytest.raises(ValueError, match="hexadecimal"):
        commitment(secret)
