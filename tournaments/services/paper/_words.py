"""Finding the entries that a line names, by their numbers, their own names or their players'."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

from django.utils.translation import gettext as _

from tournaments.models import Entry
from tournaments.services.paper._lines import LineError, plain

# Chinese has no spaces, so a name is looked for one character at a time.
_HAN = "\u3400-\u9fff\U00020000-\U0003ffff"
_ATOM = re.compile(rf"\d+|[{_HAN}]|[^\W\d_{_HAN}]+")
_MOST_DIGITS = 9
_MOST_SHOWN = 30


class Kind(Enum):
    NUMBER = auto()
    NAME = auto()
    VERSUS = auto()
    BYE = auto()
    FILLER = auto()
    UNKNOWN = auto()


class Word(NamedTuple):
    """`entries` are the ids of those that it may stand for."""

    kind: Kind
    text: str
    entries: frozenset[int] = frozenset()


def _atoms(text: str) -> tuple[str, ...]:
    return tuple(_ATOM.findall(plain(text)))


_KEYWORDS = {
    _atoms(word): kind
    for kind, words in {
        Kind.VERSUS: "对 對 对阵 對陣 对战 對戰 vs v pk",
        Kind.BYE: "轮空 輪空 bye",
        Kind.FILLER: "第 号 號 队 隊 和 与 與 no and",
    }.items()
    for word in words.split()
}


class Directory:
    def __init__(self, entries: Iterable[Entry]) -> None:
        self._entries = {entry.pk: entry for entry in entries}
        self._numbers = {entry.number: pk for pk, entry in self._entries.items()}
        names = defaultdict(set)
        for pk, entry in self._entries.items():
            for name in (entry.name, *(str(player) for player in entry.members if player.user)):
                names[_atoms(name)].add(pk)
        self._names = {atoms: frozenset(ids) for atoms, ids in names.items() if atoms}
        self._beginnings = {
            atoms[:end] for atoms in (*self._names, *_KEYWORDS) for end in range(len(atoms) + 1)
        }

    def label(self, pk: int) -> str:
        return self._entries[pk].numbered_name

    def words(self, text: str) -> list[Word]:
        """`text` is a line's plain text. Raises `LineError` for a word that means nothing."""
        words = []
        for word, start, end in self._scan(text):
            if word.kind == Kind.UNKNOWN:
                before, after = re.search(r"[^\W\d]*$", text[:start][-_MOST_SHOWN:]), text[end:]
                rest = re.match(r"[^\W\d]*", after)
                shown = f"{before[0] if before else ''}{word.text}{rest[0] if rest else ''}"[:_MOST_SHOWN]
                raise LineError(_("“%(word)s” is not the name of an entry or a player.") % {"word": shown})
            if word.kind != Kind.FILLER:
                words.append(word)
        return words

    def entries(self, words: Sequence[Word]) -> list[int]:
        """Neighbouring words that fit one entry, such as its number and its players, name it once."""
        found: list[tuple[Word, frozenset[int], bool]] = []
        for word in words:
            is_number = word.kind == Kind.NUMBER
            if word.kind not in (Kind.NUMBER, Kind.NAME):
                raise LineError(_("“%(word)s” does not belong here.") % {"word": word.text})
            if not word.entries:
                raise LineError(
                    _("No entry has the number %(number)s.") % {"number": word.text[:_MOST_SHOWN]}
                )
            if found and found[-1][1] & word.entries and not (is_number and found[-1][2]):
                first, entries, has_number = found.pop()
                found.append((first, entries & word.entries, has_number or is_number))
            else:
                found.append((word, word.entries, is_number))
        return [self._only(word, entries) for word, entries, _has_number in found]

    def _only(self, word: Word, entries: frozenset[int]) -> int:
        fitting = [pk for pk in entries if self._entries[pk].is_active] or list(entries)
        if len(fitting) > 1:
            numbers = ", ".join(map(str, sorted(self._entries[pk].number for pk in fitting)[:_MOST_SHOWN]))
            message = _("“%(word)s” fits several entries (%(numbers)s). Write the entry's number.")
            raise LineError(message % {"word": word.text, "numbers": numbers})
        return fitting[0]

    def _scan(self, text: str) -> Iterator[tuple[Word, int, int]]:
        atoms, index = list(_ATOM.finditer(text)), 0
        while index < len(atoms):
            key = self._longest(atoms, index) or (atoms[index][0],)
            start, end = atoms[index].start(), atoms[index + len(key) - 1].end()
            yield self._word(key, text[start:end]), start, end
            index += len(key)

    def _longest(self, atoms: list[re.Match[str]], start: int) -> tuple[str, ...]:
        key: tuple[str, ...] = ()
        best, has_gap = key, False
        for index in range(start, len(atoms)):
            key += (atoms[index][0],)
            if key not in self._beginnings:
                break
            has_gap |= index > start and atoms[index].start() > atoms[index - 1].end()
            ends_a_word = index + 1 == len(atoms) or atoms[index + 1].start() > atoms[index].end()
            # "王 芳" is one name, but "王明 华强" does not hold 王明华.
            if (key in self._names or key in _KEYWORDS) and (ends_a_word or not has_gap):
                best = key
        return best

    def _word(self, key: tuple[str, ...], text: str) -> Word:
        if text.isdecimal():
            pk = self._numbers.get(int(text)) if len(text) <= _MOST_DIGITS else None
            # Digits that are nobody's number may be a team's name.
            return Word(Kind.NUMBER, text, frozenset([pk]) if pk else self._names.get(key, frozenset()))
        if key in self._names:
            return Word(Kind.NAME, text, self._names[key])
        return Word(_KEYWORDS.get(key, Kind.UNKNOWN), text)
