"""What can go wrong with the site's parts, and the order in which a run deals it out."""

import itertools
import random
from collections.abc import Collection, Iterator
from typing import NamedTuple

# How many of each are in one shuffled pack. A restart takes longest, and differs least from a kill.
KINDS = {"kill": 2, "restart": 1, "freeze": 3, "step": 3}


class Fault(NamedTuple):
    kind: str
    part: str


def faults_in_turn(kinds: Collection[str], parts: Collection[str], rng: random.Random) -> Iterator[Fault]:
    """Endless. Each kind goes round the parts in a random order, so that a short run reaches them all."""
    turns = {kind: _shuffled_again_and_again(sorted(parts), rng) for kind in kinds}
    pack = [kind for kind in kinds for _ in range(KINDS[kind])]
    for kind in _shuffled_again_and_again(pack, rng):
        yield Fault(kind, "time of day" if kind == "step" else next(turns[kind]))


def _shuffled_again_and_again(names: list[str], rng: random.Random) -> Iterator[str]:
    return itertools.chain.from_iterable(rng.sample(names, len(names)) for _ in itertools.count())
