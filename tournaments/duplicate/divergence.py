"""Where two tables' play of a board first differs."""

from collections.abc import Sequence
from dataclasses import dataclass

from games.replay.timeline import Step


@dataclass(frozen=True, slots=True)
class Divergence:
    """After `shared` moves in common, `steps` are each replay's index of the next, or of its end."""

    shared: int
    steps: tuple[int, int]
    differs: bool


def divergence_of(one: Sequence[Step], other: Sequence[Step]) -> Divergence:
    """Moves that a referee took back do not count."""
    ours, theirs = _moves(one), _moves(other)
    for shared, (here, there) in enumerate(zip(ours, theirs, strict=False)):
        if _comparison_key(one[here]) != _comparison_key(other[there]):
            return Divergence(shared, (here, there), differs=True)
    shared = min(len(ours), len(theirs))
    ends = ([*ours, len(one) - 1][shared], [*theirs, len(other) - 1][shared])
    return Divergence(shared, ends, differs=len(ours) != len(theirs))


def _moves(steps: Sequence[Step]) -> list[int]:
    return [
        index
        for index, step in enumerate(steps)
        if step["type"] in ("CardsPlayed", "Passed") and not step["taken_back"]
    ]


def _comparison_key(move: Step) -> tuple[object, ...]:
    return move["seat"], sorted(move.get("cards", ())), move.get("kind"), move.get("rank")
