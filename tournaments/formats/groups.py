"""Dealing a stage's entries into groups."""

from collections import Counter
from collections.abc import Mapping, Sequence

from tournaments.formats.errors import DrawError
from tournaments.formats.lots import Seed, in_drawn_order
from tournaments.formats.plan import Deal, StagePlan
from tournaments.formats.results import EntryId

Lineup = list[list[EntryId]]


def group_count(stage: StagePlan, entries: int) -> int:
    return max(1, -(-entries // stage.group_size)) if stage.group_size else stage.groups


def group_sizes(entries: int, groups: int) -> list[int]:
    return [len(group) for group in snake_groups(range(entries), groups)]


def snake_groups(entries: Sequence[EntryId], groups: int) -> Lineup:
    """Deals entries, given in seed order, to the groups and back again.

    >>> snake_groups([1, 2, 3, 4, 5, 6, 7], 3)
    [[1, 6, 7], [2, 5], [3, 4]]
    """
    return deal_groups(entries, groups, Deal.SEED, 0, {})


def deal_groups(
    entries: Sequence[EntryId], groups: int, deal: Deal, seed: Seed, clubs: Mapping[EntryId, str]
) -> Lineup:
    """Deals entries, given in seed order, one pot at a time. Entries of one of `clubs` are spread out."""
    if not 1 <= groups <= len(entries) // 2:
        raise DrawError("bad_group_count", count=len(entries), groups=groups)
    order = list(entries)
    if deal == Deal.LOT:
        order = in_drawn_order(entries, seed, "groups")
        # A club's entries in a row go to different groups.
        first_drawn = {clubs.get(entry) or entry: place for place, entry in reversed(list(enumerate(order)))}
        order.sort(key=lambda entry: first_drawn[clubs.get(entry) or entry])
    dealt: Lineup = [[] for _ in range(groups)]
    mates: Counter[tuple[int, str]] = Counter()
    for lap, start in enumerate(range(0, len(order), groups)):
        pot = order[start : start + groups]
        pot = in_drawn_order(pot, seed, "pots") if deal == Deal.POTS else pot
        homes = range(groups)[:: -1 if lap % 2 and deal != Deal.LOT else 1][: len(pot)]
        for group, entry in zip(homes, _spread(pot, homes, clubs, mates), strict=True):
            dealt[group].append(entry)
            if club := clubs.get(entry):
                mates[group, club] += 1
    places = {entry: place for place, entry in enumerate(entries)}
    return [sorted(group, key=places.__getitem__) for group in dealt]


def fill_groups(lineup: Lineup, entries: Sequence[EntryId], clubs: Mapping[EntryId, str]) -> Lineup:
    """Adds each of the entries that has no group yet to the smallest, away from its club if it can."""
    groups = [list(group) for group in lineup]
    placed = {entry for group in groups for entry in group}
    for entry in entries:
        if entry not in placed:
            club, fewest = clubs.get(entry), min(map(len, groups))
            smallest = (group for group in groups if len(group) == fewest)
            min(smallest, key=lambda group: sum(clubs.get(e) == club for e in group) if club else 0).append(
                entry
            )
    return groups


def _spread(
    pot: list[EntryId], homes: range, clubs: Mapping[EntryId, str], mates: Counter[tuple[int, str]]
) -> list[EntryId]:
    """Exchanges an entry that would join club-mates with the nearest in its pot for which that helps."""
    pot = list(pot)

    def clashes(position: int, entry: EntryId) -> int:
        return mates[homes[position], clubs.get(entry, "")]

    for i in range(len(pot)):
        if clashes(i, pot[i]):
            for j in sorted(range(len(pot)), key=lambda other: abs(other - i)):
                if clashes(i, pot[j]) + clashes(j, pot[i]) < clashes(i, pot[i]) + clashes(j, pot[j]):
                    pot[i], pot[j] = pot[j], pot[i]
                    break
    return pot
