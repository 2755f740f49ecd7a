"""HTML that is rendered once for many browsers, and the patches that bring theirs up to date.

Both ends cut the HTML before each opening tag. A browser can do so from its own document, so it is never
sent what it has. site/patches.js is the other end.
"""

import hashlib
import itertools
import json
import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

_BEFORE_TAG = re.compile("(?=<[a-zA-Z])")
_INDENT = re.compile(r"\n\s+")

_as_json = json.JSONEncoder(separators=(",", ":"), ensure_ascii=False).encode


@dataclass(frozen=True)
class Rendering:
    """The contents of a page's `regions`. Each of its `patches` is the digest that it needs, and a frame."""

    version: int
    digest: str
    regions: tuple[str, ...] = field(compare=False)
    piece_count: int = field(compare=False)
    patches: tuple[tuple[str, str], ...] = field(compare=False)

    @classmethod
    def of(cls, version: int, regions: Sequence[str], previous: "Rendering | None") -> "Rendering":
        regions = tuple(_INDENT.sub("\n", region) for region in regions)
        digest = hashlib.blake2b("\0".join(regions).encode(), digest_size=8).hexdigest()
        if previous and previous.digest == digest:
            return replace(previous, version=version)
        pieces = pieces_of(regions)
        patches: tuple[tuple[str, str], ...] = ()
        if previous:
            steps = difference(pieces_of(previous.regions), pieces)
            frame = _as_json({"from": previous.digest, "to": digest, "version": version, "steps": steps})
            patches = (*previous.patches, (previous.digest, frame))
            # A browser that is so far behind gets the whole, which is then the shorter.
            excess = sum(len(frame) for _digest, frame in patches) - sum(map(len, regions))
            while excess > 0 and len(patches) > 1:
                excess, patches = excess - len(patches[0][1]), patches[1:]
        return cls(version, digest, regions, len(pieces), patches)

    def frames_since(self, digest: str) -> list[str]:
        if digest == self.digest:
            return []
        for index in reversed(range(len(self.patches))):
            if self.patches[index][0] == digest:
                return [frame for _digest, frame in self.patches[index:]]
        return [self._whole]

    @cached_property
    def _whole(self) -> str:
        steps = pieces_of(self.regions)
        return _as_json({"from": None, "to": self.digest, "version": self.version, "steps": steps})


def pieces_of(regions: Sequence[str]) -> list[str]:
    return _BEFORE_TAG.split("".join(f"<section>{region}</section>" for region in regions))[1:]


def difference(old: list[str], new: list[str]) -> list[int | str]:
    """A string is a new piece. Two numbers copy old ones: from how far ahead, and how many.

    Greedy, and so linear: `difflib` takes seconds over a table, and cannot say that a row has moved.
    """
    singles = dict(zip(old, itertools.count()))
    pairs = dict(zip(itertools.pairwise(old), itertools.count()))
    steps: list[int | str] = []
    at = 0
    while at < len(new):
        start = pairs.get((new[at], new[at + 1])) if at + 1 < len(new) else None
        start = singles.get(new[at]) if start is None else start
        if start is None:
            steps.append(new[at])
            at += 1
            continue
        # A piece that occurs often is most likely still where it was.
        count, start = max((_run(old, each, new, at), each) for each in {start, at})
        steps += [start - at, count]
        at += count
    return steps


def _run(old: list[str], start: int, new: list[str], at: int) -> int:
    count, most = 0, min(len(old) - start, len(new) - at)
    while count < most and old[start + count] == new[at + count]:
        count += 1
    return count
