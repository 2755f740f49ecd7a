"""Finds the names in a cell or a line."""

import re
import unicodedata
from typing import NamedTuple

from tournaments.rosters.reading._characters import COMPOUND_SURNAMES, HAN, SURNAMES

_HAN_CHARACTER = re.compile(f"[{HAN}]")
_SEPARATOR = re.compile(
    rf"[\n、，;；/／\\＋&＆|｜:：~～。—]|(?<=[^\d=])\+|\s[-–－]+\s|\s(?:and|和|与|與|跟|搭档|搭檔)\s"
    rf"|(?<=[{HAN}])\s*[-–－_]+|[-–－_]+\s*(?=[{HAN}])"
)
_BRACKETED = re.compile(r"[(（\[【]([^()（）\[\]【】]*)[)）\]】]")
_NAMESAKE_SUFFIX = re.compile(r"[大小老甲乙A-E1-9]")
_PHONE = re.compile(r"(?:电话|電話|手机|手機|tel)?[:：]?(?:\+\d{2,3} ?)?\d(?:[ -]?[\d*]){7,17}", re.I)
_EMOJI = re.compile("[\u2600-\u27bf\u2b00-\u2bff\ufe0f\u221a\U0001f000-\U0001faff]+")
_REMARK = re.compile(
    r"[男女]|[已未][缴繳交付转轉].{0,3}|[参參]加|[报報]名|[确確][认認]|收到|[谢謝]{2}|[队隊][长長]|[一1][对對组組]"
    r"|[\d两兩二]+[人位元]|[候替][补補]|[求找缺]搭[档檔子]|paid|unpaid|confirmed|captain|thanks",
    re.I,
)
_PLACEHOLDER = re.compile(
    r"空|[无無]|[暂暫][无無缺]|待定|空缺|[轮輪]空|缺"
    r"|[\W_]+|n/a|tb[acd]|none|null|(?-i:NaN|nan|NA|BYE|bye)",
    re.I,
)
_TEAM = re.compile(rf".+(?:[队隊]|[组組]合)[\dA-Z]?|(?i:team) .+|[^{HAN}]+ (?i:team)")
_CLUB = re.compile(
    r".+(?:社[区區]|公司|俱[乐樂]部|[协協工学學商][会會]|街道|中心|[学學]校|[大中小][学學]"
    r"|[银銀支分]行|集[团團]"
    r"|[医醫学學法]院|小[区區]|社[团團])|.{2,}[局厂廠村镇鎮处處所部站]"
    r"|(?i:.+ (?:club|ltd|inc|school|association))"
)


class Names(NamedTuple):
    names: list[str]
    remarks: list[str]


def split_names(text: str, *, commas_separate: bool = True) -> Names:
    """With `commas_separate` off, "Lee, Ann" is one person."""
    if is_placeholder(text):
        return Names([], [])
    remarks: list[str] = []

    def extract_remark(match: re.Match[str]) -> str:
        if _NAMESAKE_SUFFIX.fullmatch(match[1]):
            return match[0] + "\n"
        remarks.append(match[1])
        return "\n"

    rest = _EMOJI.sub("\n", _PHONE.sub("\n", _BRACKETED.sub(extract_remark, text)))
    if commas_separate or _HAN_CHARACTER.search(rest):
        rest = rest.replace(",", "\n")
    words = [word for part in _SEPARATOR.split(rest) for word in _words(part)]
    names = [name for word in words if not is_placeholder(word) for name in _split_at_conjunction(word)]
    return Names(names, [remark for remark in remarks if remark.strip() and not _REMARK.fullmatch(remark)])


def _words(part: str) -> list[str]:
    """Spaces separate Chinese names, unless they pad one; they belong to a Latin name."""
    tokens = part.split()
    words: list[str] = []
    for index, token in enumerate(tokens):
        previous = words[-1] if words else ""
        if _REMARK.fullmatch(token) and not _is_one_character(previous):
            continue
        if _is_one_character(previous) and _HAN_CHARACTER.match(token):
            words[-1] += token
        elif previous and not _HAN_CHARACTER.search(previous + token):
            words[-1] += " " + token
        elif (previous in COMPOUND_SURNAMES and len(token) <= 2) or (
            previous and _is_one_character(token) and index == len(tokens) - 1
        ):
            words[-1] += token
        else:
            words.append(token)
    return words


def _is_one_character(word: str) -> bool:
    return bool(_HAN_CHARACTER.fullmatch(word))


def _split_at_conjunction(word: str) -> list[str]:
    """赵明和钱芳 is two people, and 王和平 is one."""
    cuts = [
        [word[:index], word[index + 1 :]]
        for index, character in enumerate(word[:5])
        if character in "和与與跟及.．"
        and _is_chinese_name(word[:index])
        and _is_chinese_name(word[index + 1 :])
    ]
    return cuts[0] if len(cuts) == 1 else [word]


def _is_chinese_name(word: str) -> bool:
    if not re.fullmatch(f"[{HAN}]{{2,4}}", word):
        return False
    return word[:2] in COMPOUND_SURNAMES or (len(word) < 4 and (word[0] in SURNAMES or word[0] in "老小阿"))


def looks_like_person(word: str) -> bool:
    word = _BRACKETED.sub("", word)
    if looks_like_team(word) or looks_like_club(word):
        return False
    if _HAN_CHARACTER.search(word):
        return _is_chinese_name(word) or bool(re.fullmatch(f"[{HAN}]+[·•・][{HAN}·•・]+", word))
    return len(word.split()) <= 4 and bool(re.fullmatch(r"[^\W\d_](?:[^\W\d_]|[ .'’-])+", word))


def holds_people(cell: str) -> bool:
    names = split_names(cell).names
    return bool(names) and 2 * sum(map(looks_like_person, names)) >= len(names)


def looks_like_team(word: str) -> bool:
    return bool(_TEAM.fullmatch(word))


def looks_like_club(word: str) -> bool:
    return bool(_CLUB.fullmatch(word)) and not (
        len(word) == 3 and word[0] in SURNAMES and word[2] in "村镇鎮"
    )


def is_placeholder(text: str) -> bool:
    return bool(_PLACEHOLDER.fullmatch(text))


def comparable(name: str) -> str:
    """Normalises a name for comparison, ignoring case, spaces and character width."""
    return "".join(unicodedata.normalize("NFKC", name).casefold().split())
