"""Draws and groups that were made on paper, and are typed or pasted."""

from tournaments.services.paper._draws import deal_as_written, draw_as_written, written_draw, written_groups
from tournaments.services.paper._lines import LONGEST_TEXT, Misread, Mistake

__all__ = [
    "LONGEST_TEXT",
    "Misread",
    "Mistake",
    "deal_as_written",
    "draw_as_written",
    "written_draw",
    "written_groups",
]
