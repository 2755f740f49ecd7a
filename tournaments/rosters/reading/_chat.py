"""Reads a list with an entry a line, such as a group chat's numbered chain (接龙)."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from statistics import mode

from django.utils.translation import gettext as _

from tournaments.rosters.reading._headers import Role, header_score, role_of
from tournaments.rosters.reading._names import (
    looks_like_club,
    looks_like_person,
    looks_like_team,
    split_names,
)
from tournaments.rosters.reading._roster import Kind, Note, Roster
from tournaments.rosters.reading._sheets import Row, Sheet, check_row_count

# The list becomes a table with these columns.
CHAT_ROLES = {0: Role.NAME, 1: Role.PLAYERS, 2: Role.CLUB, 3: Role.SEED}

_COUNT = r"(?:\d{1,4}|[一二三四五六七八九十]{1,3})"
_NUMBERING = re.compile(
    rf"\s*(?:[(（\[【]{_COUNT}[)）\]】]|(?:第|no\.?\s*|#){_COUNT}(?:[组組队隊对對号號桌]|(?![\d\w]))"
    rf"|{_COUNT}\s*[.．、。)）:：,，](?!\d{{1,2}}(?!\d))|\d{{1,4}}[号號组組](?![种種])|(?:\d\ufe0f?\u20e3)+|🔟"
    r"|[①-⒛㉑-㉟㊱-㊿❶-➓㈠-㈩]|[-*•·●▪]\s"
    r"|(?!00)\d{1,3}(?:\s*[-–—]+|\s*$| +|(?=[^\W\da-z_年月日点點人元])))[\s.．、:：,，]*",
    re.I,
)
_NOTICE = re.compile(
    r"#|(?:示?例如?|格式|e\.?g\.?|example)[\s:：]|.{0,4}(?:时间|時間|地[点點址]|日期|费用|費用|规则|規則|要求|注意|截止|备注"
    r"|備註|说明|說明|联系人|聯[繫絡]人|裁判|[领領][队隊]|time|date|venue|fee|notes?|contact)\s*[:：]",
    re.I,
)
_HEADING = re.compile(
    r"(?i)[掼摜]蛋|[报報]名|名[单單]|比[赛賽]|接[龙龍]|sign.?up|tournament|guandan|entries|\blist\b"
)
_CANCELLED = re.compile(r"取消|退出|退[赛賽]|不[来來去]了|[请請]假|不[参參]加|cancel|withdraw", re.I)
_SEED = re.compile(r"(\d+)[号號]?[种種]子|(?:[种種]子|seed)\s*[:：#]?\s*(\d+)[号號]?", re.I)
_SIZES = {Kind.INDIVIDUAL: 1, Kind.PAIR: 2}


@dataclass
class _Line:
    row: int
    text: str
    is_numbered: bool
    words: list[str] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    cells: dict[int, str] = field(default_factory=dict)

    @property
    def people(self) -> int:
        return sum(map(looks_like_person, self.words))


def is_numbered(line: str) -> bool:
    return bool(_NUMBERING.match(line)) and not re.match(r"\s*\d+\s*[\t,;|]", line)


def tabulate(sheet: Sheet, kind: Kind | None, roster: Roster) -> Sheet:
    lines = []
    for line in _lines(sheet):
        lines.append(line)
        check_row_count(len(lines))
    lines = list(_entry_lines(lines, roster))
    usual = mode([line.people for line in lines if line.people] or [len(line.words) for line in lines] or [0])
    size = _SIZES.get(kind, usual) if kind else usual
    for line in lines:
        _separate_extra_words(line, size)
        if _CANCELLED.search(line.text):
            message = _("“%(text)s” seems to have been cancelled.") % {"text": line.text}
            roster.problems.append(Note(message, line.row))
        elif line.remarks:
            message = _("The remark “%(text)s” is left out.") % {"text": " ".join(line.remarks)}
            roster.warnings.append(Note(message, line.row))
    return Sheet(sheet.name, [Row(line.row, line.cells | {1: "\n".join(line.words)}) for line in lines])


def _lines(sheet: Sheet) -> Iterator[_Line]:
    for row in sheet.rows:
        for text in row.text.split("\n"):
            # Some apps copy the whole chain as one line.
            pieces = re.split(r"(?<=[^\d\s.．:：#])[\s;；,，]+(?=\d{1,3}[.．、]\s*[^\d\s])", text)
            for piece in pieces if len(pieces) > 1 and is_numbered(pieces[-2]) else [text]:
                yield _parse(row.number, piece)


def _parse(row: int, text: str) -> _Line:
    numbering = _NUMBERING.match(text)
    line = _Line(row, text[numbering.end() :] if numbering else text, bool(numbering))
    if seed := _SEED.search(line.text):
        line.cells[3] = seed[1] or seed[2]
    body = _SEED.sub("", line.text)
    if titled := re.fullmatch(r"([^:：]+)[:：](.*\S.*)", body):
        title, members = split_names(titled[1]).names, split_names(titled[2]).names
        if len(title) == 1 and len(members) > 1:
            line.cells[2 if looks_like_club(title[0]) else 0] = title[0]
            body = titled[2]
    words, remarks = split_names(body)
    for found, rest in ((words, line.words), (remarks, line.remarks)):
        for word in found:
            column = 0 if looks_like_team(word) else 2 if looks_like_club(word) else None
            if column is None or column in line.cells:
                rest.append(word)
            else:
                line.cells[column] = word
    return line


def _entry_lines(lines: list[_Line], roster: Roster) -> Iterator[_Line]:
    """Whatever comes before the first numbered entry is the announcement."""
    first = next((index for index, line in enumerate(lines) if line.is_numbered and _has_names(line)), None)
    for index, line in enumerate(lines):
        if not line.words and not line.cells:
            continue
        if first is None:
            is_entry = _has_names(line) or (len(line.words) <= 2 and not _is_prose(line))
        elif index < first:
            is_entry = line.is_numbered and not _is_prose(line)
            if not line.is_numbered and not (line.people > 1 and _has_names(line)):
                continue
        else:
            is_entry = _has_names(line) or (line.is_numbered and not _NOTICE.match(line.text))
        if not is_entry:
            roster.leave_out(line.row, line.text)
            continue
        if first is not None and not line.is_numbered:
            message = _("“%(text)s” has no number, and is read as an entry.") % {"text": line.text}
            roster.warnings.append(Note(message, line.row))
        yield line


def _has_names(line: _Line) -> bool:
    if _NOTICE.match(line.text) or header_score(line.words):
        return False
    return line.people > 0 and not (line.people == 1 and not line.is_numbered and _HEADING.search(line.text))


def _is_prose(line: _Line) -> bool:
    if _NOTICE.match(line.text) or _HEADING.search(line.text) or line.text.endswith((":", "：")):
        return True
    return any(len(word) > 4 for word in line.words) or all(map(role_of, line.words))


def _separate_extra_words(line: _Line, size: int) -> None:
    """Moves surplus words to the team name or remarks, but only if exactly `size` words look like names."""
    people = [index for index, word in enumerate(line.words) if looks_like_person(word)]
    if len(line.words) <= size:
        return
    if len(people) > size:
        # A remark in English starts in lower case.
        people = [index for index in people if not line.words[index][0].islower()]
    if not people or len(people) != size or people[-1] - people[0] != size - 1:
        return
    before, after = line.words[: people[0]], line.words[people[-1] + 1 :]
    line.words = [line.words[index] for index in people]
    if len(before) == 1 and size > 1 and 0 not in line.cells:
        line.cells[0] = before.pop()
    line.remarks += before + after
