"""What one row says of an entry, and how its names and remarks are taken in."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from django.utils.translation import gettext as _

from tournaments.rosters.reading._names import (
    PHONE,
    Word,
    has_han,
    is_ditto,
    is_placeholder,
    looks_like_club,
    looks_like_person,
    looks_like_team,
)
from tournaments.rosters.reading._remarks import STATUSES, Meaning, remark_meaning, word_meaning
from tournaments.rosters.reading._roster import ListedEntry, ListedPlayer, Note, Roster, Status

SEXES = {Meaning.MALE: "male", Meaning.FEMALE: "female"}
_TITLES = (Meaning.OFFICIAL, Meaning.RESERVE, Meaning.CAPTAIN, Meaning.PLAYER)


@dataclass
class Line:
    entry: ListedEntry
    roster: Roster
    # The serial number, which the rows of one entry may share.
    number: str = ""
    # The partner's place is blank, or says something like "none".
    lacks_partner: bool = False
    by_column: dict[int, list[ListedPlayer]] = field(default_factory=dict)

    def use(self, text: str) -> None:
        self.roster.use(self.entry.row, text)

    def pass_over(self, text: str, reason: str) -> None:
        self.roster.pass_over(self.entry.row, text, reason)

    def warn(self, message: str) -> None:
        self.entry.warnings.append(Note(message, self.entry.row))

    def refuse(self, message: str) -> None:
        self.entry.problems.append(Note(message, self.entry.row))

    def set_status(self, status: Status) -> None:
        """A reason to leave the row out outweighs one to hold it."""
        if not self.entry.status.is_left_out:
            self.entry.status = status

    def set_detail(self, name: str, value: Any, text: str) -> None:
        """Keeps the first value, where a row has two."""
        if (earlier := self.entry.details.get(name)) in (None, ""):
            self.entry.set_detail(name, value)
            self.use(text)
        elif earlier != value:
            self.pass_over(text, _("An entry has only one"))
            self.warn(
                _("“%(text)s” is left out, because the entry already has “%(kept)s”.")
                % {"text": text, "kept": earlier}
            )

    def add_player(self, name: str) -> ListedPlayer:
        self.entry.people.append(ListedPlayer(name, row=self.entry.row))
        return self.entry.people[-1]

    def add_words(self, words: Sequence[Word]) -> list[ListedPlayer]:
        """Takes in names with the remarks among them, and returns the new players."""
        start = len(self.entry.people)
        last: ListedPlayer | None = None
        title: Meaning | None = None
        last_name = max((index for index, word in enumerate(words) if is_name(word)), default=-1)
        for index, word in enumerate(words):
            meaning = word_meaning(word.text)
            if is_name(word):
                last = self.add_player(word.text)
                self._give_title(last, title)
                # 替补 leads all the names after it, and 领队 only the next.
                title = title if title is Meaning.RESERVE else None
            elif meaning in _TITLES and index < last_name and not (word.is_aside and last):
                title = meaning
                self.use(word.text)
            elif meaning in _TITLES and last:
                self._give_title(last, meaning)
                self.use(word.text)
            elif is_placeholder(word.text):
                self.lacks_partner = self.lacks_partner or not word.is_aside
                self.pass_over(word.text, _("Stands for an empty cell"))
            else:
                self.add_remark(word.text, about=last)
        return self.entry.people[start:]

    def _give_title(self, person: ListedPlayer, title: Meaning | None) -> None:
        person.is_reserve = person.is_reserve or title is Meaning.RESERVE
        person.is_captain = person.is_captain or title is Meaning.CAPTAIN
        if title is Meaning.OFFICIAL:
            self.entry.people[:] = [each for each in self.entry.people if each is not person]
            self.pass_over(person.name, _("An official"))
            self.warn(_("“%(text)s” is an official, not a player, and is left out.") % {"text": person.name})

    def add_remark(self, text: str, about: ListedPlayer | None = None) -> None:
        """A remark that is not `about` one player is about the whole row."""
        people = [about] if about else self.entry.people
        meaning = remark_meaning(text)
        self.use(text)
        if meaning is Meaning.OFFICIAL and len(people) > 1:
            self.not_understood(text)
        elif meaning in STATUSES:
            self.set_status(STATUSES[meaning])
        elif meaning in SEXES and len(people) == 1:
            people[0].sex = SEXES[meaning]
        elif meaning is Meaning.RESERVE:
            for person in people:
                person.is_reserve = True
        elif meaning in (Meaning.CATEGORY, Meaning.DIVISION):
            self.set_detail(meaning.name.lower(), text, text)
        elif meaning is Meaning.UNSURE:
            self.pass_over(text, _("Not understood"))
            self.warn(_("Check whether this entry plays: its remark says “%(text)s”.") % {"text": text[:60]})
        elif meaning:
            self.pass_over(text, _("A remark that changes nothing"))
        elif (phone := PHONE.search(text)) and len(text) - len(phone[0]) <= 6:
            self.add_contact(phone[0], text, people)
        elif about and looks_like_club(text):
            self.set_detail("club", text, text)
        elif about and looks_like_team(text):
            self.set_detail("name", text, text)
        else:
            self.not_understood(text)

    def add_contact(self, contact: str, text: str, people: Sequence[ListedPlayer]) -> None:
        free = next((p for p in [*people, *self.entry.people] if not p.contact), None)
        # Longer than any phone number, it is probably an identity card's.
        if free is None or (contact.isdigit() and len(contact) > 14):
            self.pass_over(text, _("Not needed"))
        else:
            free.contact = contact
            self.use(text)

    def not_understood(self, text: str) -> None:
        # Beside a lone name, it most likely asks for a partner in words that we do not know.
        self.lacks_partner = True
        self.pass_over(text, _("Not understood"))
        self.warn(_("The remark “%(text)s” is left out.") % {"text": text[:60]})


def is_name(word: Word) -> bool:
    """Anything may be a name, such as a nickname, unless it is known to be something else."""
    text = word.text
    if word.is_aside or word_meaning(text) or is_placeholder(text) or is_ditto(text):
        return False
    if text.isdigit():
        return len(text) > 3 or (text.startswith("0") and len(text) > 1)
    if looks_like_person(text) and (has_han(text) or not text[0].islower()):
        return True
    return not remark_meaning(text)
