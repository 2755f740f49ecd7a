"""A knockout in progress: a bracket, its entries and the winners so far."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum

from tournaments.formats.brackets import Bracket, LoserOf, Node, Section, Seeded, Source, WinnerOf
from tournaments.formats.draws import check_entries
from tournaments.formats.errors import DrawError
from tournaments.formats.places import shared_ranks
from tournaments.formats.results import EntryId

Winners = Mapping[str, EntryId | None]
"""By node id, who won each finished match: None when both were absent, which puts both out."""


class Status(StrEnum):
    WAITING = "waiting"
    PLAYABLE = "playable"
    DECIDED = "decided"
    SKIPPED = "skipped"  # Nobody to play against, or a reset that is not needed.


@dataclass(frozen=True, slots=True)
class Match:
    """A node with its entries, each None while unknown or when nobody came through."""

    node: Node
    status: Status
    entries: tuple[EntryId | None, EntryId | None]
    winner: EntryId | None = None
    loser: EntryId | None = None


@dataclass(frozen=True, slots=True)
class Placing:
    """Entries that went out at the same step share a rank."""

    rank: int
    entry: EntryId
    still_in: bool


class Knockout:
    """`entries` are in seed order. Raises `DrawError` for winners that do not fit the bracket."""

    def __init__(self, bracket: Bracket, entries: Sequence[EntryId], winners: Winners) -> None:
        check_entries(entries, needed=bracket.size)
        if len(entries) > bracket.size:
            raise DrawError("too_many_entries", room=bracket.size, count=len(entries))
        self._bracket = bracket
        self._entries = tuple(entries)
        self._winners = dict(winners)
        self.matches: dict[str, Match] = {}
        """Every node's match by id, in order of play."""
        for node in bracket.nodes:
            self.matches[node.id] = self._decide(self._line_up(node, self.matches), winners)
        for name in winners:
            self._match(name)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Knockout) and (self._entries, self.matches) == (
            other._entries,
            other.matches,
        )

    @property
    def finished(self) -> bool:
        return not self.playable()

    def playable(self) -> list[Match]:
        """The matches that have both entries and no result, earliest round first."""
        return [match for match in self.matches.values() if match.status == Status.PLAYABLE]

    def voided_by(self, node: str, winner: EntryId | None) -> list[Match]:
        """The later matches, decided or playable, that no longer stand if `node` has this winner."""
        self._match(node)
        winners = {**self._winners, node: winner}
        after: dict[str, Match] = {}
        voided = []
        for name, before in self.matches.items():
            match = self._line_up(before.node, after)
            stands = match.status == Status.PLAYABLE and match.entries == before.entries
            if not stands and before.status in (Status.PLAYABLE, Status.DECIDED):
                voided.append(before)
            else:
                match = self._decide(match, winners)
            after[name] = match
        return voided

    def survivors(self) -> list[EntryId]:
        """Those who have not been knocked out, in seed order."""
        if self.finished:
            final = self.matches[self._bracket.nodes[-1].id]
            return [] if final.winner is None else [final.winner]
        open_matches = (m for m in self.matches.values() if m.status in (Status.WAITING, Status.PLAYABLE))
        still_in = {entry for match in open_matches for entry in match.entries}
        return [entry for entry in self._entries if entry in still_in]

    def placings(self) -> list[Placing]:
        """Every entry, best first and then by seed. One still in stands at the place it is sure of.

        Two that both stayed away from a match stand behind those who went out at that step by playing.
        """
        keys = self._keys()
        ranks = shared_ranks({entry: keys[entry] for entry in self._entries})
        # When nobody came to the final, nobody is first.
        best = 2 if self.finished and not self.survivors() else 1
        return [Placing(max(rank, best), entry, keys[entry][1]) for entry, rank in ranks.items()]

    def _keys(self) -> dict[EntryId, tuple[int, bool, bool]]:
        """For each entry, higher being better: its place, whether it is still in, and whether it came."""
        goes_to = {source: node for node in self._bracket.nodes for source in node.sources}

        def sure_place(node: Node) -> int:
            return node.loser_place or sure_place(goes_to[LoserOf(node.id)])

        keys = {}
        for match in self.matches.values():
            still_in = match.status in (Status.WAITING, Status.PLAYABLE)
            came = match.status != Status.DECIDED or match.winner is not None
            for entry in match.entries:
                if entry is not None:
                    won = match.node.winner_place if entry == match.winner else None
                    keys[entry] = (-(won or sure_place(match.node)), still_in, came)
        return keys

    def _match(self, name: str) -> Match:
        if name not in self.matches:
            raise DrawError("unknown_match", match=name)
        return self.matches[name]

    def _line_up(self, node: Node, matches: Mapping[str, Match]) -> Match:
        first, second = entries = (self._at(node.sources[0], matches), self._at(node.sources[1], matches))
        feeders = [matches[source.node] for source in node.sources if not isinstance(source, Seeded)]
        if any(feeder.status in (Status.WAITING, Status.PLAYABLE) for feeder in feeders):
            return Match(node, Status.WAITING, entries)
        if first is None or second is None:
            return Match(node, Status.SKIPPED, entries, winner=second if first is None else first)
        if node.section == Section.RESET and first == feeders[0].entries[0]:
            return Match(node, Status.SKIPPED, entries, winner=first, loser=second)
        return Match(node, Status.PLAYABLE, entries)

    def _at(self, source: Source, matches: Mapping[str, Match]) -> EntryId | None:
        if isinstance(source, Seeded):
            return self._entries[source.seed - 1]
        match = matches[source.node]
        return match.winner if isinstance(source, WinnerOf) else match.loser

    @staticmethod
    def _decide(match: Match, winners: Winners) -> Match:
        name = match.node.id
        if name not in winners:
            return match
        if match.status != Status.PLAYABLE:
            raise DrawError("match_not_playable", match=name)
        winner = winners[name]
        if winner is None:
            return Match(match.node, Status.DECIDED, match.entries)
        if winner not in match.entries:
            raise DrawError("not_in_match", entry=winner, match=name)
        loser = match.entries[1 - match.entries.index(winner)]
        return Match(match.node, Status.DECIDED, match.entries, winner, loser)
