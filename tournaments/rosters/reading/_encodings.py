"""Finds a text file's encoding.

GB18030 and Big5 accept most of each other's bytes, and a list is too short for general detectors. But a list
is made of names, so in the right decoding words start with surnames and use everyday characters.
"""

import codecs
import re
from functools import lru_cache
from typing import NamedTuple

from django.utils.translation import gettext as _

from core.errors import Refused
from tournaments.rosters.reading._characters import GIVEN_NAME_CHARACTERS, HAN, SURNAMES

ENCODINGS = {
    "utf-8": "UTF-8",
    "gb18030": "GB18030 / GBK",
    "cp950": "Big5",
    "big5hkscs": "Big5-HKSCS",
    "utf-16-le": "UTF-16 LE",
    "utf-16-be": "UTF-16 BE",
    "cp1252": "Windows-1252",
}
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}
_LIST_WORDS = re.compile("姓名|[队隊][名员員伍]|[选選]手|[单單]位|序[号號]|[报報]名|接[龙龍]|社[区區]|公司")
_PUNCTUATION = "，、。：；／（）＋－—–·　“”‘’！．｜＆\xa0"
_SAMPLE = 4000
_CLEAR_LEAD = 3


class Decoded(NamedTuple):
    text: str
    encoding: str
    is_doubtful: bool = False


def decode(data: bytes, encoding: str = "") -> Decoded:
    encoding = encoding or next((name for mark, name in _MARKS.items() if data.startswith(mark)), "")
    if encoding:
        return Decoded(_decode_as(data, encoding), encoding)
    if _is_evidently_utf8(data):
        return Decoded(_decode_as(data, "utf-8"), "utf-8")
    readings: dict[str, str] = {}
    for candidate in ENCODINGS:
        try:
            readings.setdefault(data.decode(candidate), candidate)
        except UnicodeDecodeError:
            continue
    scores = {text: _likelihood(text[:_SAMPLE]) for text in readings}
    ranked = sorted(scores, key=lambda text: -scores[text])
    if not ranked or scores[ranked[0]] < 0:
        raise _not_text()
    is_doubtful = len(ranked) > 1 and scores[ranked[0]] - scores[ranked[1]] < _CLEAR_LEAD
    return Decoded(ranked[0], readings[ranked[0]], is_doubtful)


def _not_text() -> Refused:
    return Refused(
        "unreadable",
        _("The file is not a spreadsheet or readable text. Save it as xlsx, or paste the names."),
    )


def _decode_as(data: bytes, encoding: str) -> str:
    try:
        return data.decode(encoding).lstrip("\ufeff")
    except UnicodeDecodeError as error:
        row = data[: error.start].decode(encoding, "replace").count("\n") + 1
        message = _("Row %(row)d is not valid %(encoding)s text. Save the file again as xlsx or UTF-8.")
        raise Refused(
            "encoding", message % {"row": row, "encoding": ENCODINGS.get(encoding, encoding)}
        ) from error


def _is_evidently_utf8(data: bytes) -> bool:
    """Also when a few bytes are damaged, which must be reported and not read as another encoding."""
    text = data[:100_000].decode("utf-8", "replace")
    if re.search("[\0-\x08]", text):
        return False
    damaged = text.count("\ufffd")
    # A few characters in another encoding can be valid UTF-8 by chance, but not many.
    if not damaged and len(re.findall("[^\0-\x7f]", text)) > 5:
        return True
    return data.isascii() or len(re.findall("[\u4e00-\u9fff]", text)) > 2 * damaged


def _likelihood(text: str) -> float:
    score = 6.0 * len(_LIST_WORDS.findall(text)) + text.count("\n") + text.count(",")
    for word in re.findall(f"[{HAN}]+", text):
        score += sum(map(_commonness, word)) + (4 if word[0] in SURNAMES and len(word) > 1 else 0)
    # An accented letter in a Latin name, misread as Chinese, swallows the letter after it.
    score -= 4 * len(re.findall(f"[A-Za-z][{HAN}](?![{HAN}])|(?<![{HAN}])[{HAN}][a-z]", text))
    score += 5 * len(re.findall("(?<=[A-Za-z])[À-ÖØ-öø-žẠ-ỹ]|[À-ÖØ-öø-ž](?=[a-z]{2})", text))
    others = re.findall(f"[^{HAN} -~\t\r\n{_PUNCTUATION}]", text)
    return score - 3 * len(others) + 0.2 * len(re.findall("[ -~]", text))


@lru_cache(maxsize=8192)
def _commonness(character: str) -> float:
    """Both national standards keep their everyday characters in a block of their own."""
    if character in GIVEN_NAME_CHARACTERS:
        return 3
    if character in SURNAMES:
        return 2
    simplified, traditional = character.encode("gb2312", "ignore"), character.encode("big5", "ignore")
    if b"\xb0\xa1" <= simplified <= b"\xd7\xf9" or b"\xa4\x40" <= traditional <= b"\xc6\x7e":
        return 1
    return -1 if simplified else -3
