"""Groups, and the step from a Swiss or group stage to a knockout."""

from collections.abc import Collection, Sequence

from tournaments.formats._matching import cheapest_pairs
from tournaments.formats.brackets import seed_lines
from tournaments.formats.draws import check_entries
from tournaments.formats.errors import DrawError
from tournaments.formats.results import EntryId
from tournaments.formats.standings import Row


def snake_groups(entries: Sequence[EntryId], groups: int) -> list[list[EntryId]]:
    """Deals entries, given in seed order, to the groups and back again.

    >>> snake_groups([1, 2, 3, 4, 5, 6, 7], 3)
    [[1, 6, 7], [2, 5], [3, 4]]
    """
    check_entries(entries, needed=2)
    if not 1 <= groups <= len(entries) // 2:
        raise DrawError("bad_group_count", count=len(entries), groups=groups)
    dealt: list[list[EntryId]] = [[] for _ in range(groups)]
    for index, entry in enumerate(entries):
        lap, step = divmod(index, groups)
        dealt[groups - 1 - step if lap % 2 else step].append(entry)
    return dealt


def qualifiers(
    tables: Sequence[Sequence[Row]], count: int, *, withdrawn: Collection[EntryId] = ()
) -> list[EntryId]:
    """The `count` entries that go through, in seed order, from one Swiss table or each group's table.

    Group winners come first, then the runners-up, and so on; among them the better record a match
    goes first. Below the winners, seeds of one such tier are arranged so that group-mates meet late.
    """
    tables = [[row for row in table if row.entry not in withdrawn] for table in tables]
    check_entries([row.entry for table in tables for row in table], needed=max(count, 2))
    check_entries(range(count), needed=2)
    lines = {seed: line for line, seed in enumerate(seed_lines(count))}
    seeded: list[EntryId] = []
    taken: list[list[int]] = [[] for _ in tables]
    place = 0
    while len(seeded) < count:
        groups = [group for group, table in enumerate(tables) if place < len(table)]
        records = {group: tables[group][place].per_match for group in groups}
        groups = sorted(groups, key=records.__getitem__, reverse=True)[: count - len(seeded)]
        free = [lines[len(seeded) + offset + 1] for offset in range(len(groups))]
        for line, index in zip(free, _keep_apart([taken[g] for g in groups], free, len(lines)), strict=True):
            taken[groups[index]].append(line)
            seeded.append(tables[groups[index]][place].entry)
        place += 1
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
