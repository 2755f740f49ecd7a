"""Headings and form fields, which tell of all the entries below them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from tournaments.rosters.reading._characters import HAN, simplified
from tournaments.rosters.reading._headers import Role, is_form_row, role_of
from tournaments.rosters.reading._line import Line
from tournaments.rosters.reading._names import (
    has_han,
    is_placeholder,
    looks_like_club,
    looks_like_person,
    looks_like_team,
    split_words,
    without_emoji,
)
from tournaments.rosters.reading._remarks import OFFICIALS, Meaning, word_meaning
from tournaments.rosters.reading._roster import Roster, Status
from tournaments.rosters.reading.columns import Category, Club, Division, TeamName

_PEOPLE = "(?:名单|人员|队伍|选手|组合|队员|区|组|的|报名|接龙|如下|顺序|list)*"
_STATUS_HEADINGS = {
    Status.WAITING: (
        "(?:[候替后]补|后备|等候|排队|备选)(?:[和及][候替]补)?|wait(?:ing)?(?:list)?|reserves?|standby"
    ),
    Status.WITHDRAWN: "已?(?:退赛|退出|取消|弃权|请假)|withdrawn|withdrawals|cancell?ed|cancellations",
    Status.SEEKS_PARTNER: (
        "单人|[求找缺无]搭[档子]|待配对|落单|散客|(?:lookingfor|needs?|seeking)a?partners?|singles"
    ),
    Status.OFFICIAL: f"(?:{OFFICIALS})s?|officials|staff",
    Status.ADMITTED: "正式|正选|已?确认|参赛|已?报名|confirmed|entries|players",
}
_FULL = re.compile(r"(?:名额|报名|人数)?已?[满滿][员额]?了?|(?:报名)?(?:到此)?截止线?|full")
_FROM_HERE = re.compile(
    r"^.*?(?:以下|下面|下列|后面|往后|此后|之后|后续)(?:报名)?的?(?:人员"
    r"|队伍)?[均都]?(?:为|是|算|作为|进入)?|^below"
)
_LABEL = re.compile(
    rf"(?:^|(?<=[\s,，;；、|。)）]))((?:[{HAN}]{{1,8}}[\dA-Z]?"
    rf"|[A-Za-z]+(?: [a-z\d]+)?)(?:[(（][^)）]{{1,6}}[)）])?)\s*[:：]"
)


def labelled_values(text: str) -> Iterator[tuple[Role | None, str, str]]:
    """Splits 队名：青松队 队员：邵文博 into (role, label, value). Text before any label has no role."""
    role, label, start = None, "", 0
    for match in _LABEL.finditer(text):
        if found := role_of(match[1]):
            if role or text[: match.start()].strip():
                yield role, label, text[start : match.start()].strip(" ,，;；、|。")
            role, label, start = found, match[1], match.end()
    yield role, label, text[start:].strip(" ,，;；、|。")


def as_labelled_text(cells: Sequence[str]) -> str:
    """A form's row as it would be typed, with a colon after each label."""
    is_form = is_form_row(cells) or bool(role_of(cells[0]))
    return " ".join(
        re.sub(r"\s|[:：]", "", cell) + "："
        if (is_form or cell.endswith((":", "："))) and role_of(cell)
        else cell
        for cell in cells
    )


@dataclass
class Section:
    roster: Roster
    status: Status = Status.ADMITTED
    details: dict[str, str] = field(default_factory=dict)
    has_entries: bool = False

    def apply(self, line: Line) -> None:
        self.has_entries = True
        if self.status is not Status.ADMITTED and line.entry.status is Status.ADMITTED:
            line.set_status(self.status)
        for name, value in self.details.items():
            if not line.entry.details.get(name):
                line.entry.set_detail(name, value)

    def take_heading(self, row: int, text: str, *, may_name: bool = True) -> bool:
        """With `may_name`, a lone team or club heads its players."""
        bare = re.sub(r"[(（]\D{0,3}\d+\D{0,3}[)）]|^[一二三四五六七八九十]+、", "", without_emoji(text))
        bare = re.sub(r"^[\W_]+|[\W_]+$", "", bare)
        meaning = word_meaning(bare)
        if status := _status_of(bare, is_below_entries=self.has_entries):
            self.status = status
        elif meaning in (Meaning.DIVISION, Meaning.CATEGORY):
            self.details[meaning.name.lower()] = bare
            self.status = Status.ADMITTED
        elif may_name and len(split_words(bare)) == 1 and len(bare) <= 12 and not role_of(bare):
            if not (looks_like_team(bare) or looks_like_club(bare)) or re.search("[每各请]|自由", bare):
                return False
            self.details["name" if looks_like_team(bare) else "club"] = bare
        else:
            return False
        self.roster.use(row, text)
        return True

    def take_fields(self, row: int, text: str) -> bool:
        """A form's 单位：水务局 or 队名：飞鹰队, above its table."""
        is_taken = False
        for role, label, value in labelled_values(text):
            value = re.sub(r"[(（][盖蓋公]?章[)）]|_+", "", value).strip()
            if role in (TeamName, Club, Division, Category) and value and not is_placeholder(value):
                self.details[role.key] = value
                self.status = Status.ADMITTED
                self.roster.use(row, label)
                self.roster.use(row, value)
                is_taken = True
        return is_taken


def _status_of(heading: str, *, is_below_entries: bool) -> Status | None:
    if len(heading) > 30 or any(
        has_han(w.text) and looks_like_person(w.text) and not _FULL.fullmatch(w.text)
        for w in split_words(heading)
    ):
        return None
    plain = re.sub(r"[\W_]", "", simplified(re.sub(r"[(（].*", "", heading).casefold()))
    # Above the list, "later ones wait" is only a rule.
    if is_below_entries:
        if _FULL.fullmatch(plain):
            return Status.WAITING
        plain = _FROM_HERE.sub("", plain)
    return next(
        (s for s, words in _STATUS_HEADINGS.items() if re.fullmatch(f"(?:{words})+{_PEOPLE}", plain)), None
    )
