"""Comparing names and searching for them."""

import unicodedata
from functools import lru_cache

# Common surnames that are not read as the character usually is.
_AS_A_SURNAME = {
    "曾": "zeng", "单": "shan", "單": "shan", "解": "xie", "仇": "qiu", "区": "ou", "區": "ou",
    "查": "zha", "朴": "piao", "乐": "yue", "樂": "yue", "翟": "zhai", "缪": "miao", "繆": "miao",
    "覃": "qin",
}  # fmt: skip


def comparable(name: str) -> str:
    """Normalises a name for comparison, ignoring case, spaces and character width."""
    return "".join(unicodedata.normalize("NFKC", name).casefold().split())


def sound_of(name: str) -> tuple[str, ...]:
    """Equal for 张珊, 张姗 and 張珊, which a pinyin keyboard offers for the same keys."""
    return tuple(_readings(character)[0] for character in comparable(name))


def pinyin_order(name: str) -> tuple[tuple[str, str], ...]:
    """A key that sorts names as a Chinese list does: by sound, with each surname's bearers together."""
    name = comparable(name)
    sounds = list(sound_of(name))
    if name[:1] in _AS_A_SURNAME:
        sounds[0] = _AS_A_SURNAME[name[0]]
    return tuple(zip(sounds, name, strict=True))


def is_found_by(name: str, search: str) -> bool:
    """Whether the search is part of the name, or spells a part in pinyin: zs, zhs or zhangsan for 张三."""
    name, search = comparable(name), comparable(search)
    if search in name:
        return True
    if name.isascii() or not (search.isascii() and search.isalpha()):
        return False
    # How many letters of the search the characters so far can account for.
    spelt: set[int] = set()
    for character in name:
        spelt = {
            start + length
            for start in spelt | {0}
            for reading in _readings(character)
            for length in range(1, len(reading) + 1)
            if search.startswith(reading[:length], start)
        }
        if len(search) in spelt:
            return True
    return False


@lru_cache(maxsize=16384)
def _readings(character: str) -> tuple[str, ...]:
    """All of them, because a surname often has the rarer one: 曾 is zeng, and 单 is shan."""
    if character.isascii():
        return (character,)
    # Its dictionaries are large, and most processes never need them.
    from pypinyin import Style, pinyin

    return tuple(pinyin(character, style=Style.NORMAL, heteronym=True)[0])
