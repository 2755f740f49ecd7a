"""Joins the rows that make one entry, and settles who of its people play."""

import re
from collections import defaultdict
from collections.abc import Callable
from statistics import multimode

from django.utils.translation import gettext as _

from accounts.names import comparable
from tournaments.rosters.reading._line import Line
from tournaments.rosters.reading._names import looks_like_person
from tournaments.rosters.reading._roster import SIZES, Kind, ListedEntry, Note, Roster, Status


def build_entries(lines: list[Line], kind: Kind | None, roster: Roster, *, pair_up: bool = False) -> Kind:
    """With no `kind`, the entries are of whichever kind most of them are. Returns the kind."""
    if pair_up:
        paired = [line for line in lines if line.entry.status is Status.ADMITTED]
        groups = [paired[index : index + 2] for index in range(0, len(paired), 2)]
        groups += [[line] for line in lines if line.entry.status is not Status.ADMITTED]
    else:
        groups = _groups(lines, kind)
    if kind is None:
        sizes = [size for group in groups if (size := _playing(group))]
        usual = _usual(sizes) if sizes else 2
        kind = Kind.INDIVIDUAL if usual == 1 else Kind.PAIR if usual < 4 else Kind.TEAM
    # If one captain is named again among the players, then a captain who is not does not play.
    repeats_captains = any(_repeats_captain(line.entry) for line in lines)
    for group in groups:
        roster.listed += _entries_of(group, kind, roster, repeats_captains=repeats_captains)
    return kind


def _repeats_captain(entry: ListedEntry) -> bool:
    return any(person.is_captain and entry.players.count(person.name) > 1 for person in entry.people)


def _playing(group: list[Line]) -> int:
    people = [p for line in group if line.entry.status is Status.ADMITTED for p in line.entry.people]
    return len({person.name for person in people if not person.is_reserve})


def usual_size(entries: list[ListedEntry]) -> int:
    return _usual([sum(not p.is_reserve for p in entry.people) or len(entry.people) for entry in entries])


def _usual(sizes: list[int]) -> int:
    commonest = multimode(sizes)
    return 2 if 2 in commonest else max(commonest)


def _groups(lines: list[Line], kind: Kind | None) -> list[list[Line]]:
    alone = [[line] for line in lines]
    if not lines or kind is Kind.INDIVIDUAL:
        return alone
    per_row = usual_size([line.entry for line in lines])
    are_named_pairs = kind is None and any(line.entry.part and line.entry.name for line in lines)
    if per_row > 2 or (per_row == 2 and (kind is Kind.PAIR or are_named_pairs)):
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
    by_division = _pairs_by_division(lines, kind) if per_row == 1 else []
    if by_division and (not fitting or any(len(group) != len(by_division[0]) for group in fitting[0])):
        for line in lines:
            line.entry.set_detail("division", "")
        return by_division
    return fitting[0] if fitting else alone


def _pairs_by_division(lines: list[Line], kind: Kind | None) -> list[list[Line]]:
    """Under 组别, 第一组 beside each two names numbers the pairs, and is no division."""
    groups = _grouped_by(lines, lambda line: line.entry.extras.get("division", ""), 1)
    labels = [group[0].entry.extras.get("division", "") for group in groups]
    counts = all(
        re.fullmatch(r"第?[\d一二三四五六七八九十A-Z]+[组組对對队隊]?|(?i:group) ?\w+", label)
        for label in labels
    )
    if kind is Kind.TEAM:
        is_unnamed = not any(line.entry.name or line.entry.club for line in lines)
        return groups if counts and is_unnamed else []
    return groups if counts and 2 * sum(len(group) == 2 for group in groups) > len(groups) else []


def _name_and_club(line: Line) -> str:
    return f"{line.entry.name}|{line.entry.club}" if line.entry.name else ""


def _grouped_by(lines: list[Line], key: Callable[[Line], str], per_row: int) -> list[list[Line]]:
    """A blank key continues the group above, as a merged cell does once it is saved as CSV."""
    groups: dict[str | int, list[Line]] = defaultdict(list)
    current: str | int | None = None
    for index, line in enumerate(lines):
        if text := comparable(key(line)):
            current = text
        elif not isinstance(current, str) or _starts_anew(line, lines[index - 1], per_row):
            current = index
        groups[current].append(line)
    return list(groups.values())


def _starts_anew(line: Line, above: Line, per_row: int) -> bool:
    players = [person for person in line.entry.people if not person.is_captain and not person.is_reserve]
    return len(players) > per_row or line.entry.status is Status.SEEKS_PARTNER is not above.entry.status


def _entries_of(
    group: list[Line], kind: Kind, roster: Roster, *, repeats_captains: bool
) -> list[ListedEntry]:
    """The group's entry, and any of its rows that are set apart from it, such as its manager's."""
    playing = [line for line in group if line.entry.status is Status.ADMITTED]
    is_whole = sum(len(line.entry.people) for line in playing) >= SIZES.get(kind, 2)
    apart = [
        line
        for line in group
        if line.entry.status is Status.OFFICIAL or (is_whole and line.entry.status is not Status.ADMITTED)
    ]
    set_apart = {id(line) for line in apart}
    kept = [line for line in group if id(line) not in set_apart]
    if not kept:
        return [line.entry for line in apart]
    entry = _merge(kept, group, roster)
    if (
        kind is Kind.TEAM
        and id(group[0]) in set_apart
        and group[0].entry.status in (Status.WITHDRAWN, Status.WAITING)
    ):
        message = _("The remark in row %(row)d may be about the whole team. Say whether the team is entered.")
        entry.problems.append(Note(message % {"row": group[0].entry.row}, entry.row))
    _settle_captains(entry, kind, roster, repeats_captains=repeats_captains)
    _settle_reserves(entry, kind, roster)
    if entry.status is Status.SEEKS_PARTNER:
        # In 高峰 本人一个 求配, the words between are more of the remark.
        entry.people[1:] = [person for person in entry.people[1:] if looks_like_person(person.name)]
    is_alone = kind is Kind.PAIR and len(entry.people) == 1
    if entry.status is Status.ADMITTED and is_alone and any(line.lacks_partner for line in kept):
        entry.status = Status.SEEKS_PARTNER
    elif entry.status is Status.SEEKS_PARTNER and kind is Kind.INDIVIDUAL:
        entry.status = Status.ADMITTED
    elif entry.status is Status.SEEKS_PARTNER and kind is Kind.PAIR and len(entry.people) == 2:
        entry.status = Status.ADMITTED
        entry.warnings.append(
            Note(_("Check that these two are a pair: a remark seems to ask for a partner."), entry.row)
        )
    return [*(line.entry for line in apart), entry]


def _merge(kept: list[Line], group: list[Line], roster: Roster) -> ListedEntry:
    entry = kept[0].entry
    for part in (line.entry for line in kept[1:]):
        entry.people += part.people
        entry.more_rows += [row for row in part.rows if row != entry.row]
        entry.warnings += part.warnings
        entry.problems += part.problems
        if not entry.status.is_left_out and part.status is not Status.ADMITTED:
            entry.status = part.status
    for part in (line.entry for line in group if line.entry is not entry):
        for name, value in part.details.items():
            if (earlier := entry.details.get(name)) in (None, ""):
                entry.set_detail(name, value)
            elif value not in (None, "") and comparable(str(value)) != comparable(str(earlier)):
                roster.pass_over(part.row, str(value), _("An entry has only one"))
                message = _("“%(text)s” is left out, because the entry already has “%(kept)s”.")
                entry.warnings.append(Note(message % {"text": value, "kept": earlier}, part.row))
    return entry


def _settle_captains(entry: ListedEntry, kind: Kind, roster: Roster, *, repeats_captains: bool) -> None:
    """A captain who is also among the players is one person. Beside a full pair, a captain does not play."""
    players = {comparable(person.name): person for person in entry.people if not person.is_captain}
    count = sum(not person.is_reserve for person in players.values())
    is_full = count == SIZES[kind] if kind in SIZES else repeats_captains and count > 2 and count % 2 == 0
    people = []
    for person in entry.people:
        if not person.is_captain:
            people.append(person)
        elif same := players.get(comparable(person.name)):
            same.sex, same.contact = same.sex or person.sex, same.contact or person.contact
            same.member_number = same.member_number or person.member_number
            roster.use(person.row, person.name)
        elif is_full:
            roster.pass_over(person.row, person.name, _("An official"))
            message = _("“%(text)s” is an official, not a player, and is left out.") % {"text": person.name}
            entry.warnings.append(Note(message, person.row))
        else:
            people.append(players.setdefault(comparable(person.name), person))
    entry.people = people


def _settle_reserves(entry: ListedEntry, kind: Kind, roster: Roster) -> None:
    """A team's reserves come last. A pair has no place for one, and a pair that is itself a reserve waits."""
    players = [person for person in entry.people if not person.is_reserve]
    reserves = [person for person in entry.people if person.is_reserve]
    if reserves and len(players) < SIZES.get(kind, 1):
        for person in reserves:
            person.is_reserve = False
        if entry.status is Status.ADMITTED:
            entry.status = Status.WAITING
    elif kind is Kind.TEAM:
        entry.people = players + reserves
    else:
        entry.people = players
        for person in reserves:
            roster.pass_over(person.row, person.name, _("A reserve"))
            message = _(
                "The reserve “%(text)s” is left out. Bring them in as a substitute if they are needed."
            )
            entry.warnings.append(Note(message % {"text": person.name}, person.row))
