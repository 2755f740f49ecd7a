"""Where two tables' play of a board first differs."""

from collections.abc import Sequence
from dataclasses import dataclass

from games.replay.timeline import Step


@dataclass(frozen=True, slots=True)
class Parting:
    """After `shared` moves in common, `steps` are each replay's index of the next, or of its end."""

    shared: int
    steps: tuple[int, int]
    differs: bool


def parting_of(one: Sequence[Step], other: Sequence[Step]) -> Parting:
    """Moves that a referee took back do not count."""
    ours, theirs = _moves(one), _moves(other)
    for shared, (here, there) in enumerate(zip(ours, theirs, strict=False)):
        if _what(one[here]) != _what(other[there]):
            return Parting(shared, (here, there), differs=True)
    shared = min(len(ours), len(theirs))
    ends = ([*ours, len(one) - 1][shared], [*theirs, len(other) - 1][shared])
    return Parting(shared, ends, differs=len(ours) != len(theirs))


def _moves(steps: Sequence[Step]) -> list[int]:
    return [
        index
        for index, step in enumerate(steps)
        if step["type"] in ("CardsPlayed", "Passed") and not step["taken_back"]
    ]


def _what(move: Step) -> tuple[object, ...]:
    return move["seat"], sorted(move.get("cards", ())), move.get("kind"), move.get("rank")
