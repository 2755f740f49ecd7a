"""A knockout as boxes joined by lines: one drawing, and a second for the losers of a double knockout."""

from collections.abc import Callable
from dataclasses import dataclass

from django.utils.translation import gettext as _

from games.wording import level_text
from tournaments.formats.brackets import LoserOf, Node, Section, Source, WinnerOf
from tournaments.formats.knockout import Status
from tournaments.formats.plan import Draw
from tournaments.formats.results import Outcome
from tournaments.models import Entry
from tournaments.selectors.brackets import BracketMatch, BracketView
from tournaments.ui.drawings._text import truncated
from tournaments.ui.drawings.bracket_parts import parts_of
from tournaments.wording.labels import SECTIONS

# ui/results/bracket.html draws a box of this size.
_WIDTH, _HEIGHT = 210, 56
_GAP = 28
_PITCH = 88
_NAME_EMS = 11
# So many columns can be read when boards.css shrinks them to fit a laptop.
_WIDEST = 7
_DEPTH_OF_A_PART = 4


@dataclass(frozen=True, slots=True)
class Slot:
    """One of a box's two lines. With no entry yet, `label` says where it will come from."""

    entry: Entry | None
    label: str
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


def bracket_drawings(
    bracket: BracketView, name_of: Callable[[Entry], str], *, depth: int | None = None, title: str = ""
) -> list[Drawing]:
    """In parts of `depth` rounds, if given or if it is too wide to read. Matches keep their numbers."""
    if depth is None and _columns(bracket) > _WIDEST:
        depth = _DEPTH_OF_A_PART
    labels, sections, drawings = _Labels(bracket, name_of), parts_of(bracket, depth), []
    for section, parts in sections.items():
        name = " · ".join(filter(None, [title, str(SECTIONS[section]) if len(sections) > 1 else ""]))
        for number, part in enumerate(parts, 1):
            numbered = f"{name} ({number} / {len(parts)})".strip() if len(parts) > 1 else name
            drawings.append(_drawing(numbered, part, labels, is_tree=bracket.stage.draw != Draw.LOT))
    return drawings


def _columns(bracket: BracketView) -> int:
    """Those of its widest drawing."""
    columns = {(each.node.section, each.node.column) for each in bracket.matches}
    losers = sum(section == Section.LOSERS for section, _column in columns)
    return max(
        losers, sum(section not in (Section.LOSERS, Section.THIRD_PLACE) for section, _column in columns)
    )


class _Labels:
    def __init__(self, bracket: BracketView, name_of: Callable[[Entry], str]) -> None:
        self._name_of = name_of
        self._numbers = {match.node.id: number for number, match in enumerate(bracket.matches, 1)}
        self._bracket = bracket
        self._byes = {match.node.id for match in bracket.byes}
        # Drawn by lot, a final is known only by being the last match that the entries allow.
        main = [match.node for match in bracket.matches if match.node.section == Section.MAIN]
        is_whole = bracket.stage.draw == Draw.LOT and len(main) == len(bracket.seeded) - 1
        self._final = main[-1].id if is_whole else ""

    def caption(self, match: BracketMatch) -> str:
        node = match.node
        if node.id in self._byes:
            return _("Round %(number)s") % {"number": node.round} + " · " + _("Bye")
        parts = [_("Match %(number)s") % {"number": self._numbers[node.id]}]
        if node.section not in (Section.MAIN, Section.LOSERS):
            parts.append(str(SECTIONS[node.section]))
        elif node.winner_place == 1 or node.id == self._final:
            parts.append(_("The final"))
        elif self._bracket.stage.draw == Draw.LOT:
            parts.insert(0, _("Round %(number)s") % {"number": node.round})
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
        return Slot(entry, name, _score(match, entry), entry == match.winner)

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


def _drawing(title: str, matches: list[BracketMatch], labels: _Labels, *, is_tree: bool) -> Drawing:
    corners = _corners([match.node for match in matches], is_tree=is_tree)
    boxes = [
        Box(*corners[match.node.id], labels.caption(match), [labels.slot(match, 0), labels.slot(match, 1)])
        for match in matches
    ]
    paths = [
        _connector(corners[source.node], corners[match.node.id])
        for match in matches
        for source in match.node.sources
        if is_tree and isinstance(source, WinnerOf) and source.node in corners
    ]
    width, height = max(box.x for box in boxes) + _WIDTH + 1, max(box.y for box in boxes) + _HEIGHT + 1
    return Drawing(title, width, height, boxes, paths)


def _corners(nodes: list[Node], *, is_tree: bool) -> dict[str, tuple[int, int]]:
    """Each box's top left. Columns and top rows that byes leave empty are closed up."""
    final = max((node.column for node in nodes if node.section == Section.MAIN), default=1)
    cells = {node.id: _cell(node, final) if is_tree else (node.column, node.row) for node in nodes}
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
