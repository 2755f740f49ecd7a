"""Several days in one box, written as people write them."""

import re
import unicodedata
from datetime import date

from django import forms
from django.utils.translation import gettext as _

_DAY = re.compile(r"(?:(\d{4})[-/.年])?(\d{1,2})[-/.月](\d{1,2})[日号號]?")
_HALF_A_YEAR = 183


def read_days(text: str, near: date) -> list[date]:
    """In order. A day with no year is the one nearest to the day before it, or else to `near`."""
    days: list[date] = []
    for word in re.findall(r"[^\s,;、]+", unicodedata.normalize("NFKC", text)):
        day = _read_day(word, days[-1] if days else near)
        if day is None:
            raise forms.ValidationError(
                _("“%(text)s” is not a date. Write it as 2027-03-07.") % {"text": word[:30]}
            )
        days.append(day)
    return sorted(days)


def _read_day(word: str, near: date) -> date | None:
    if (found := _DAY.fullmatch(word)) is None:
        return None
    for year in [int(found[1])] if found[1] else range(near.year - 1, near.year + 2):
        try:
            day = date(year, int(found[2]), int(found[3]))
        except ValueError:
            continue
        if 2000 <= year < 3000 and (found[1] or abs((day - near).days) <= _HALF_A_YEAR):
            return day
    return None
