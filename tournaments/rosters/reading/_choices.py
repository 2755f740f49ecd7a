"""What the user can decide in place of the reader."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from tournaments.rosters.reading._edits import Edits
from tournaments.rosters.reading._roster import Kind


@dataclass(frozen=True)
class Choices:
    """Whatever is left empty is worked out from the list. A `header_row` of 0 says that there is none."""

    kind: Kind | None = None
    encoding: str = ""
    sheet: str = ""
    header_row: int | None = None
    # By column, a key of `COLUMNS`.
    roles: Mapping[int, str] = field(default_factory=dict)
    skipped_rows: frozenset[int] = frozenset()
    pair_up: bool = False
    edits: Edits = field(default_factory=dict)
