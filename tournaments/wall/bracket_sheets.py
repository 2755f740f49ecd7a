"""The knockouts' drawings, in parts that each fit a sheet of paper or a screen."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from django.utils.translation import gettext as _

from tournaments.exports import Names
from tournaments.models import Tournament
from tournaments.selectors.brackets import brackets_of
from tournaments.ui.drawings.bracket import Drawing, bracket_drawings


@dataclass(frozen=True, slots=True)
class BracketSheet:
    title: str
    drawings: list[Drawing]
    real_names: bool


def bracket_sheets(
    tournament: Tournament, names: Names, *, depth: int, stages: Collection[int] = ()
) -> list[BracketSheet]:
    """A sheet holds `depth` rounds: 3 is a bracket of 8. If any of `stages` has a bracket, only theirs."""
    brackets = brackets_of(tournament)
    return [
        BracketSheet(drawing.title, [replace(drawing, title="")], not names.masked)
        for bracket in [each for each in brackets if each.stage.number in stages] or brackets
        for drawing in bracket_drawings(
            bracket,
            names.entry,
            depth=depth,
            title=bracket.title if len(brackets) > 1 else _("Knockout bracket"),
        )
    ]
