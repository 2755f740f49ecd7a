"""Reading a score as somebody types it from a slip, whatever the keyboard."""

import re
import unicodedata

from django.utils.translation import gettext as _

from core.errors import Refused
from tournaments.formats.results import NUMBERED_LEVELS, PASSED_ACE, Result, levels_up_to
from tournaments.formats.scheme import Basis, Scheme

# 11 to 14 are left out on purpose: "14 12" is far more likely a slip's level points than A against Q.
_SPELLINGS = {
    "2": "二 两 兩",
    "3": "三",
    "4": "四",
    "5": "五",
    "6": "六",
    "7": "七",
    "8": "八",
    "9": "九",
    "T": "10 十",
    "J": "勾 钩 鉤 丁",
    "Q": "圈 皮蛋",
    "K": "老K 凯 凱",
    "A": "尖",
    PASSED_ACE: "+ 过A 過A 过尖 過尖 尖+ 过 過",
}
_LEVELS = {word: level for level, words in _SPELLINGS.items() for word in (level, *words.split())}
_LEVEL = "|".join(map(re.escape, sorted(_LEVELS, key=len, reverse=True)))
# A pinyin keyboard puts an apostrophe between letters.
_GAP = r"(?:[\s:;,./'’、。·比对對—–-]|VS?)"
# Atomic, or "A+" alone would be read as A against "+".
_TWO_LEVELS = re.compile(rf"((?>{_LEVEL})){_GAP}*({_LEVEL})")
# Two numbers need a gap, or "32" would be read as 3 against 2.
_PAST_ACE = re.compile(rf"((?>[0-9]+|{_LEVEL})){_GAP}*([0-9]+|{_LEVEL})")
_TWO_NUMBERS = re.compile(rf"([0-9]{{1,4}}){_GAP}+([0-9]{{1,4}})")


def read_score(scheme: Scheme, text: str) -> Result:
    """Two levels, or two totals where hand points decide."""
    if scheme.basis == Basis.HAND_POINTS:
        return Result(hand_points=read_points(text))
    highest = scheme.highest_level
    return Result(levels=read_levels_past_ace(text, highest) if highest else read_levels(text))


def read_levels(text: str) -> tuple[str, str]:
    """Each of "K 8", "k8", "Ｋ：８" and "老K比八" is ("K", "8")."""
    found = _TWO_LEVELS.fullmatch(_plain(text))
    if found is None:
        raise Refused("bad_levels", _("Type the two final levels, such as K 8. Passing A is A+."))
    return _LEVELS[found[1]], _LEVELS[found[2]]


def read_levels_past_ace(text: str, highest: int) -> tuple[str, str]:
    """Each of "17 12" and "17Q" is ("17", "Q")."""
    found = _PAST_ACE.fullmatch(_plain(text))
    first, second = ((_LEVELS | NUMBERED_LEVELS).get(word) for word in (found.groups() if found else "  "))
    if first not in (levels := levels_up_to(highest)) or second not in levels:
        message = _("Type the two final levels, from 2 to %(highest)s, such as 15 9. A is 14.")
        raise Refused("bad_levels", message % {"highest": highest})
    return str(first), str(second)


def read_points(text: str) -> tuple[int, int]:
    found = _TWO_NUMBERS.fullmatch(_plain(text))
    if found is None:
        raise Refused("bad_points", _("Type the two sides' points, such as 9 4."))
    return int(found[1]), int(found[2])


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text).upper().strip()
