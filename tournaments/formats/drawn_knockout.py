"""A knockout whose survivors draw lots again for every round. Its bracket grows as it is drawn."""

from collections.abc import Iterable, Sequence

from tournaments.formats.brackets import (
    Bracket,
    LoserOf,
    Node,
    Section,
    Seeded,
    Source,
    WinnerOf,
    node_position,
)
from tournaments.formats.knockout import Knockout, Status, Winners
from tournaments.formats.results import EntryId

Drawn = tuple[str, EntryId, EntryId]
"""A match's node, and the entries that were drawn for it."""

# Only the order of the places matters. Each round is two steps, to leave one for the winner of third place.
_LAST_PLACE = 1000


class DrawnKnockout(Knockout):
    """`drawn` are all the matches ever drawn, oldest first and with those that a correction voided.

    A side of a match belongs to the winner of the match that its entry came from. So after a correction
    the new winner takes the old one's line, as in a fixed bracket.
    """

    def __init__(self, entries: Sequence[EntryId], drawn: Iterable[Drawn], winners: Winners) -> None:
        super().__init__(Bracket(len(entries), _nodes(entries, drawn)), entries, winners)
        self.columns = max((node.column for node in self._main_nodes()), default=0)

    @property
    def finished(self) -> bool:
        return not self.playable() and len(self.survivors()) <= 1

    def survivors(self) -> list[EntryId]:
        main = (self.matches[node.id] for node in self._main_nodes())
        decided = (match for match in main if match.status == Status.DECIDED)
        out = {entry for match in decided for entry in match.entries if entry != match.winner}
        return [entry for entry in self._entries if entry not in out]

    def last_losers(self) -> list[EntryId]:
        """Those whom the latest round beat."""
        latest = (self.matches[node.id] for node in self._main_nodes() if node.column == self.columns)
        return [match.loser for match in latest if match.loser is not None]

    def _main_nodes(self) -> list[Node]:
        return [node for node in self._bracket.nodes if node.section == Section.MAIN]

    def _keys(self) -> dict[EntryId, tuple[int, bool, bool]]:
        keys = super()._keys()
        playing = {
            entry
            for match in self.matches.values()
            if match.status in (Status.WAITING, Status.PLAYABLE)
            for entry in match.entries
        }
        through = (0, not self.finished, True)
        return keys | {entry: through for entry in self.survivors() if entry not in playing}


def _nodes(entries: Sequence[EntryId], drawn: Iterable[Drawn]) -> tuple[Node, ...]:
    seeds = {entry: seed for seed, entry in enumerate(entries, 1)}
    nodes: dict[str, Node] = {}
    latest: dict[EntryId, Node] = {}

    def source(entry: EntryId, section: Section) -> Source:
        if entry not in latest:
            return Seeded(seeds[entry])
        return (LoserOf if section == Section.THIRD_PLACE else WinnerOf)(latest[entry].id)

    for name, first, second in drawn:
        if name not in nodes:
            section, column, row = node_position(name)
            sources = (source(first, section), source(second, section))
            if section == Section.THIRD_PLACE:
                step = latest[first].column
                place = _LAST_PLACE - 2 * step
                nodes[name] = Node(name, section, column, row, step + 1, sources, place - 1, place)
            else:
                nodes[name] = Node(
                    name, section, column, row, column, sources, None, _LAST_PLACE - 2 * column
                )
        if nodes[name].section == Section.MAIN:
            latest[first] = latest[second] = nodes[name]
    return tuple(sorted(nodes.values(), key=lambda node: (node.round, node.section == Section.MAIN)))
