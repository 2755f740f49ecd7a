"""Checks the entries against each other, and gives a note for each that is not admitted."""

import re
from collections import Counter
from dataclasses import replace

from django.utils.translation import gettext as _

from accounts.names import comparable
from tournaments.rosters.reading._names import has_han, looks_like_person
from tournaments.rosters.reading._roster import Kind, ListedEntry, Note, Roster, Status

_MAX_NAME_LENGTH = 60
_STAND_IN = re.compile(r"(?i).?(?:某+|[x×*]{2,})|.*姓名\d?|[请請]?[填输輸][写寫入].*|必填")


def mark_repeats(roster: Roster) -> None:
    """One name twice may be two people. The same two or more names twice is one entry."""
    earlier: dict[tuple[str, ...], ListedEntry] = {}
    for entry in roster.listed:
        if all(_STAND_IN.fullmatch(name) for name in entry.players):
            entry.status = Status.EXAMPLE
        key = tuple(sorted(map(comparable, entry.players)))
        first = earlier.get(key)
        if first and entry.status is Status.WITHDRAWN and (len(key) > 1 or first.club == entry.club):
            earlier.pop(key).status = Status.WITHDRAWN
        elif entry.status.is_left_out:
            continue
        elif first and len(key) > 1:
            entry.status = Status.REPEATED
            entry.warnings.append(
                Note(_("This repeats row %(row)d and is left out.") % {"row": first.row}, entry.row)
            )
        else:
            earlier[key] = entry


def check_entries(roster: Roster, kind: Kind) -> None:
    for entry in roster.listed:
        if message := _status_note(entry.status):
            roster.warnings.append(Note(message % {"text": " / ".join(entry.players)[:60]}, entry.row))
        if entry.status is Status.REPEATED or not entry.status.is_left_out:
            roster.warnings += entry.warnings
        if entry.status is Status.WAITING and kind is Kind.PAIR and len(entry.people) == 1:
            entry.status = Status.SEEKS_PARTNER
        if entry.status in (Status.ADMITTED, Status.WAITING):
            roster.problems += [replace(note, part=entry.part) for note in entry.problems]
            if problem := _size_problem(entry, kind) or _length_problem(entry):
                roster.problems.append(Note(problem, entry.row, entry.part))
    _check_seeds(roster)
    _warn_of_namesakes(roster)


def _status_note(status: Status) -> str:
    notes = {
        Status.WAITING: _("“%(text)s” is held for the waiting list."),
        Status.SEEKS_PARTNER: _("“%(text)s” is looking for a partner, and is not entered yet."),
        Status.WITHDRAWN: _("“%(text)s” has withdrawn or cancelled, and is left out."),
        Status.OFFICIAL: _("“%(text)s” is an official, not a player, and is left out."),
        Status.EXAMPLE: _("“%(text)s” is an example and is left out."),
        Status.DROPPED: _("“%(text)s” is left out, as you chose."),
        Status.HIDDEN: _("“%(text)s” is in a hidden row and is left out."),
    }
    return notes.get(status, "")


def is_doubtful_name(name: str) -> bool:
    is_odd = has_han(name) or len(name.split()) > 4 or re.fullmatch(r"[1-9]\d+", name)
    return bool(is_odd) and not looks_like_person(name)


def doubt_names(roster: Roster) -> None:
    """A nickname is a fine name, but so would be any remark that the reader does not know."""
    names = {name for entry in roster.listed for name in entry.players}
    for entry in roster.listed:
        if entry.players == ["张三", "李四"] and len(names) > 2 and "王五" not in names:
            entry.warnings.append(Note(_("Check whether this entry is only an example."), entry.row))
        for person in entry.people:
            if is_doubtful_name(person.name):
                message = _("“%(text)s” does not look like a name, but is read as one.")
                entry.warnings.append(Note(message % {"text": person.name[:60]}, person.row))


def _size_problem(entry: ListedEntry, kind: Kind) -> str:
    count = len(entry.players)
    if count == 0:
        return _("Every player needs a name.")
    if kind is Kind.INDIVIDUAL and count != 1:
        message = _("One name is expected, but there are %(count)d: %(names)s.")
    elif kind is Kind.PAIR and count == 1:
        message = _("“%(names)s” has no partner. Add one, or put a / between two names.")
    elif kind is Kind.PAIR and count != 2:
        message = _("A pair has two names, but there are %(count)d: %(names)s.")
    elif kind is Kind.TEAM and count == 1:
        message = _("“%(names)s” is alone. Give the rows of one team the same team name.")
    else:
        return ""
    return message % {"count": count, "names": " / ".join(entry.players)[:200]}


def _length_problem(entry: ListedEntry) -> str:
    longest = max([*entry.players, entry.name, entry.club], key=len)
    if len(longest) <= _MAX_NAME_LENGTH:
        return ""
    return _("“%(text)s…” is longer than 60 characters.") % {"text": longest[:20]}


def _check_seeds(roster: Roster) -> None:
    holders: dict[int, ListedEntry] = {}
    for entry in roster.entries:
        if entry.seed and (holder := holders.setdefault(entry.seed, entry)) is not entry:
            message = _("Seed %(seed)d is already given in row %(row)d.")
            roster.problems.append(
                Note(message % {"seed": entry.seed, "row": holder.row}, entry.row, entry.part)
            )


def _warn_of_namesakes(roster: Roster) -> None:
    first_rows: dict[str, int] = {}
    seen: Counter[str] = Counter()
    for entry in roster.entries:
        for name in entry.players:
            key = comparable(name)
            first_rows.setdefault(key, entry.row)
            seen[key] += 1
            if seen[key] == 2:
                message = _("“%(name)s” is also in row %(row)d. They are taken to be different people.")
                roster.warnings.append(Note(message % {"name": name, "row": first_rows[key]}, entry.row))
