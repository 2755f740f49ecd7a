"""Cutting a knockout into the parts that are drawn separately."""

from collections import defaultdict
from dataclasses import replace

from tournaments.formats.brackets import Section
from tournaments.formats.knockout import Status
from tournaments.formats.plan import Draw
from tournaments.selectors.brackets import BracketMatch, BracketView

_Part = list[BracketMatch]


def parts_of(bracket: BracketView, depth: int | None) -> dict[Section, list[_Part]]:
    """A part holds `depth` rounds: 3 is a bracket of 8. With None, only the losers' side is apart."""
    of: dict[Section, _Part] = defaultdict(list)
    for match in bracket.matches:
        if not (match.node.section == Section.RESET and match.status == Status.SKIPPED):
            of[match.node.section].append(match)
    if not of[Section.MAIN]:
        return {}
    if bracket.stage.draw == Draw.LOT:
        return {Section.MAIN: _columns(of[Section.MAIN] + bracket.byes, of[Section.THIRD_PLACE], depth)}
    finals = of[Section.GRAND_FINAL] + of[Section.RESET]
    if depth is None:
        whole = {
            Section.MAIN: of[Section.MAIN] + of[Section.THIRD_PLACE] + finals,
            Section.LOSERS: of[Section.LOSERS],
        }
        return {section: [part] for section, part in whole.items() if part}
    columns = max(match.node.column for match in of[Section.MAIN])
    # The last part is a whole bracket of its own, even if it repeats a round of the parts before.
    starts = [*range(0, columns - depth, depth), max(0, columns - depth)]
    main = [part for start in starts for part in _parts(of[Section.MAIN], start, depth, depth)]
    main[-1] += of[Section.THIRD_PLACE]
    span = 2 * (depth - 1)
    losers = [
        part
        for start in range(0, 2 * columns, span)
        for part in _parts(of[Section.LOSERS], start, span, depth)
    ]
    sections = {Section.MAIN: main, Section.LOSERS: losers}
    if columns < depth:
        main[-1] += finals
    elif finals:
        sections[Section.GRAND_FINAL] = [finals]
    return {section: parts for section, parts in sections.items() if parts}


def _columns(matches: _Part, third_place: _Part, depth: int | None) -> list[_Part]:
    """Rounds that were each drawn by lot make no tree, so they are cut like a table."""
    last = max(match.node.column for match in matches)
    below = 1 + max(match.node.row for match in matches if match.node.column == last)
    matches += [replace(match, node=replace(match.node, column=last, row=below)) for match in third_place]
    parts: dict[tuple[int, int], _Part] = defaultdict(list)
    for match in matches:
        column, row = match.node.column - 1, match.node.row - 1
        parts[(column // depth, row // 2 ** (depth - 1)) if depth else (0, 0)].append(match)
    return [parts[key] for key in sorted(parts)]


def _parts(matches: _Part, start: int, span: int, depth: int) -> list[_Part]:
    """The `span` columns after `start`, moved to the left edge and cut from top to bottom."""
    parts: dict[int, _Part] = defaultdict(list)
    for match in matches:
        node = replace(match.node, column=match.node.column - start)
        if 1 <= node.column <= span:
            halvings = (node.column - 1) // 2 if node.section == Section.LOSERS else node.column - 1
            parts[(node.row - 1) * 2**halvings // 2 ** (depth - 1)].append(replace(match, node=node))
    return [parts[band] for band in sorted(parts)]
