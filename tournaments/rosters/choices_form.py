"""The preview's controls, read back as choices for the reader."""

import re
from typing import Any

from django import forms

from core.forms import BoundedForm
from tournaments.rosters.reading import COLUMNS, ENCODINGS, Choices, Kind

_EDIT = re.compile(r"edit\.([0-9]{1,7})\.([0-9]{1,3})\.(\w+)")


class _RowsField(forms.Field):
    widget = forms.MultipleHiddenInput

    def to_python(self, value: Any) -> frozenset[int]:
        """Each value may hold several row numbers, because an entry may span several rows."""
        return frozenset(int(row) for rows in value or () for row in re.findall(r"[0-9]{1,7}", rows))


class ChoicesForm(BoundedForm):
    encoding = forms.ChoiceField(choices=ENCODINGS, required=False)
    sheet = forms.CharField(required=False, strip=False)
    header_row = forms.IntegerField(min_value=0, required=False)
    skip = _RowsField(required=False)
    namesake = _RowsField(required=False)
    pair_up = forms.BooleanField(required=False)
    all_new = forms.BooleanField(required=False)
    page = forms.IntegerField(required=False)
    # The row and part of the entry whose editor is open.
    editing = forms.RegexField(r"^[0-9]{1,7}\.[0-9]{1,3}$", required=False)

    def edits(self) -> dict[tuple[int, int], dict[str, str]]:
        """From the fields `edit.ROW.PART.WHAT`. Of two with one name, the later is the newer."""
        edits: dict[tuple[int, int], dict[str, str]] = {}
        for field, text in self.data.items():
            if edit := _EDIT.fullmatch(field):
                edits.setdefault((int(edit[1]), int(edit[2])), {})[edit[3]] = text
        return edits

    def choices(self, kind: Kind) -> Choices:
        roles = {
            int(column[1]): role
            for field, role in self.data.items()
            if (column := re.fullmatch(r"column([0-9]{1,5})", field)) and role in COLUMNS
        }
        chosen = self.cleaned_data
        return Choices(
            kind=kind,
            encoding=chosen["encoding"],
            sheet=chosen["sheet"],
            header_row=chosen["header_row"],
            roles=roles,
            skipped_rows=chosen["skip"],
            pair_up=chosen["pair_up"],
            edits=self.edits(),
        )
