"""The fixed shape of a knockout (淘汰), which depends only on the number of entries."""

from collections import Counter
from dataclasses import dataclass, replace
from enum import StrEnum

from tournaments.formats.draws import check_entries


class Section(StrEnum):
    MAIN = "main"
    THIRD_PLACE = "third_place"
    LOSERS = "losers"
    GRAND_FINAL = "grand_final"
    RESET = "reset"


@dataclass(frozen=True, slots=True)
class Seeded:
    seed: int


@dataclass(frozen=True, slots=True)
class WinnerOf:
    node: str


@dataclass(frozen=True, slots=True)
class LoserOf:
    node: str


Source = Seeded | WinnerOf | LoserOf


@dataclass(frozen=True, slots=True)
class Node:
    """One match. A bye has no node: its seed is simply the source of a later one.

    `column` and `row` (from 1) place it in a drawing of its section, as if there were no byes.
    `round` is when it is played, after all its sources. A place is set for whoever plays no more.
    """

    id: str
    section: Section
    column: int
    row: int
    round: int
    sources: tuple[Source, Source]
    winner_place: int | None = None
    loser_place: int | None = None


@dataclass(frozen=True, slots=True)
class Bracket:
    """`nodes` are in order of play."""

    size: int
    nodes: tuple[Node, ...]


def node_id(section: Section, column: int, row: int) -> str:
    return f"{section}-{column}-{row}"


def node_position(name: str) -> tuple[Section, int, int]:
    section, column, row = name.split("-")
    return Section(section), int(column), int(row)


def seed_lines(size: int) -> list[int]:
    """The seeds from the top line to the bottom. Those above `size` are the empty lines of byes.

    >>> seed_lines(6)
    [1, 8, 4, 5, 2, 7, 3, 6]
    """
    lines = [1]
    while len(lines) < size:
        lines = [line for seed in lines for line in (seed, 2 * len(lines) + 1 - seed)]
    return lines


def single_knockout(size: int, *, third_place: bool = False) -> Bracket:
    """One loss puts an entry out. A third-place match needs at least four entries."""
    builder = _Builder(size)
    _, losers = builder.main_section()
    final = builder.nodes.pop()
    if third_place and size >= 4:
        builder.column(Section.THIRD_PLACE, 1, final.round, losers[-2])
        builder.nodes[-1] = replace(builder.nodes[-1], winner_place=3, loser_place=4)
    builder.nodes.append(final)
    return builder.finish()


def double_knockout(size: int) -> Bracket:
    """Two losses put an entry out, so a first loss in the grand final means a second final."""
    builder = _Builder(size)
    unbeaten, losers = builder.main_section()
    survivors = losers[0]
    column = 0
    for index, dropped in enumerate(losers[1:]):
        survivors, _ = builder.column(Section.LOSERS, column + 1, column + 2, survivors)
        # Crossing over keeps those who drop away from the entries that they have just beaten.
        half = len(dropped) // 2
        crossed = dropped[half:] + dropped[:half] if index % 2 else dropped[::-1]
        lines = [line for pair in zip(crossed, survivors, strict=True) for line in pair]
        survivors, _ = builder.column(Section.LOSERS, column + 2, column + 3, lines)
        column += 2
    winner, loser = builder.column(Section.GRAND_FINAL, 1, column + 2, unbeaten + survivors)
    builder.column(Section.RESET, 1, column + 3, winner + loser)
    return builder.finish()


_Lines = list[Source | None]


class _Builder:
    def __init__(self, size: int) -> None:
        check_entries(range(size), needed=2)
        self._size = size
        self.nodes: list[Node] = []

    def main_section(self) -> tuple[_Lines, list[_Lines]]:
        """Adds the matches of the unbeaten. Returns their winner's line and each column's losers."""
        lines: _Lines = [Seeded(seed) if seed <= self._size else None for seed in seed_lines(self._size)]
        losers: list[_Lines] = []
        while len(lines) > 1:
            lines, beaten = self.column(Section.MAIN, len(losers) + 1, len(losers) + 1, lines)
            losers.append(beaten)
        return lines, losers

    def column(self, section: Section, column: int, when: int, lines: _Lines) -> tuple[_Lines, _Lines]:
        """Adds a match for each two neighbouring lines, and returns the winners' and losers' lines."""
        winners: _Lines = []
        losers: _Lines = []
        for row, (first, second) in enumerate(zip(lines[::2], lines[1::2], strict=True), 1):
            if first and second:
                name = node_id(section, column, row)
                self.nodes.append(Node(name, section, column, row, when, (first, second)))
                winners.append(WinnerOf(name))
                losers.append(LoserOf(name))
            else:
                winners.append(first or second)
                losers.append(None)
        return winners, losers

    def finish(self) -> Bracket:
        *earlier, final = sorted(self.nodes, key=lambda node: node.round)
        used = {source for node in self.nodes for source in node.sources}
        exits = {node for node in earlier if LoserOf(node.id) not in used and not node.loser_place}
        out_in = Counter(node.round for node in exits)
        nodes = []
        for node in earlier:
            left = self._size - sum(count for when, count in out_in.items() if when <= node.round)
            nodes.append(replace(node, loser_place=left + 1) if node in exits else node)
        nodes.append(replace(final, winner_place=1, loser_place=2))
        return Bracket(self._size, tuple(nodes))
