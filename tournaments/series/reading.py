"""Reads past events from a sheet of final places or of match results, with no database."""

import re
import unicodedata
from collections import defaultdict
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal

from django.utils.translation import gettext as _

from accounts.names import comparable
from core.bounds import require_bounds
from core.errors import Refused
from core.text import checked_text
from tournaments.formats.results import Result
from tournaments.rosters.reading import Note, Row, Sheet, column_letter, open_sheets, unread_sheets
from tournaments.ui.score_parsing import read_levels
from tournaments.wording.errors import refusing

MAX_MATCHES = 500
_NTH = "(选手|選手|队员|隊員|姓名|player)?[1-9一二三四]?"
_HEADINGS = {
    "event": "(比赛|比賽|赛事|賽事)(名称|名稱)?|event|tournament",
    "date": "(比赛|比賽)?日期|date",
    "place": "(最终|最終)?(名次|排名)|place|rank",
    "round": "轮次?|輪次?|round",
    "first": f"(甲方|东西方?|東西方?|sidea){_NTH}",
    "second": f"(乙方|南北方?|sideb){_NTH}",
    "score": "比分|级数|級數|结果|結果|score|levels|result",
    "names": "(姓名|选手|選手|队员|隊員|搭档|搭檔|players?|names?|partner)(姓名)?[1-9一二三四甲乙ab]?",
    "team": "队名|隊名|队伍|隊伍|team",
    "workplace": "(工作|所在)?(单位|單位)|workplace|club",
    "match_points": "场分|場分|积分|積分|(match)?points",
    "level_points": "级差?分|級差?分|levelpoints",
}
_PEOPLE = ("names", "first", "second")
_TITLES = {"冠军": 1, "冠軍": 1, "亚军": 2, "亞軍": 2, "季军": 3, "季軍": 3}
_TITLES |= {word: number for number, word in enumerate("一二三四五六七八九十", 1)}


@dataclass
class PastRow:
    """An entry's final place, or with `levels` a match, whose `number` is then its round."""

    row: int
    number: int
    names: list[str]
    levels: tuple[str, str] | None = None
    team: str = ""
    workplace: str = ""
    match_points: Decimal = Decimal(0)
    level_points: Decimal = Decimal(0)
    # The roles of the columns of points in which it has an empty cell.
    blanks: tuple[str, ...] = ()


@dataclass
class PastEvent:
    name: str
    date: date
    rows: list[PastRow] = field(default_factory=list)


@dataclass
class History:
    """A warning tells what was left out. A problem stops the whole import. `columns` are the roles found."""

    has_matches: bool
    columns: set[str]
    warnings: list[Note]
    events: list[PastEvent] = field(default_factory=list)
    problems: list[Note] = field(default_factory=list)


def read_history(data: bytes, name: str = "", day: date | None = None) -> History:
    """`name` and `day` are for a sheet that has no column of them. An empty cell there repeats the last."""
    sheets, warnings = open_sheets(data, "")
    sheet, header = _header(sheets)
    warnings += unread_sheets(sheets, sheet)
    has_matches = "score" in (roles := set(map(_role, header.cells.values()))) and "first" in roles
    columns = _columns(sheet, header, has_matches, warnings)
    if not ((name or "event" in columns) and (day or "date" in columns)):
        raise Refused("no_event", _("Give the event's name and date, or add the columns 比赛 and 日期."))
    found = History(has_matches, set(columns), warnings)
    events: dict[tuple[str, date], PastEvent] = {}
    seen: set[tuple[str, date, int, str]] = set()
    for row in sheet.rows:
        if row.cells == header.cells:
            continue
        if row.number < header.number:
            warnings.append(
                Note(
                    _("“%(text)s” is above the headings and is left out.") % {"text": row.text[:60]},
                    row.number,
                )
            )
            continue
        cells = {
            role: " ".join("、".join(row.cells[c] for c in each if c in row.cells).split())
            for role, each in columns.items()
        }
        try:
            if sheet.separator and max(row.cells) >= header.width:
                raise Refused("shifted", _("The row has more cells than there are headings."))
            name = checked_text(cells.get("event") or name, 100)
            day = _date(cells["date"]) if cells.get("date") else day
            if not (name and day):
                raise Refused(
                    "no_event", _("Give the event's name and date, or add the columns 比赛 and 日期.")
                )
            read = _match(row.number, cells) if has_matches else _placing(row.number, cells)
            for person in read.names:
                if (key := (name, day, read.number * has_matches, comparable(person))) in seen:
                    message = _("%(name)s appears twice. If they are two people, tell their names apart.")
                    raise Refused("twice", message % {"name": person})
                seen.add(key)
            events.setdefault((name, day), PastEvent(name, day)).rows.append(read)
        except Refused as refusal:
            found.problems.append(Note(str(refusal), row.number))
    found.events = list(events.values())
    if not (found.events or found.problems):
        raise Refused("empty", _("The list is empty."))
    if has_matches and sum(len(each.rows) for each in found.events) > MAX_MATCHES:
        raise Refused("too_many", _("Import at most %(most)s matches at a time.") % {"most": MAX_MATCHES})
    return found


def _role(heading: str) -> str | None:
    bare = re.sub(r"\(.*?\)|[\W_]", "", comparable(heading))
    return next((role for role, words in _HEADINGS.items() if re.fullmatch(words, bare)), None)


def _header(sheets: list[Sheet]) -> tuple[Sheet, Row]:
    kinds = (
        {"round", "first", "second", "score"},
        {"place", "names"},
        {"place", "team"},
        {"place", "workplace"},
    )
    for sheet in sheets:
        for row in sheet.top_rows:
            if any(kind <= set(map(_role, row.cells.values())) for kind in kinds):
                return sheet, row
    raise Refused("no_header", _("Head the columns 名次 and 姓名, or for matches 轮次, 甲方, 乙方 and 比分."))


def _columns(sheet: Sheet, header: Row, has_matches: bool, warnings: list[Note]) -> dict[str, list[int]]:
    of_matches = {"round", "first", "second", "score"}
    wanted = {"event", "date"} | (of_matches if has_matches else _HEADINGS.keys() - of_matches)
    headings = dict(header.cells)
    for start, end in header.merged_to.items():
        headings |= dict.fromkeys(range(start, end + 1), header.cells.get(start, ""))
    columns = defaultdict(list)
    for column in sheet.columns:
        role, label = _role(headings.get(column, "")), headings.get(column, "")[:30]
        if role in wanted and (role in _PEOPLE or role not in columns):
            columns[str(role)].append(column)
        elif any(column in row.cells for row in sheet.rows if row.number > header.number):
            message = _("Column %(column)s (%(label)s) is not read.")
            warnings.append(Note(message % {"column": column_letter(column), "label": label}))
    return dict(columns)


def _match(row: int, cells: dict[str, str]) -> PastRow:
    first, second = _names(cells["first"]), _names(cells["second"])
    if (len(first), len(second)) != (2, 2):
        raise Refused("not_four", _("Each side needs two names, as in 张三、李四. Leave out byes."))
    with refusing():
        result = Result(levels=read_levels(cells["score"]))
    return PastRow(row, _ordinal(cells["round"]), first + second, result.levels)


def _placing(row: int, cells: dict[str, str]) -> PastRow:
    team, workplace = (checked_text(cells.get(role, ""), 100) for role in ("team", "workplace"))
    names = _names(cells.get("names", ""))
    if not (names or team or workplace):
        raise Refused("nobody", _("The row names nobody."))
    roles = ("match_points", "level_points")
    match_points, level_points = (_points(cells.get(role) or "0") for role in roles)
    blanks = tuple(role for role in roles if cells.get(role) == "")
    place = _ordinal(cells["place"])
    return PastRow(row, place, names, None, team, workplace, match_points, level_points, blanks)


def _names(text: str) -> list[str]:
    # A space parts two Chinese names, unless it pads a name of two characters.
    text = re.sub(
        r"(?<![\u3400-\u9fff])([\u3400-\u9fff]) ([\u3400-\u9fff])(?![\u3400-\u9fff])", r"\1\2", text
    )
    parts = re.split(r"[、/／，,；;&＆+＋]|(?<=[\u3400-\u9fff]) (?=[\u3400-\u9fff])", text)
    names = [checked_text(part, 60) for part in parts if part.strip()]
    for name in names:
        if re.search(r"[(（:：<>*]|^[\W\d_]*$|^(同上|轮空|輪空|无|無|n/?a)$", name, re.I):
            raise _not_understood(name)
    return names


def _ordinal(text: str) -> int:
    bare = re.sub(r"^(并列|並列|=|t|round)?第?|(名|轮|輪|st|nd|rd|th|\.0*)$", "", comparable(text))
    if number := _TITLES.get(bare) or (re.fullmatch("[0-9]{1,4}", bare) and int(bare)):
        return number
    raise Refused("bad_number", _("“%(text)s” is not a place or a round's number.") % {"text": text[:20]})


def _points(text: str) -> Decimal:
    plain = unicodedata.normalize("NFKC", text).replace("−", "-")
    if not re.fullmatch(r"[-+]?[0-9]{1,6}(\.[0-9]{1,2})?", plain):
        raise _not_understood(text)
    return Decimal(plain)


def _date(text: str) -> date:
    parts = re.match(r"(\d{4})[-/.年](\d\d?)[-/.月](\d\d?)(?!\d)", unicodedata.normalize("NFKC", text))
    try:
        year, month, day = map(int, parts.groups() if parts else ())
        found = date(year, month, day)
    except ValueError:
        message = _("“%(text)s” is not a date. Write the year first, as in 2026-03-08.")
        raise Refused("bad_date", message % {"text": text[:20]}) from None
    require_bounds(found)
    return found


def _not_understood(text: str) -> Refused:
    return Refused("not_understood", _("“%(text)s” is not understood here.") % {"text": text[:30]})
