"""Reduces a column's label, or a survey's question, to the words that matter."""

import re

from accounts.names import comparable
from tournaments.rosters.reading._characters import simplified
from tournaments.rosters.reading._remarks import OFFICIALS

_BRACKETS = re.compile(r"\([^)]{2,}\)|\[.*?\]|【.*?】")
# These change whose name it is: 姓名（领队） is no player.
_WHOSE = re.compile(rf"\((替补|队长|搭档|reserve|{OFFICIALS})\)")
_QUESTION = re.compile(
    r"^(?:请问?(?:填写|输入|选择|留下|写下|提供)?|please(?:enter|give|choose)?|whatis|whats|whois)"
    r"|[您你的]|本人|(?:是|叫)(?:什么名字|什么|谁|多少)?$|[必选]填$|your|the(?=team|name|pair)"
)


def plain_label(text: str) -> str:
    label = simplified(comparable(text))
    whose = _WHOSE.search(label)
    label = _BRACKETS.sub("", re.sub(r"^(?:q\d+[.、:_]?|\d+[.、)]|第\d+题)", "", label)) or label
    label = re.sub(r"[^\w#]|_", "", label)
    return (whose[1] if whose else "") + (_QUESTION.sub("", label) or label)


def ordinal_of(text: str) -> int:
    """The 2 of 队员二; 0 if there is none."""
    digits = re.search(r"\d{1,2}", plain_label(text).translate(str.maketrans("一二三四五六七八", "12345678")))
    return int(digits[0]) if digits else 0


def is_about_partner(text: str) -> bool:
    return bool(
        re.search("搭档|队友|同伴|伙伴|对家|[和跟与]谁|partner|teammate|play(?:ing)?with", plain_label(text))
    )
