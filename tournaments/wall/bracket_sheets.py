"""A knockout's drawing, cut into parts that each fit a sheet of paper or a screen."""

from collections import defaultdict
from dataclasses import dataclass, replace

from django.utils.translation import gettext as _

from tournaments.exports import Names
from tournaments.formats.brackets import Section
from tournaments.formats.knockout import Status
from tournaments.models import Tournament
from tournaments.selectors.brackets import BracketMatch, bracket_of
from tournaments.ui.drawings.bracket import Drawing, part_drawing
from tournaments.wording.labels import SECTIONS

_Part = list[BracketMatch]


@dataclass(frozen=True, slots=True)
class BracketSheet:
    title: str
    drawings: list[Drawing]
    real_names: bool


def bracket_sheets(tournament: Tournament, names: Names, *, depth: int) -> list[BracketSheet]:
    """A sheet holds `depth` rounds: 3 is a bracket of 8. Matches keep their numbers from sheet to sheet."""
    bracket = bracket_of(tournament)
    if bracket is None:
        return []
    sheets = []
    for title, parts in _sections(bracket.matches, depth).items():
        for number, part in enumerate(parts, 1):
            numbered = f"{title} ({number} / {len(parts)})" if len(parts) > 1 else title
            sheets.append(
                BracketSheet(numbered, [part_drawing(bracket, part, names.entry)], not names.masked)
            )
    return sheets


def _sections(matches: _Part, depth: int) -> dict[str, list[_Part]]:
    of: dict[Section, _Part] = defaultdict(list)
    for match in matches:
        if not (match.node.section == Section.RESET and match.status == Status.SKIPPED):
            of[match.node.section].append(match)
    columns = max(match.node.column for match in of[Section.MAIN])
    # The last sheet is a whole bracket of its own, even if it repeats a round of the sheets before.
    starts = [*range(0, columns - depth, depth), max(0, columns - depth)]
    main = [part for start in starts for part in _parts(of[Section.MAIN], start, depth, depth)]
    main[-1] += of[Section.THIRD_PLACE]
    finals = of[Section.GRAND_FINAL] + of[Section.RESET]
    if not finals:
        return {_("Knockout bracket"): main}
    span = 2 * (depth - 1)
    losers = [
        part
        for start in range(0, 2 * columns, span)
        for part in _parts(of[Section.LOSERS], start, span, depth)
    ]
    sections = {str(SECTIONS[Section.MAIN]): main, str(SECTIONS[Section.LOSERS]): losers}
    if columns < depth:
        main[-1] += finals
        return sections
    return sections | {str(SECTIONS[Section.GRAND_FINAL]): [finals]}


def _parts(matches: _Part, start: int, span: int, depth: int) -> list[_Part]:
    """The `span` columns after `start`, moved to the left edge and cut from top to bottom."""
    parts: dict[int, _Part] = defaultdict(list)
    for match in matches:
        node = replace(match.node, column=match.node.column - start)
        if 1 <= node.column <= span:
            halvings = (node.column - 1) // 2 if node.section == Section.LOSERS else node.column - 1
            parts[(node.row - 1) * 2**halvings // 2 ** (depth - 1)].append(replace(match, node=node))
    return [parts[band] for band in sorted(parts)]
