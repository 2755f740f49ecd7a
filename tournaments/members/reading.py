"""Reads a list of members, one a row, with no database."""

import re
import unicodedata
from dataclasses import dataclass, field
from uuid import UUID

from django.utils.translation import gettext as _

from accounts.models import Sex
from accounts.names import comparable
from core.errors import Refused
from core.text import checked_text
from tournaments.rosters.reading import Note, Row, Sheet, column_letter, open_sheets, unread_sheets

_HEADINGS = {
    "name": "(会员|會員|成员|成員|选手|選手|队员|隊員|真实)?(姓名|名字)|会员|會員|成员|成員|选手|選手"
    "|(member|members|player|full)?name|member|player",
    "workplace": "(工作|所在|所属|所屬)?(单位|單位)(名称|名稱)?|部门|部門"
    "|workplace|club|company|organi[sz]ation",
    "number": "(会员|會員|成员|成員)(编号|編號|[证證卡]?[号號])|编号|編號|卡[号號]"
    "|(members?|membership)(number|no)|number",
    "sex": "性别|性別|sex|gender",
    "contact": "(联系|聯繫|聯絡|聯系)?(方式|电话|電話|手机|手機)(号|號|号码|號碼)?|微信[号號]?|邮箱|郵箱"
    "|contact|(tele)?phone(number)?|mobile|tel|email",
    "id": "id",
    "serial": "序号|序號|no",
}
_SEXES = {
    **dict.fromkeys(["男", "男性", "男士", "m", "male", "man"], Sex.MALE),
    **dict.fromkeys(["女", "女性", "女士", "f", "female", "woman"], Sex.FEMALE),
}
_LONGEST = {"name": 60, "workplace": 100, "number": 30, "contact": 100}
_NOTHING = re.compile(r"[-—–/\\?]+|无|無|暂无|暫無|n/?a|null|none", re.I)
_DITTO = re.compile("同上|〃|″|ditto", re.I)
_NOT_A_NAME = re.compile(
    r"[:：]|^(合计|合計|总计|總計|小计|小計|共\s*\d|备注|備註|total\b|#)|^[\W\d_]*$", re.I
)


@dataclass
class ListedMember:
    """`details` has only what is filled in."""

    row: int
    name: str
    details: dict[str, str]
    public_id: UUID | None = None


@dataclass
class MemberList:
    """A warning tells what was left out. A problem stops the whole import."""

    members: list[ListedMember] = field(default_factory=list)
    warnings: list[Note] = field(default_factory=list)
    problems: list[Note] = field(default_factory=list)


def read_members(data: bytes, encoding: str = "") -> MemberList:
    """Raises Refused for a file that cannot be opened, or that has no column of names."""
    sheets, warnings = open_sheets(data, encoding)
    found = MemberList(warnings=warnings)
    sheet, header = next(((s, header) for s in sheets if (header := _header(s))), (sheets[0], None))
    if header is None and len(sheet.columns) > 1:
        raise Refused(
            "no_header", _("No column is headed 姓名 or Name. Add a row of headings above the members.")
        )
    found.warnings += unread_sheets(sheets, sheet)
    columns = _columns(sheet, header, found) if header else {"name": sheet.columns[0]}
    above = ""
    for row in sheet.rows:
        if header and row.cells == header.cells:
            continue
        cells = {role: _text(row.cells.get(column, "")) for role, column in columns.items()}
        if (header and row.number < header.number) or _NOT_A_NAME.search(cells["name"]):
            # A form's empty rows are often numbered in advance.
            if not (row.cells.keys() == {columns.get("serial")} and row.text.isdigit()):
                message = _("“%(text)s” is not a member and is left out.") % {"text": row.text[:60]}
                found.warnings.append(Note(message, row.number))
            continue
        if _DITTO.fullmatch(cells.get("workplace", "")):
            cells["workplace"] = above
        above = cells.get("workplace", "")
        try:
            if header and sheet.separator and max(row.cells) >= header.width:
                raise Refused("shifted", _("The row has more cells than there are headings."))
            found.members.append(_member(row.number, cells))
        except Refused as refusal:
            found.problems.append(Note(str(refusal), row.number))
    if not (found.members or found.problems):
        raise Refused("empty", _("The list is empty."))
    return found


def _role(heading: str) -> str | None:
    """Without a remark in brackets or a survey's numbering. Of 姓名/Name, either half will do."""
    bare = re.sub(r"\(.*?\)|^\d+[.、]|您的|你的|[\W_](?<!/)", "", comparable(heading))
    halves = [bare, *re.findall(r"[a-z]+|[^a-z/]+", bare)]
    return next(
        (role for half in halves for role, words in _HEADINGS.items() if re.fullmatch(words, half)), None
    )


def _header(sheet: Sheet) -> Row | None:
    rows = sheet.top_rows
    headers = [(roles, row) for row in rows if "name" in (roles := set(map(_role, row.cells.values())))]
    return max(headers, key=lambda each: len(each[0]))[1] if headers else None


def _columns(sheet: Sheet, header: Row, found: MemberList) -> dict[str, int]:
    columns: dict[str, int] = {}
    for column in sheet.columns:
        heading = header.cells.get(column, "")
        role = _role(heading)
        if role and role not in columns:
            columns[role] = column
        elif role == "name":
            raise Refused(
                "two_columns", _("Several columns hold names. Give each member a row of their own.")
            )
        elif any(column in row.cells for row in sheet.rows if row.number > header.number):
            message = _("Column %(column)s (%(label)s) is not read.")
            found.warnings.append(Note(message % {"column": column_letter(column), "label": heading[:30]}))
    return columns


def _text(cell: str) -> str:
    text = " ".join(cell.split())
    return "" if _NOTHING.fullmatch(text) else text


def _member(row: int, cells: dict[str, str]) -> ListedMember:
    # Two-character names are padded to line up with the others.
    name = re.sub(r"^([^\x00-\u2e7f]) ([^\x00-\u2e7f])$", r"\1\2", cells["name"])
    if re.search(r"\w\w\s*[、/／，；;&]\s*\w\w|[^\x00-\u2e7f]{2}[ ,]+[^\x00-\u2e7f]{2}|\d{5}", name):
        raise Refused("not_a_name", _("“%(text)s” is more than one name.") % {"text": name[:60]})
    details = {role: cells[role] for role in ("workplace", "number", "sex", "contact") if cells.get(role)}
    for role, text in {"name": name, **details}.items():
        if role in ("number", "contact"):
            details[role] = text = unicodedata.normalize("NFKC", text)
            if re.fullmatch(r"\d([.,]\d+)?e\+\d+", text, re.I):
                message = _(
                    "The spreadsheet has cut %(text)s short. Format that column as text, and type it again."
                )
                raise Refused("rounded", message % {"text": text})
        if role in _LONGEST:
            checked_text(text, _LONGEST[role])
    if sex := details.get("sex"):
        if comparable(sex) not in _SEXES:
            raise Refused(
                "bad_sex", _("“%(text)s” is not a sex. Write 男 or 女, or nothing.") % {"text": sex[:20]}
            )
        details["sex"] = _SEXES[comparable(sex)].value
    return ListedMember(row, name, details, _public_id(cells.get("id", "")))


def _public_id(text: str) -> UUID | None:
    try:
        return UUID(text) if text else None
    except ValueError:
        message = _("“%(text)s” is not an ID from an export. For members' numbers, head the column 会员号.")
        raise Refused("bad_id", message % {"text": text[:40]}) from None
