"""Drawing lots. They come from a hash, because `random` may change between versions of Python."""

from collections.abc import Iterable
from hashlib import blake2b

Seed = int | str


def lot(seed: Seed, *labels: int | str) -> int:
    """A number below 2**64 that depends only on the seed and the labels."""
    text = "/".join(map(str, (seed, *labels)))
    return int.from_bytes(blake2b(text.encode(), digest_size=8).digest(), "big")


def in_drawn_order(entries: Iterable[int], seed: Seed, purpose: str) -> list[int]:
    """The entries shuffled. Adding or removing one leaves the order of the others alone."""
    return sorted(entries, key=lambda entry: (lot(seed, purpose, entry), entry))
