"""Groups rows into entries, and checks them against each other."""

from collections import Counter, defaultdict
from collections.abc import Callable
from statistics import multimode

from django.utils.translation import gettext as _

from tournaments.rosters.reading._names import comparable
from tournaments.rosters.reading._roster import Kind, ListedEntry, Note, Roster
from tournaments.rosters.reading._rows import Line

_MAX_NAME_LENGTH = 60


def build_entries(lines: list[Line], kind: Kind | None, roster: Roster, *, pair_up: bool = False) -> None:
    """With no `kind`, the entries are of whichever kind most of them are."""
    if pair_up:
        groups = [lines[index : index + 2] for index in range(0, len(lines), 2)]
    else:
        groups = _groups(lines, kind)
    entries = [_merge_lines(group, roster) for group in groups]
    if not entries:
        return
    if kind is None:
        usual = _usual_size(entries)
        kind = Kind.INDIVIDUAL if usual == 1 else Kind.PAIR if usual < 4 else Kind.TEAM
    roster.entries = _without_duplicates(entries, roster)
    for entry in roster.entries:
        if problem := _size_problem(entry, kind) or _length_problem(entry):
            roster.problems.append(Note(problem, entry.row))
    _check_seeds(roster)
    _warn_of_namesakes(roster)


def _usual_size(entries: list[ListedEntry]) -> int:
    sizes = multimode(len(entry.players) for entry in entries)
    return 2 if 2 in sizes else max(sizes)


def _groups(lines: list[Line], kind: Kind | None) -> list[list[Line]]:
    alone = [[line] for line in lines]
    if not lines or kind is Kind.INDIVIDUAL:
        return alone
    per_row = _usual_size([line.entry for line in lines])
    if per_row > 2 or (per_row == 2 and kind is Kind.PAIR):
        return alone
    keys: list[Callable[[Line], str]] = [lambda line: line.entry.name, lambda line: line.number]
    if kind is not None:
        keys.append(lambda line: line.entry.club)
    # Two clubs may each have a "First team".
    if all(len(group) > 1 for group in _grouped_by(lines, _name_and_club, per_row)):
        keys.insert(0, _name_and_club)
    fitting = []
    for key in keys:
        groups = _grouped_by(lines, key, per_row)
        several = [group for group in groups if len({tuple(line.entry.players) for line in group}) > 1]
        # Two pairs that happen to share a name do not make it a list of teams.
        needed = len(groups) if per_row == 2 and kind is None else len(groups) / 2
        only_first_is_named = len(lines) * per_row > 2 and not any(map(key, lines[1:]))
        if several and len(several) >= needed and (kind is Kind.TEAM or not only_first_is_named):
            fitting.append(groups)
    if kind is not Kind.TEAM and per_row == 1:
        fitting.sort(key=lambda groups: any(len(group) != 2 for group in groups))
    return fitting[0] if fitting else alone


def _name_and_club(line: Line) -> str:
    return f"{line.entry.name}|{line.entry.club}" if line.entry.name else ""


def _grouped_by(lines: list[Line], key: Callable[[Line], str], per_row: int) -> list[list[Line]]:
    """A blank key continues the group above, as a merged cell does once it is saved as CSV."""
    groups: dict[str | int, list[Line]] = defaultdict(list)
    current: str | int | None = None
    for index, line in enumerate(lines):
        if text := comparable(key(line)):
            current = text
        elif not isinstance(current, str) or len(line.entry.players) > per_row:
            current = index
        groups[current].append(line)
    return list(groups.values())


def _merge_lines(group: list[Line], roster: Roster) -> ListedEntry:
    entry = group[0].entry
    for part in (line.entry for line in group[1:]):
        entry.players += part.players
        entry.more_rows.append(part.row)
        if entry.club and part.club and entry.club != part.club:
            message = _("The entry's players are from different clubs. It is listed under “%(club)s”.")
            roster.warnings.append(Note(message % {"club": entry.club}, part.row))
        for name, value in part.details.items():
            setattr(entry, name, getattr(entry, name) or value)
    return entry


def _without_duplicates(entries: list[ListedEntry], roster: Roster) -> list[ListedEntry]:
    """One name twice may be two people. The same two or more names twice is one entry."""
    first_rows: dict[tuple[str, ...], int] = {}
    unique = []
    for entry in entries:
        key = (comparable(entry.name), comparable(entry.club), *sorted(map(comparable, entry.players)))
        if len(entry.players) > 1 and key in first_rows:
            message = _("This repeats row %(row)d and is left out.") % {"row": first_rows[key]}
            roster.warnings.append(Note(message, entry.row))
        else:
            first_rows[key] = entry.row
            unique.append(entry)
    return unique


def _size_problem(entry: ListedEntry, kind: Kind) -> str:
    count = len(entry.players)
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
            roster.problems.append(Note(message % {"seed": entry.seed, "row": holder.row}, entry.row))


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
