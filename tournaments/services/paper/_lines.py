"""A typed text's lines, and what is wrong with them."""

import unicodedata
from collections.abc import Iterable
from typing import NamedTuple

from django.utils.translation import gettext as _

from core.errors import Refused

LONGEST_TEXT = 200_000


class Line(NamedTuple):
    """`number` counts from 1. `plain` is its text in lower case, with no full-width forms."""

    number: int
    text: str
    plain: str


class Mistake(NamedTuple):
    line: Line
    problem: str

    def __str__(self) -> str:
        return _("Line %(line)s: %(problem)s") % {"line": self.line.number, "problem": self.problem}


class LineError(Exception):
    """What is wrong with the line that is being read."""


class Misread(Refused):
    def __init__(self, mistakes: Iterable[Mistake]) -> None:
        self.mistakes = sorted(mistakes)
        super().__init__("misread", " ".join(map(str, self.mistakes)))


def lines_of(text: str) -> list[Line]:
    """Those that are not blank."""
    if len(text) > LONGEST_TEXT:
        message = _("The text is too long: at most %(most)s characters can be read.")
        raise Refused("too_long", message % {"most": LONGEST_TEXT})
    lines = (Line(number, each.strip(), plain(each)) for number, each in enumerate(text.splitlines(), 1))
    return [line for line in lines if line.plain]


def plain(text: str) -> str:
    # ①② are two numbers, and not 12.
    spaced = (f" {each} " if unicodedata.category(each) == "No" else each for each in text)
    visible = "".join(each for each in spaced if unicodedata.category(each[0]) != "Cf")
    return unicodedata.normalize("NFKC", visible).casefold().strip()
