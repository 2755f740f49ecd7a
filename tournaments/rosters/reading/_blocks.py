"""Finds the entries that stand side by side in one row."""

import re
from collections.abc import Callable
from itertools import pairwise

from tournaments.rosters.reading._labels import is_about_partner, ordinal_of, plain_label
from tournaments.rosters.reading._layout import Layout
from tournaments.rosters.reading._line import is_name
from tournaments.rosters.reading._names import split_words
from tournaments.rosters.reading._roster import SIZES, Kind
from tournaments.rosters.reading.columns import Club, Contact, Number, Personal, Players, Reserves, TeamName


def find_blocks(layout: Layout, kind: Kind | None) -> list[list[int]]:
    """The columns of each entry in a row. Columns that they share, such as the club's, are in every block."""
    columns = sorted(layout.roles)
    starts = _starts(layout, kind)
    if len(starts) < 2:
        return [columns]
    blocks = [[c for c in columns if start <= c < end] for start, end in pairwise([*starts, columns[-1] + 1])]
    shared = [column for column in columns if column < starts[0]]
    # A column that only the last block has, such as a remark, belongs to the whole row.
    first_roles = {layout.roles[column] for column in blocks[0]}
    while shared and layout.roles[blocks[-1][-1]] not in first_roles:
        shared.append(blocks[-1].pop())
    return [sorted(shared + block) for block in blocks]


def _starts(layout: Layout, kind: Kind | None) -> list[int]:
    players = [column for column in layout.columns(Players) if layout.roles[column] is not Reserves]
    if len(players) < 2:
        return []
    names = _names_in_each(layout, players)
    has_one_name = len(layout.columns(TeamName)) == 1

    def divide(starts: list[int], fits: Callable[[int], bool]) -> bool:
        ends = [*starts[1:], max(players) + 1]
        sizes = [sum(names[c] for c in players if a <= c < b) for a, b in zip(starts, ends, strict=False)]
        return len(starts) > 1 and starts[0] <= players[0] and all(map(fits, sizes))

    size = SIZES.get(kind) if kind else None
    numbers = layout.columns(Number)
    # 编号 before each partner's name numbers the players, unless the list is of individuals.
    if divide(
        numbers, lambda count: count > 1 or (count == 1 and not _names_partners(layout, players, kind))
    ):
        return numbers
    if divide(teams := layout.columns(TeamName), lambda count: count > (2 if kind is Kind.TEAM else 0)):
        return teams
    if kind is Kind.TEAM or (kind is None and has_one_name):
        return []
    if divide(clubs := layout.columns(Club), lambda count: count == (size or 2)):
        return clubs
    first = plain_label(layout.labels.get(players[0], ""))
    repeats = [column for column in players if plain_label(layout.labels.get(column, "")) == first]
    if (size or ordinal_of(first)) and first and divide(repeats, lambda count: count == (size or 2)):
        return repeats
    # 第一组 over two columns, or 一队队员1 and 一队队员2.
    pairs = [re.sub("(?<=[组队对]).*", "", plain_label(layout.labels.get(column, ""))) for column in players]
    changes = [column for column, (a, b) in zip(players, pairwise(["", *pairs]), strict=True) if a != b]
    if kind is Kind.PAIR and divide(changes, lambda count: count == 2):
        return changes
    if kind is Kind.PAIR and all(count == 2 for count in names.values()):
        return players
    return []


def _names_partners(layout: Layout, players: list[int], kind: Kind | None) -> bool:
    labels = {plain_label(layout.labels.get(column, "")) for column in players}
    return kind is not Kind.INDIVIDUAL and len(labels) > 1


def _names_in_each(layout: Layout, players: list[int]) -> dict[int, int]:
    """How many names each column's cells usually hold."""
    counts = {}
    for column in players:
        cells = [row.cells[column] for row in layout.body[:30] if column in row.cells and len(row.cells) > 1]
        sizes = sorted(sum(map(is_name, split_words(cell, commas_separate=False))) for cell in cells)
        counts[column] = max(1, sizes[len(sizes) // 2]) if sizes else 1
    return counts


def owner_columns(layout: Layout, block: list[int]) -> dict[int, int]:
    """For each column such as sex, the column of the player whom it tells of. It may have none."""
    players = [column for column in layout.player_columns() if column in block]
    labels = {column: layout.labels.get(column, "") for column in block}
    is_interleaved = any(issubclass(layout.roles[c], Personal) and c < max(players, default=0) for c in block)
    owners = {}
    for column in block:
        if not issubclass(layout.roles[column], Personal) or len(players) < 2:
            continue
        alike = [other for other in block if layout.roles[other] is layout.roles[column]]
        ordinal = ordinal_of(labels[column])
        named = [c for c in players if ordinal and ordinal_of(labels[c]) == ordinal] or [
            c for c in players if is_about_partner(labels[column]) and is_about_partner(labels[c])
        ]
        before = [c for c in players if c < column]
        if named:
            owners[column] = named[0]
        elif len(alike) == len(players):
            owners[column] = sorted(players)[alike.index(column)]
        elif len(alike) == 1 and is_about_partner(labels[players[-1]]):
            # On a form, what is not asked of the partner is about the one who fills it in.
            owners[column] = players[0]
        elif before and (
            len(alike) > 1
            or len(before) < len(players)
            or (is_interleaved and layout.roles[column] is not Contact)
        ):
            owners[column] = max(before)
    return owners
