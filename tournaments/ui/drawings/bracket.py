"""A knockout as boxes joined by lines: one drawing, and a second for the losers of a double knockout."""

from collections.abc import Callable
from dataclasses import dataclass

from django.utils.translation import gettext as _

from tournaments.formats.brackets import LoserOf, Node, Section, Source, WinnerOf
from tournaments.formats.knockout import Status
from tournaments.formats.results import Outcome
from tournaments.models import Entry
from tournaments.selectors.brackets import BracketMatch, BracketView
from tournaments.ui.drawings._text import truncated
from tournaments.wording.labels import SECTIONS, level_text

# ui/results/bracket.html draws a box of this size.
_WIDTH, _HEIGHT = 210, 56
_GAP = 28
_PITCH = 88
_NAME_EMS = 11


@dataclass(frozen=True, slots=True)
class Slot:
    """One of a box's two lines. With no entry yet, `label` says where it will come from."""

    entry: Entry | None
    label: str
    seed: int | None = None
    score: str = ""
    has_won: bool = False


@dataclass(frozen=True, slots=True)
class Box:
    x: int
    y: int
    caption: str
    slots: list[Slot]


@dataclass(frozen=True, slots=True)
class Drawing:
    title: str
    width: int
    height: int
    boxes: list[Box]
    paths: list[str]


def bracket_drawings(bracket: BracketView, name_of: Callable[[Entry], str]) -> list[Drawing]:
    matches = [
        match
        for match in bracket.matches
        if not (match.node.section == Section.RESET and match.status == Status.SKIPPED)
    ]
    losers = [match for match in matches if match.node.section == Section.LOSERS]
    main = [match for match in matches if match.node.section != Section.LOSERS]
    labels = _Labels(bracket, name_of)
    if not losers:
        return [_drawing("", main, labels)]
    return [
        _drawing(str(SECTIONS[Section.MAIN]), main, labels),
        _drawing(str(SECTIONS[Section.LOSERS]), losers, labels),
    ]


def part_drawing(
    bracket: BracketView, matches: list[BracketMatch], name_of: Callable[[Entry], str]
) -> Drawing:
    """Some of the matches, such as a page of them, numbered and labelled as in the whole."""
    return _drawing("", matches, _Labels(bracket, name_of))


class _Labels:
    def __init__(self, bracket: BracketView, name_of: Callable[[Entry], str]) -> None:
        self._name_of = name_of
        self._numbers = {match.node.id: number for number, match in enumerate(bracket.matches, 1)}
        self._seeds = {entry: seed for seed, entry in enumerate(bracket.seeded, 1)}

    def caption(self, match: BracketMatch) -> str:
        node = match.node
        parts = [_("Match %(number)s") % {"number": self._numbers[node.id]}]
        if node.section not in (Section.MAIN, Section.LOSERS):
            parts.append(str(SECTIONS[node.section]))
        elif node.winner_place == 1:
            parts.append(_("The final"))
        if match.status == Status.PLAYABLE and len(match.pairings) == 1:
            parts.append(_("Table %(table)s") % {"table": match.pairings[0].table})
        return " · ".join(parts)

    def slot(self, match: BracketMatch, index: int) -> Slot:
        entry = match.entries[index]
        if entry is None:
            return Slot(
                None, self._placeholder(match.node.sources[index]) if match.status == Status.WAITING else "–"
            )
        name = truncated(self._name_of(entry), _NAME_EMS)
        return Slot(entry, name, self._seeds[entry], _score(match, entry), entry == match.winner)

    def _placeholder(self, source: Source) -> str:
        match source:
            case WinnerOf(node):
                return _("Winner of match %(number)s") % {"number": self._numbers[node]}
            case LoserOf(node):
                return _("Loser of match %(number)s") % {"number": self._numbers[node]}
        return ""


def _score(match: BracketMatch, entry: Entry) -> str:
    """Empty for teams, whose several tables do not fit."""
    if len(match.pairings) != 1 or match.pairings[0].result is None:
        return ""
    result, side = match.pairings[0].result.value, int(match.pairings[0].first_id != entry.pk)
    if result.outcome != Outcome.PLAYED:
        return "" if entry == match.winner else "✕"
    if result.hand_points:
        return str(result.hand_points[side])
    return level_text(result.levels[side]) if result.levels else ""


def _drawing(title: str, matches: list[BracketMatch], labels: _Labels) -> Drawing:
    corners = _corners([match.node for match in matches])
    boxes = [
        Box(*corners[match.node.id], labels.caption(match), [labels.slot(match, 0), labels.slot(match, 1)])
        for match in matches
    ]
    paths = [
        _connector(corners[source.node], corners[match.node.id])
        for match in matches
        for source in match.node.sources
        if isinstance(source, WinnerOf) and source.node in corners
    ]
    width, height = max(box.x for box in boxes) + _WIDTH + 1, max(box.y for box in boxes) + _HEIGHT + 1
    return Drawing(title, width, height, boxes, paths)


def _corners(nodes: list[Node]) -> dict[str, tuple[int, int]]:
    """Each box's top left. Columns and top rows that byes leave empty are closed up."""
    final = max((node.column for node in nodes if node.section == Section.MAIN), default=1)
    cells = {node.id: _cell(node, final) for node in nodes}
    columns = sorted({column for column, _row in cells.values()})
    top = min(row for _column, row in cells.values())
    return {
        name: (1 + columns.index(column) * (_WIDTH + _GAP), round((row - top + 1) * _PITCH) - _HEIGHT - 10)
        for name, (column, row) in cells.items()
    }


def _cell(node: Node, final: int) -> tuple[int, float]:
    middle = 2.0 ** (final - 2)
    match node.section:
        case Section.MAIN:
            return node.column, (node.row - 0.5) * 2.0 ** (node.column - 1)
        case Section.LOSERS:
            # The losers' side halves only every second column: in between, the newly beaten drop in.
            return node.column, (node.row - 0.5) * 2.0 ** ((node.column - 1) // 2)
        case Section.THIRD_PLACE:
            return final, middle + 1.25
        case Section.GRAND_FINAL:
            return final + 1, middle
        case Section.RESET:
            return final + 2, middle


def _connector(start: tuple[int, int], end: tuple[int, int]) -> str:
    half = _HEIGHT // 2
    return f"M{start[0] + _WIDTH} {start[1] + half}H{end[0] - _GAP // 2}V{end[1] + half}H{end[0]}"
