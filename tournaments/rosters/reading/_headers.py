"""Tells what a label names, and which rows are headers."""

import re
from collections.abc import Sequence
from functools import lru_cache
from statistics import mode

from tournaments.rosters.reading._characters import HAN
from tournaments.rosters.reading._labels import ordinal_of, plain_label
from tournaments.rosters.reading._names import PHONE, has_han, holds_people, looks_like_club, looks_like_team
from tournaments.rosters.reading._sheets import Row, Sheet
from tournaments.rosters.reading.columns import (
    COLUMNS,
    Club,
    Column,
    Number,
    Players,
    Reserves,
    Seed,
    TeamName,
)

Role = type[Column]


@lru_cache(maxsize=4096)
def role_of(text: str) -> Role | None:
    """Matches the whole label, because 社区 is a header but 城东社区 is a value."""
    if len(text) > 80 or PHONE.search(text):
        return None
    # 领队：周平 is a label with its value.
    if (filled := re.fullmatch(r"[^(（\d]+[:：]\s*([^(（\s].*)", text)) and not role_of(filled[1]):
        return None
    label = plain_label(text)
    if role := _role_of_plain(label):
        return role
    # In a bilingual label, both languages must be known words.
    chinese, english = re.sub("[a-z]+\\d*", "", label), re.sub(f"[{HAN}]+\\d*", "", label)
    return _role_of_plain(chinese) if chinese and len(english) > 1 and _role_of_plain(english) else None


def _role_of_plain(label: str) -> Role | None:
    return next((role for role in COLUMNS.values() if re.fullmatch(role.pattern, label)), None)


def names_players(role: Role | None) -> bool:
    return role is not None and issubclass(role, Players) and role is not Reserves


def is_value(text: str) -> bool:
    """Plainly what somebody filled in, and no label."""
    if role_of(text):
        return False
    is_person = has_han(text) and holds_people(text)
    return (
        is_person
        or text in ("男", "女")
        or bool(PHONE.search(text))
        or looks_like_team(text)
        or looks_like_club(text)
    )


def header_score(cells: Sequence[str]) -> int:
    """How many of the cells are known labels; 0 if the row cannot be a header."""
    roles = [role for cell in cells if (role := role_of(cell))]
    if not any(map(names_players, roles)) and (
        len(roles) < 2 or not {TeamName, Club, Number, Seed} & set(roles)
    ):
        return 0
    return 0 if is_form_row(cells) or sum(map(is_value, cells)) >= len(roles) else len(roles)


def is_form_row(cells: Sequence[str]) -> bool:
    """Labels with their values beside them, such as 队名 | 飞鹰队 | 领队 | 周平."""
    labels, values = cells[::2], cells[1::2]
    # 组合1 and 工会 read like labels, but beside a player they name the team or the club.
    if role_of(cells[0]) in (TeamName, Club) and (ordinal_of(cells[0]) or looks_like_club(cells[0])):
        return False
    return all(map(role_of, labels)) and not any(map(role_of, values)) and any(map(is_value, values))


def find_header(sheet: Sheet) -> Row | None:
    top = sheet.top_rows
    is_wide = mode(len(row.cells) for row in top) > 1
    best, best_score = None, 0
    for row in top:
        cells = list(row.cells.values())
        # A lone "Players" above a wide table is its title, unless it is merged over the names.
        score = header_score(cells) if len(cells) > 1 or not is_wide else 0
        if score >= 2 and any(names_players(role_of(cell)) for cell in cells):
            return best if best and best_score >= score and _is_upper_line(best, row) else row
        if score > best_score:
            best, best_score = row, score
    return best


def _is_upper_line(upper: Row, lower: Row) -> bool:
    return upper.number + 1 == lower.number and (bool(lower.inherited) or min(lower.cells) > min(upper.cells))


def is_another_header(row: Row) -> bool:
    """Further down, a header starts another table."""
    cells = list(row.cells.values())
    return header_score(cells) >= max(2, len(cells) / 2) and not any(cell.isdigit() for cell in cells)
