"""The preview's controls, read back as choices for the reader."""

import re
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from tournaments.rosters.reading import ENCODINGS, Choices, Kind, Role

ROLE_LABELS = {
    Role.PLAYERS: _("Players' names"),
    Role.NAME: _("Team name"),
    Role.CLUB: _("Club or workplace"),
    Role.SEED: _("Seed number"),
    Role.NUMBER: _("Serial number"),
    Role.SURNAME: _("Surname alone"),
    Role.IGNORE: _("Do not read"),
}


class _RowsField(forms.Field):
    widget = forms.MultipleHiddenInput

    def to_python(self, value: Any) -> frozenset[int]:
        """Each value may hold several row numbers, because an entry may span several rows."""
        return frozenset(int(row) for rows in value or () for row in re.findall(r"[0-9]{1,7}", rows))


class ChoicesForm(forms.Form):
    encoding = forms.ChoiceField(choices=ENCODINGS, required=False)
    sheet = forms.CharField(required=False, strip=False)
    header_row = forms.IntegerField(min_value=0, required=False)
    skip = _RowsField(required=False)
    namesake = _RowsField(required=False)
    pair_up = forms.BooleanField(required=False)
    all_new = forms.BooleanField(required=False)

    def choices(self, kind: Kind) -> Choices:
        roles = {
            int(column[1]): Role(role)
            for field, role in self.data.items()
            if (column := re.fullmatch(r"column([0-9]{1,5})", field)) and role in ROLE_LABELS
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
        )
