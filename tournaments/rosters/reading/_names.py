"""Finds the names in a cell or a line."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from tournaments.rosters.reading._characters import COMPOUND_SURNAMES, HAN, SURNAMES, simplified
from tournaments.rosters.reading._remarks import Meaning, word_meaning

_TITLES = (Meaning.OFFICIAL, Meaning.CAPTAIN, Meaning.RESERVE, Meaning.PLAYER)
_HAN_CHARACTER = re.compile(f"[{HAN}]")
_SEPARATOR = re.compile(
    rf"[\n、，;；/／\\＋&＆|｜:：~～。—！!➕]|@(?=[{HAN}])|(?<=[^\d=])\+"
    rf"|\s[-–－]+\s|\s(?:and|和|与|與|跟|搭档|搭檔)\s"
    rf"|(?<=[{HAN}])\s*[-–－_]+|[-–－_]+\s*(?=[{HAN}])"
)
_BRACKETED = re.compile(r"[(（\[【]([^()（）\[\]【】]*)[)）\]】](?!班)")
_NAMESAKE_SUFFIX = re.compile(r"[大小老甲乙A-E1-9]")
PHONE = re.compile(r"(?:\+\d{2,3} ?)?(?:1\d[\d*]{9}(?![\d*])|\d(?:[ -]?[\d*]){7,17})")
_PHONE_WITH_LABEL = re.compile(
    rf"(?:(?:联系|聯[繫絡])?(?:电话|電話|手[机機][号號]?)|tel)?[:：]?{PHONE.pattern}", re.I
)
# WeChat copies its own emoji as their names in square brackets.
_EMOJI = re.compile(
    "[\u2600-\u27bf\u2b00-\u2bff\ufe0f\u200d\u221a\U0001f000-\U0001faff]+"
    r""
    r""
    r""
    r""
    r""
    r""
    r""
    r"|\[(?:玫瑰|强|抱拳|握手|胜利|微笑|呲牙|偷笑|愉快|憨笑|捂脸|鼓掌|加油|爱心|太阳|庆祝|烟花|合十|拳头|耶|OK|红包|表情)\]"
)
_PLACEHOLDER = re.compile(
    r"[(（]?(?:空|跳[过過]|[无無]|[没沒]有|[暂暫][无無缺]|[待未]定|空缺|[轮輪]空|缺|未填[写寫]?)[)）]?"
    r"|[\W_]+|n/a|tb[acd]|none|null|(?-i:NaN|nan|NA|BYE|bye)",
    re.I,
)
_TEAM = re.compile(rf".+(?:[队隊]|[组組]合)[\dA-Z]?|(?i:team) .+|[^{HAN}]+ (?i:team)")
_CLUB = re.compile(
    r".+(?:社区|公司|俱乐部|[协工学商委]会|街道|中心|学校|[大中小]学"
    r"|[银支分商]行|集团|[医学法]院|小区|社团|车间|支部|政府"
    r"|幼儿园|棋牌室|办公室|事业部)|.{2,}[局厂村镇处所部站科室办馆系厅]"
    r"|.*[一二三四五六七八九十\d][)）]?[中小班]|办公室|工会|机关"
    r"|.*[\d一二三四五六七八九十](?:[栋幢]|号楼)|财务|行政|研发|销售|人事|人力"
    r"|后勤|技术|生产|市场|采购|运营|客服|法务|[内外骨儿妇眼]科"
    r"|(?i:.+ (?:club|ltd|inc|school|association|dept|department|university))"
)
# Departments that start with a surname's character, unlike 李文科 and 王家村, who are people.
_DEPARTMENT = re.compile(
    "(?:安[全保监环]|计[划财]|宣[传教]|党[政群建委]|管理|经营|文[秘化]|车辆|房管|农[业经]|水[利政]|武装)."
)
# Everyday words that start with a surname's character.
_NOT_A_NAME = re.compile(
    "周[一二三四五六日天末].?|时间|时长|费用|金额|房间|房号|车牌号?"
    "|尺码|安排|全[天部体员]|高手|项目|余额|常规|包间|包厢"
    "|于.[日月]|[周明][天年]|谢绝.?|严禁.?|阳光|平安|开心|小[组计时结]"
    "|老年|应[缴交到收].?|成[绩员]|管理员?|宣布|方式|程序"
)


class Word(NamedTuple):
    text: str
    # In brackets, or a phone number: it tells of the name before it, and is no name itself.
    is_aside: bool = False


def split_words(text: str, *, commas_separate: bool = True) -> list[Word]:
    """The names and remarks of a text, in order. With `commas_separate` off, "Lee, Ann" is one person."""
    if is_placeholder(text):
        return [Word(text)]
    commas_separate = commas_separate or bool(_HAN_CHARACTER.search(text))
    words: list[Word] = []
    for index, piece in enumerate(_BRACKETED.split(_EMOJI.sub("\n", text))):
        if index % 2 == 0:
            words += _unbracketed_words(piece.replace(",", "\n") if commas_separate else piece)
        elif _NAMESAKE_SUFFIX.fullmatch(piece) and words and (whole := _with_suffix(words[-1], piece, text)):
            words[-1] = whole
        elif piece.strip():
            words.append(Word(piece.strip(), is_aside=True))
    return words


def without_emoji(text: str) -> str:
    return _EMOJI.sub(" ", text).strip()


def emoji_in(text: str) -> list[str]:
    return _EMOJI.findall(text)


def _with_suffix(word: Word, suffix: str, text: str) -> Word | None:
    """张伟（大） keeps the brackets that tell him from 张伟（小）."""
    written = re.search(rf"{re.escape(word.text[-1])}\s*([(（\[【]{suffix}.)", text)
    return Word(word.text + written[1]) if written else None


def _unbracketed_words(text: str) -> Iterator[Word]:
    for index, piece in enumerate(re.split(f"({_PHONE_WITH_LABEL.pattern})", text, flags=re.I)):
        if index % 2:
            yield Word(piece, is_aside=True)
            continue
        for part in _SEPARATOR.split(piece):
            for word in _words(part.strip(" .") if _HAN_CHARACTER.search(part) else part):
                if re.search(r"\w", word) or "?" in word or "？" in word:
                    yield from (
                        Word(name) for piece in _unglued(word) for name in _split_at_conjunction(piece)
                    )


def _words(part: str) -> list[str]:
    """Spaces separate Chinese names, unless they pad one; they belong to a Latin name."""
    tokens = part.split()
    words: list[str] = []
    for index, token in enumerate(tokens):
        previous = words[-1] if words else ""
        if _is_one_character(previous) and not word_meaning(previous) and _HAN_CHARACTER.match(token):
            words[-1] += token
        elif word_meaning(part) and previous:
            words[-1] += " " + token
        elif word_meaning(token) or is_placeholder(token) or (previous and word_meaning(previous)):
            words.append(token)
        elif previous and not _HAN_CHARACTER.search(previous + token):
            words[-1] += " " + token
        elif (previous in COMPOUND_SURNAMES and len(token) <= 2) or (
            previous and _is_one_character(token) and index == len(tokens) - 1
        ):
            words[-1] += token
        else:
            words.append(token)
    return words


def _unglued(word: str) -> list[str]:
    """苗翠求带 and 领队周平 are each a name and a remark."""
    if len(word) < 4 or word_meaning(word) or looks_like_team(word):
        return [word]
    for size in (2, 3, 4):
        if len(word) - size > 1 and _is_chinese_name(word[:size]) and word_meaning(word[size:]):
            return [word[:size], word[size:]]
    for size in (2, 3, 4):
        if word_meaning(word[:size]) in _TITLES and _is_chinese_name(word[size:]):
            return [word[:size], word[size:]]
    return [word]


def _is_one_character(word: str) -> bool:
    return bool(_HAN_CHARACTER.fullmatch(word))


def _split_at_conjunction(word: str) -> list[str]:
    """赵明和钱芳 is two people, and 王和平 is one."""
    cuts = [
        [word[: joint.start()], word[joint.end() :]]
        for joint in re.finditer("搭[档檔]|[和与與跟及搭配.．]", word[:6])
        if _is_chinese_name(word[: joint.start()]) and _is_chinese_name(word[joint.end() :])
    ]
    return cuts[0] if len(cuts) == 1 else [word]


def may_be_two_names(word: str) -> bool:
    """Typed with nothing between them. Where to cut is left to the user."""
    return any(_is_chinese_name(word[:size]) and _is_chinese_name(word[size:]) for size in (2, 3, 4))


def _is_chinese_name(word: str) -> bool:
    if not re.fullmatch(f"[{HAN}]{{2,4}}", word):
        return False
    return word[:2] in COMPOUND_SURNAMES or (len(word) < 4 and (word[0] in SURNAMES or word[0] in "老小阿"))


@lru_cache(maxsize=4096)
def looks_like_person(word: str) -> bool:
    word = _BRACKETED.sub("", word)
    if looks_like_team(word) or looks_like_club(word) or word_meaning(word) or is_placeholder(word):
        return False
    if _NOT_A_NAME.fullmatch(simplified(word)):
        return False
    if _HAN_CHARACTER.search(word):
        return _is_chinese_name(word) or bool(re.fullmatch(f"[{HAN}]+[·•・][{HAN}·•・]+", word))
    return len(word.split()) <= 4 and bool(re.fullmatch(r"[^\W\d_](?:[^\W\d_]|[ .'’-])+", word))


def holds_people(cell: str) -> bool:
    words = (word.text for word in split_words(cell) if not word.is_aside)
    names = [word for word in words if not word_meaning(word) and not is_placeholder(word)]
    return bool(names) and 2 * sum(map(looks_like_person, names)) >= len(names)


def holds_several_names(text: str) -> bool:
    """For a box that takes one name. "Lee, Ann" and 欧阳 修 are one."""
    words = [word.text for word in split_words(text, commas_separate=False) if not word.is_aside]
    people = [word for word in words if looks_like_person(word)]
    # 林涛 Tom is one person with an English name.
    is_several = len(people) > 1 and (len(people) > 2 or has_han(people[0]) == has_han(people[1]))
    return is_several or bool(re.search(r"\w\w\s*[、/／，；&]\s*\w\w", text))


def looks_like_team(word: str) -> bool:
    return bool(_TEAM.fullmatch(word))


def looks_like_club(word: str) -> bool:
    word = simplified(word)
    may_be_person = len(word) <= 3 and word[0:1] in SURNAMES and word[-1] in "村镇鎮科中小"
    return bool(_CLUB.fullmatch(word)) and (not may_be_person or bool(_DEPARTMENT.fullmatch(word)))


def has_han(text: str) -> bool:
    return bool(_HAN_CHARACTER.search(text))


def is_ditto(text: str) -> bool:
    return text.casefold() in (
        "同上",
        "同前",
        "同",
        "〃",
        '"',
        "''",
        "”",
        "″",
        "↑",
        "ditto",
        "same",
        "same as above",
    )


def is_placeholder(text: str) -> bool:
    return bool(_PLACEHOLDER.fullmatch(text))
