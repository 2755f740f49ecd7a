"""Deals that follow from a secret, so that anyone who is later told the secret can redo them.

The algorithm is spelled out in docs/rules.md. Any change to it needs a new version, beside this one.
"""

import hashlib
import hmac
import re
from collections.abc import Iterator, Sequence
from itertools import count
from typing import NamedTuple

from games.engine.cards import DECK, Card, Cards, Rank, is_joker, is_wild, sort_cards
from games.engine.seats import SEATS

SHUFFLE_VERSION = 1
_LABEL = b"guandan-shuffle-1"


class Deal(NamedTuple):
    holdings: tuple[Cards, ...]
    shown_card: Card
    leader: int  # who was dealt the shown copy


def commitment(secret: str) -> str:
    """The hash to publish before the deal: SHA-256 of the secret's text."""
    return hashlib.sha256(_key(secret)).hexdigest()


def deal(secret: str, entropy: Sequence[str], level: Rank) -> Deal:
    """The secret and the entropy decide the holdings; the level only bars wilds from being shown."""
    stream = _byte_stream(secret, entropy)
    deck = list(DECK)
    for last in range(len(deck) - 1, 0, -1):
        other = _draw_below(last + 1, stream)
        deck[last], deck[other] = deck[other], deck[last]
    showable = [place for place, card in enumerate(deck) if not is_joker(card) and not is_wild(card, level)]
    shown = showable[_draw_below(len(showable), stream)]
    return Deal(tuple(sort_cards(deck[seat::4], level) for seat in SEATS), deck[shown], shown % 4)


def _key(secret: str) -> bytes:
    if not re.fullmatch(r"[0-9a-fA-F]+", secret):
        raise ValueError("a deal's secret is hexadecimal text")
    return secret.encode("ascii")


def _byte_stream(secret: str, entropy: Sequence[str]) -> Iterator[int]:
    # The lengths keep ("ab", "c") apart from ("a", "bc").
    parts = [text.encode("utf-8", "surrogatepass") for text in entropy]
    message = _LABEL + b"".join(len(part).to_bytes(4, "big") + part for part in parts)
    seed = hmac.digest(_key(secret), message, "sha256")
    for block in count():
        yield from hmac.digest(seed, block.to_bytes(4, "big"), "sha256")


def _draw_below(bound: int, stream: Iterator[int]) -> int:
    """Skips the bytes past the last whole multiple of ``bound``, which would favour small results."""
    limit = 256 - 256 % bound
    byte = next(stream)
    while byte >= limit:
        byte = next(stream)
    return byte % bound
