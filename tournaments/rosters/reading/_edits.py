"""What the user changed in the preview: any entry may be edited, dropped or added."""

import re
from collections.abc import Mapping

from django.utils.translation import gettext as _

from core.errors import Refused
from core.text import clean_name
from tournaments.rosters.reading._characters import HAN
from tournaments.rosters.reading._roster import ListedEntry, ListedPlayer, Note, Roster, Status
from tournaments.rosters.reading.columns import DETAILS

Edits = Mapping[tuple[int, int], Mapping[str, str]]
"""By an entry's row and part, the text of `players`, `status` or a detail. A row with no entry gets one."""

_BETWEEN_NAMES = re.compile(rf"[/／、，;；]|(?<=[{HAN}]),|(?<=[{HAN}]{{2}})\s+(?=[{HAN}]{{2}})")


def apply_edits(roster: Roster, edits: Edits) -> None:
    found = {(entry.row, entry.part): entry for entry in roster.listed}
    for (row, part), changes in sorted(edits.items()):
        if (entry := found.get((row, part))) is None:
            if not changes.get("players", "").strip():
                continue
            entry = ListedEntry(row, [], part=part)
            after = next((i for i, other in enumerate(roster.listed) if other.row > row), len(roster.listed))
            roster.listed.insert(after, entry)
            roster.warnings[:] = [note for note in roster.warnings if note.row != row]
        _edit(entry, changes, roster)


def _edit(entry: ListedEntry, changes: Mapping[str, str], roster: Roster) -> None:
    if unknown := changes.keys() - {"players", "status", *DETAILS}:
        raise Refused("unknown_field", _("An entry has no “%(name)s”.") % {"name": min(unknown)[:60]})
    # The user has looked at the entry, so the reader's doubts about it are settled.
    entry.problems.clear()
    if "players" in changes:
        entry.warnings.clear()
        _rename(entry, changes["players"], roster)
        if entry.status is Status.SEEKS_PARTNER and len(entry.people) > 1:
            entry.status = Status.ADMITTED
    if "status" in changes:
        if changes["status"] not in list(Status):
            raise Refused(
                "unknown_field", _("An entry has no “%(name)s”.") % {"name": changes["status"][:60]}
            )
        entry.status = Status(changes["status"])
    for name in changes.keys() & DETAILS.keys():
        if old := entry.details.get(name):
            for row in entry.rows:
                roster.pass_over(row, str(old), _("Changed by you"))
        try:
            entry.set_detail(name, DETAILS[name].parse(clean_name(changes[name])))
        except ValueError as error:
            entry.problems.append(Note(str(error), entry.row))


def _rename(entry: ListedEntry, text: str, roster: Roster) -> None:
    """A name that stays keeps what the list said of that player."""
    names = [name for part in _BETWEEN_NAMES.split(text) if (name := clean_name(part))]
    before = {person.name: person for person in entry.people}
    entry.people = [before.pop(name, ListedPlayer(name, row=entry.row)) for name in names]
    for person in before.values():
        roster.pass_over(person.row, person.name, _("Changed by you"))
