"""Reads a typed list: a group chat's numbered chain (接龙), or a form's labelled lines."""

import re
from functools import cached_property
from statistics import mode

from django.utils.translation import gettext as _

from tournaments.rosters.reading._characters import simplified
from tournaments.rosters.reading._chat_lines import EXAMPLE, ChatLine, numbered_rules, parse_lines
from tournaments.rosters.reading._headers import Role, names_players, role_of
from tournaments.rosters.reading._line import Line, is_name
from tournaments.rosters.reading._names import (
    PHONE,
    Word,
    has_han,
    is_placeholder,
    looks_like_club,
    looks_like_person,
    looks_like_team,
    split_words,
)
from tournaments.rosters.reading._remarks import remark_meaning
from tournaments.rosters.reading._roster import SIZES, Kind, ListedEntry, Status
from tournaments.rosters.reading._sections import Section
from tournaments.rosters.reading._sheets import Row
from tournaments.rosters.reading.columns import (
    Cell,
    Club,
    Detail,
    Officials,
    Players,
    Reserves,
    Seed,
    TeamName,
)


def read_chat(rows: list[Row], kind: Kind | None, section: Section) -> list[Line]:
    return _ChatReader(parse_lines(rows), kind, section).lines()


class _ChatReader:
    def __init__(self, texts: list[ChatLine], kind: Kind | None, section: Section) -> None:
        self.texts, self.kind, self.section, self.roster = texts, kind, section, section.roster
        self.rules = numbered_rules(texts)
        named = [(i, text) for i, text in enumerate(texts) if text.has_names and i not in self.rules]
        # Whatever comes before the first numbered entry is the announcement.
        self.first = next((index for index, text in named if text.numbering), None)
        listed = [text for index, text in named if index >= (self.first or 0) and text.people]
        usual = mode([text.people for text in listed] or [len(text.words) for text in texts] or [0])
        self.size = SIZES.get(kind, usual) if kind else usual
        led_by_club = sum(looks_like_club(text.words[0].text) for text in listed)
        # What a word before the names is, and what one after them is, if the list's example says.
        self.leading: Role | None = Club if led_by_club > 1 and 2 * led_by_club >= len(listed) else None
        self.trailing: Role | None = None
        # The labels that the entry being read has had.
        self.labels: set[str] = set()

    def lines(self) -> list[Line]:
        lines: list[Line] = []
        # An entry that the labelled lines below it add to.
        record: Line | None = None
        for index, text in enumerate(self.texts):
            row = text.row.number
            self.roster.use(row, text.numbering)
            # Officials named in the announcement are not those of the numbered list below it.
            if (
                index == self.first
                and self.section.status is Status.OFFICIAL
                and self.texts[index - 1].has_names
            ):
                self.section.status = Status.ADMITTED
            if not re.search(r"\w", text.text):
                self.roster.row_reasons.setdefault(row, _("Names no player"))
            elif record and self._continues(record, text):
                record.entry.more_rows.append(row)
                self._read_into(record, text)
            elif self._is_heading(index, text):
                record = None
            elif self._is_entry(index, text):
                part = lines[-1].entry.part + 1 if lines and lines[-1].entry.row == row else 0
                lines.append(line := Line(ListedEntry(row, [], part=part), self.roster))
                self.labels = set()
                self._read_into(line, text)
                self.section.apply(line)
                record = line if text.fields or not line.entry.people else None
                if (
                    self.first is not None
                    and not (text.numbering or text.fields or part)
                    and line.entry.status is Status.ADMITTED
                ):
                    line.warn(_("“%(text)s” has no number, and is read as an entry.") % {"text": text.text})
            else:
                self._leave_out(index, text)
        written = {text.row.number: text.text for text in self.texts}
        for row in (row for line in lines if not line.entry.people for row in line.entry.rows):
            self.roster.word_reasons.pop(row, None)
            self.roster.leave_out(row, written[row])
        return [line for line in lines if line.entry.people]

    def _continues(self, record: Line, text: ChatLine) -> bool:
        if text.numbering or EXAMPLE.match(text.text):
            return False
        if not text.fields:
            return not record.entry.people and text.has_names
        if text.words or (text.is_notice and not text.text.startswith(("备注", "備註"))):
            return False
        role, label, value = text.fields[0]
        if issubclass(role, Detail):
            is_next = role is TeamName and record.entry.people and self._starts_with_name
            return not record.entry.details.get(role.key) and not is_next
        if role is Reserves and self.kind is not Kind.TEAM and len(split_words(value)) >= self.size == 2:
            return False
        # The same label again starts the next entry, except in a form with a line for each player.
        is_open = len(record.entry.people) < self.size or self.kind is Kind.TEAM or bool(record.entry.name)
        return not names_players(role) or label not in self.labels or is_open

    @cached_property
    def _starts_with_name(self) -> bool:
        roles = (role for text in self.texts for role, _label, _value in text.fields)
        return next((role for role in roles if role is TeamName or names_players(role)), None) is TeamName

    def _is_heading(self, index: int, text: ChatLine) -> bool:
        if text.numbering and not re.match("[一二三四五六七八九十]", text.numbering):
            return False
        following = self.texts[index + 1 : index + 2]
        heads_names = bool(following) and following[0].has_names
        is_title = index == 0 and not (looks_like_team(text.text) or text.text.endswith((":", "：")))
        if self.section.take_heading(
            text.row.number, text.text, may_name=heads_names and not is_title and not text.numbering
        ):
            return True
        heads_list = heads_names and following[0].numbering and not text.words and not text.labels_players
        if heads_list and not text.is_notice and self.section.take_fields(text.row.number, text.text):
            self.roster.row_reasons[text.row.number] = _("Not an entry")
            return True
        return False

    def _is_entry(self, index: int, text: ChatLine) -> bool:
        if index in self.rules or text.is_notice:
            return False
        if text.fields and not text.words:
            starts_record = any(role in (TeamName, Club) and value for role, _label, value in text.fields)
            return (text.labels_players or starts_record) and (self.first is None or index >= self.first)
        if self.first is None:
            return text.has_names or (len(text.words) <= 2 and not text.is_prose)
        if index < self.first:
            return bool(text.numbering) and not text.is_prose
        # A nickname may be four characters long, but a pair has two.
        is_long = any(len(word.text) > 7 and has_han(word.text) for word in text.words[:1])
        is_rule = is_long or (self.size > 1 and len(text.words) == 1 and has_han(text.text) and text.is_prose)
        return text.has_names or (bool(text.numbering) and not is_rule)

    def _leave_out(self, index: int, text: ChatLine) -> None:
        if example := EXAMPLE.match(simplified(text.text)):
            self._learn_format(text.text[example.end() :])
        is_announcement = self.first is not None and index < self.first
        if is_announcement and not text.numbering and text.people < 2 and not text.labels_players:
            self.roster.row_reasons[text.row.number] = _("Title or announcement")
        else:
            self.roster.leave_out(text.row.number, text.text)

    def _learn_format(self, example: str) -> None:
        roles = [role_of(word) for word in re.split(r"[\s+＋/、,，-]+", example.strip())]
        if any(map(names_players, roles)):
            self.leading = roles[0] if roles[0] in (TeamName, Club) else None
            self.trailing = roles[-1] if roles[-1] in (TeamName, Club) else None

    def _read_into(self, record: Line, text: ChatLine) -> None:
        self.labels.update(label for _role, label, _value in text.fields)
        # Notes and marks go by the row that is being read.
        first_row, record.entry.row = record.entry.row, text.row.number
        if text.seed:
            record.set_detail(Seed.key, int(re.sub(r"\D", "", text.seed)[:6]) or None, text.seed)
        if text.title:
            record.set_detail(self._key_of_title(text.title), text.title, text.title)
        self._read_words(record, text.words)
        for role, label, value in text.fields:
            self._read_field(record, role, label, value)
        if crossed := re.search("[❌✖✘🚫]", text.text):
            record.warn(
                _("Check whether this entry plays: its remark says “%(text)s”.") % {"text": crossed[0]}
            )
        if text.row.is_hidden or text.row.struck or re.fullmatch("~~.+~~", text.text):
            record.set_status(Status.HIDDEN if text.row.is_hidden else Status.WITHDRAWN)
        record.entry.row = first_row

    def _key_of_title(self, title: str) -> str:
        return (
            "club"
            if looks_like_club(title) or (self.leading is Club and not looks_like_team(title))
            else "name"
        )

    def _read_field(self, line: Line, role: Role, label: str, value: str) -> None:
        line.use(label)
        words = split_words(value)
        if not value or (is_placeholder(value) and not names_players(role)):
            line.pass_over(value, _("Stands for an empty cell"))
        elif (role is Officials and len(words) > 2 and not line.entry.people) or (
            role in (TeamName, Club) and has_han(value) and len(words) > 1
        ):
            role.read(Cell(words[0].text), line)
            self._read_words(line, words[1:])
        elif role is Players:
            self._read_words(line, words)
        else:
            role.read(
                Cell(
                    value, label, tuple(line.entry.people[-1:] if line.entry.more_rows else line.entry.people)
                ),
                line,
            )

    def _read_words(self, line: Line, words: list[Word]) -> None:
        rest = []
        if (
            len(words) > 2
            and words[0].is_aside
            and is_name(first := Word(words[0].text))
            and not PHONE.search(first.text)
        ):
            line.set_detail(self._key_of_title(first.text), first.text, first.text)
            words = words[1:]
        for word in words:
            key = "name" if looks_like_team(word.text) else "club" if looks_like_club(word.text) else ""
            if key and not remark_meaning(word.text) and (is_name(word) or word.is_aside):
                line.set_detail(key, word.text, word.text)
            else:
                rest.append(word)
        line.add_words(self._without_extra_words(line, rest))

    def _without_extra_words(self, line: Line, words: list[Word]) -> list[Word]:
        """Finds the words that are no names, in a line that has more than an entry needs."""
        names = [index for index, word in enumerate(words) if is_name(word)]
        people = [index for index in names if looks_like_person(words[index].text)]
        if len(people) > self.size:
            # A remark in English starts in lower case.
            people = [index for index in people if not words[index].text[0].islower()]
        if len(names) == self.size + 1 and self.leading and not line.entry.details.get(self.leading.key):
            people = names[1:]
        elif len(names) == self.size + 1 and self.trailing and not line.entry.details.get(self.trailing.key):
            people = names[:-1]
        elif len(names) <= self.size or len(people) < self.size:
            # No nickname is a whole sentence.
            sentences = [
                i for i in names[1:] if i not in people and has_han(words[i].text) and len(words[i].text) > 5
            ]
            return [Word(w.text, w.is_aside or i in sentences) for i, w in enumerate(words)]
        extra = [index for index in names if index not in people]
        if not people or any(
            people[0] < index < people[-1] and len(words[index].text) < 4 for index in extra
        ):
            return words
        before, after = [i for i in extra if i < people[0]], [i for i in extra if i > people[-1]]
        taken = []
        for found, role in ((before, self.leading or TeamName), (after, self.trailing)):
            if (
                len(found) == 1
                and role
                and not line.entry.details.get(role.key)
                and (self.size > 1 or role is Club)
            ):
                taken += found
                role.read(Cell(words[found[0]].text), line)
                if found is before and not self.leading:
                    line.warn(_("“%(text)s” is taken to be the team's name.") % {"text": line.entry.name})
        return [Word(w.text, w.is_aside or i in extra) for i, w in enumerate(words) if i not in taken]
