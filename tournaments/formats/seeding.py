"""Seeding a bracket with the entries that have come through groups."""

from collections import defaultdict
from collections.abc import Hashable, Sequence

from tournaments.formats._matching import cheapest_pairs
from tournaments.formats.brackets import seed_lines
from tournaments.formats.results import EntryId

Tier = Sequence[tuple[EntryId, Hashable]]
"""Entries that took the same place in different groups, best first, each with its group."""


def bracket_order(tiers: Sequence[Tier]) -> list[EntryId]:
    """The entries in seed order. Within a tier, seeds are exchanged so that group-mates meet late."""
    lines = {seed: line for line, seed in enumerate(seed_lines(sum(map(len, tiers))))}
    seeded: list[EntryId] = []
    taken: defaultdict[Hashable, list[int]] = defaultdict(list)
    for tier in tiers:
        free = [lines[len(seeded) + offset + 1] for offset in range(len(tier))]
        mates = [taken[group] for _, group in tier]
        order = _keep_apart(mates, free, len(lines)) if len(tier) > 1 and any(mates) else range(len(tier))
        for line, index in zip(free, order, strict=True):
            entry, group = tier[index]
            taken[group].append(line)
            seeded.append(entry)
    return seeded


def _keep_apart(mates: list[list[int]], free: list[int], size: int) -> list[int]:
    """For each free line, which entry of a tier takes it, given the lines of each one's group-mates."""
    count = len(free)

    def cost(entry: int, slot: int) -> int:
        # Two lines meet in the round given by the highest bit in which they differ.
        earliness = sum((size >> (free[slot] ^ line).bit_length()) ** 4 for line in mates[entry])
        return earliness * count**3 + (entry - slot) ** 2

    edges = [(slot, count + entry, cost(entry, slot)) for slot in range(count) for entry in range(count)]
    return [entry - count for _, entry in cheapest_pairs(2 * count, edges)]
