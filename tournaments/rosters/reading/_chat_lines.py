"""Takes the lines of a typed list apart, before it is known which of them are entries."""

import re
from dataclasses import dataclass, field
from functools import cached_property

from tournaments.rosters.reading._characters import simplified
from tournaments.rosters.reading._headers import Role, role_of
from tournaments.rosters.reading._labels import ordinal_of
from tournaments.rosters.reading._line import is_name
from tournaments.rosters.reading._names import (
    Word,
    has_han,
    looks_like_club,
    looks_like_person,
    looks_like_team,
    may_be_two_names,
    split_words,
)
from tournaments.rosters.reading._numbering import NUMBERING
from tournaments.rosters.reading._sections import as_labelled_text, labelled_values
from tournaments.rosters.reading._sheets import Row
from tournaments.rosters.reading.columns import Club, Players, TeamName

EXAMPLE = re.compile(
    r"(?:[示样]?例如?|(?:报名|接龙)?格式(?:如下|为)?|如|e\.?g\.?|example|format)[\s:：]+", re.I
)
_NOTICE = re.compile(
    r"#|.{0,4}(?:时间|地[点址]|日期|费用?|规则|要求|注意|截止|备注"
    r"|说明|奖[品励项]|[主承协]办(?:单位|方)?|联系人|咨询"
    r"|time|date|venue|fee|notes?|contact)\s*[:：]",
    re.I,
)
_HEADING = re.compile(
    r"(?i)[掼摜]蛋|报名|名单|比赛|接[龙龍]|须知|sign.?up|tournament|guandan|entries|\blist\b"
)
_SEED = re.compile(r"(\d+)[号號]?[种種]子|(?:[种種]子|seed)\s*[:：#]?\s*(\d+)[号號]?", re.I)
_BARE_LABEL = re.compile(r"[【\[](队名|队员|选手|姓名|搭档|单位|部门|电话|手机)[】\]]|^(队名)\s(?!队员|姓名)")
# A sender and a time, as a chat's history is copied.
_SENDER = re.compile(
    r".{0,20}?\s*(?:\d{4}[-/年])?(?:\d{1,2}[-/月]\d{1,2}日?)?\s*(?:[上下]午)?\s\d{1,2}:\d\d(?::\d\d)?"
)


@dataclass
class ChatLine:
    row: Row
    text: str
    numbering: str = ""
    seed: str = ""
    # A team or club before a colon.
    title: str = ""
    words: list[Word] = field(default_factory=list)
    fields: list[tuple[Role, str, str]] = field(default_factory=list)

    @cached_property
    def people(self) -> int:
        return sum(looks_like_person(word.text) for word in self.words if is_name(word))

    @property
    def labels_players(self) -> bool:
        return any(issubclass(role, Players) and value for role, _label, value in self.fields)

    @property
    def is_notice(self) -> bool:
        plain = simplified(self.text)
        return bool(
            _NOTICE.match(plain) or EXAMPLE.match(plain) or (not self.numbering and _SENDER.fullmatch(plain))
        )

    @cached_property
    def has_names(self) -> bool:
        if self.is_notice:
            return False
        is_heading = self.people == 1 and not self.numbering and _HEADING.search(simplified(self.text))
        return self.labels_players or (self.people > 0 and not is_heading and not self._is_english_prose)

    @property
    def _is_english_prose(self) -> bool:
        names = [word.text for word in self.words if is_name(word)]
        return all(not has_han(name) and re.search(r"^[A-Z]\S*(?: \S+)* [a-z]{2,}$", name) for name in names)

    @property
    def is_prose(self) -> bool:
        if self.is_notice or _HEADING.search(simplified(self.text)) or self.text.endswith((":", "：")):
            return True
        return any(map(is_sentence, self.words)) or all(role_of(word.text) for word in self.words)


def is_sentence(word: Word) -> bool:
    return len(word.text) > (3 if has_han(word.text) else 4) and not may_be_two_names(word.text)


def parse_lines(rows: list[Row]) -> list[ChatLine]:
    return [_parse(row, text) for row in rows for text in _texts_of(row)]


def _texts_of(row: Row) -> list[str]:
    cells = [text for column, text in row.cells.items() if column not in row.inherited]
    if len(cells) == 1:
        return re.split(r"(?i)\n|\s(?:vs\.?|对阵)\s", cells[0])
    return [as_labelled_text(cells)] if cells else []


def _parse(row: Row, text: str) -> ChatLine:
    numbering = NUMBERING.match(text)
    parsed = ChatLine(row, text[numbering.end() :] if numbering else text, numbering[0] if numbering else "")
    body = _BARE_LABEL.sub(r" \1\2：", parsed.text)
    # 王炸（林涛、何秀英） is a team and its players.
    bracketed = re.fullmatch(r"([^\s(（:：]+)\s*[(（]([^()（）]+)[)）](.*)", body)
    if bracketed and sum(looks_like_person(word.text) for word in split_words(bracketed[2])) > 1:
        body = "{}：{} {}".format(*bracketed.groups())
    if seed := _SEED.search(body):
        parsed.seed, body = seed[0], body.replace(seed[0], " ")
    for role, label, value in labelled_values(body):
        members = split_words(value)
        if (
            role in (TeamName, Club)
            and len(members) > 1
            and all(looks_like_person(w.text) for w in members)
            and (len(members) % 2 == 0 or ordinal_of(label))
        ):
            # In 一车间：林涛 何秀英, what looks like a label is the name.
            parsed.title = label if ordinal_of(label) or looks_like_club(label) else ""
            parsed.words += members
            continue
        if role:
            parsed.fields.append((role, label, value))
            continue
        if titled := re.fullmatch(r"([^:：]+)[:：](.*\S.*)", value):
            title, members = split_words(titled[1]), split_words(titled[2])
            is_group = (
                looks_like_team(titled[1]) or looks_like_club(titled[1]) or sum(map(is_name, members)) > 1
            )
            if len(title) == 1 and is_name(title[0]) and is_group:
                parsed.title, value = title[0].text, titled[2]
        parsed.words = split_words(value) if value else []
    return parsed


def numbered_rules(texts: list[ChatLine]) -> set[int]:
    """A run of numbered lines that mostly name nobody is the rules, if another run has names."""
    runs: list[list[int]] = []
    for index, text in enumerate(texts):
        if text.numbering and re.search(r"\w", text.text):
            if not runs or re.fullmatch(r"\D*(?:0?1|１)\D*|\W*[①一]\W*", text.numbering):
                runs.append([])
            runs[-1].append(index)
    rules = [
        run
        for run in runs
        if 2 * sum(texts[i].is_prose and not texts[i].labels_players and texts[i].people < 2 for i in run)
        >= len(run)
        and 2 * sum(texts[i].has_names for i in run) <= len(run)
    ]
    return {index for run in rules for index in run} if len(rules) < len(runs) else set()
