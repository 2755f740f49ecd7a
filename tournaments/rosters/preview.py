"""Lays each row of a list beside what was read from it."""

from dataclasses import dataclass, field

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.models import Sex
from core.forms import BoundedForm
from tournaments.rosters.importing import Plan
from tournaments.rosters.matching import Candidate
from tournaments.rosters.reading import DETAILS, STATUS_LABELS, ListedEntry, Note, Reading, SourceRow, Status
from tournaments.selectors.identities import Identity


@dataclass
class ShownEntry:
    listed: ListedEntry
    # None for one that is not to be imported.
    candidate: Candidate | None = None

    @property
    def key(self) -> str:
        return f"{self.listed.row}.{self.listed.part}"

    @property
    def status(self) -> str:
        return "" if self.listed.status is Status.ADMITTED else str(STATUS_LABELS[self.listed.status])

    @property
    def people(self) -> list[tuple[str, Identity | None, list[str]]]:
        """Each player's name, who that is, and what else the list says of them."""
        identities = iter(self.candidate.identities if self.candidate else ())
        return [
            (
                person.name,
                next(identities, None),
                [str(Sex(text).label) if name == "sex" else text for name, text in person.details.items()],
            )
            for person in self.listed.people
        ]

    @property
    def details(self) -> list[tuple[str, object]]:
        return [(str(DETAILS[name].title), value) for name, value in self.listed.details.items() if value]


@dataclass
class ShownRow:
    source: SourceRow
    entries: list[ShownEntry] = field(default_factory=list)
    # The first row of the entry that this row adds to.
    continues: int | None = None
    problems: list[Note] = field(default_factory=list)
    warnings: list[Note] = field(default_factory=list)


class EntryEditor(BoundedForm):
    """It is only drawn. `ChoicesForm` reads back the fields that were touched."""

    players = forms.CharField(label=_("Players, with a / between names"))
    status = forms.ChoiceField(label=_("What to do with it"))

    def __init__(self, shown: ShownEntry) -> None:
        listed = shown.listed
        initial = listed.details | {"players": " / ".join(listed.players), "status": listed.status.value}
        super().__init__(
            initial=initial, prefix=f"edit.{shown.key}", auto_id=True, use_required_attribute=False
        )
        self.key = shown.key
        statuses = dict.fromkeys([Status.ADMITTED, Status.WAITING, listed.status, Status.DROPPED])
        self.fields["status"].widget.choices = [(status.value, STATUS_LABELS[status]) for status in statuses]
        self.fields.update({name: forms.CharField(label=column.title) for name, column in DETAILS.items()})
        self.order_fields(["players", "name", "club", "status"])

    def add_prefix(self, field_name: str) -> str:
        return f"{self.prefix}.{field_name}"


def rows_of(reading: Reading, plan: Plan) -> dict[int, ShownRow]:
    rows = {source.number: ShownRow(source) for source in reading.source}
    candidates = {id(candidate.listed): candidate for candidate in plan.candidates}
    for listed in reading.roster.listed:
        rows[listed.row].entries.append(ShownEntry(listed, candidates.get(id(listed))))
        for number in listed.more_rows:
            rows[number].continues = listed.row
    for note in plan.problems:
        if note.row in rows:
            rows[note.row].problems.append(note)
    for note in plan.warnings:
        if note.row in rows:
            rows[note.row].warnings.append(note)
    return rows


def entry_at(rows: dict[int, ShownRow], number: int | None, part: int) -> ShownEntry | None:
    """The entry that the row belongs to. A row with none gives an empty one, to be filled in."""
    if number not in rows:
        return None
    row = rows[number]
    entries = row.entries or rows[row.continues or number].entries
    return next(
        (shown for shown in entries if shown.listed.part == part),
        ShownEntry(ListedEntry(number, [], part=part)),
    )
