from collections.abc import Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.models import Club
from tournaments.console.forms._fields import column_fields, shown_for
from tournaments.formats.presets import PRESETS
from tournaments.wording.labels import SCHEMES

_FIELDS = (
    "name",
    "is_online",
    "format",
    "team_size",
    "team_format",
    "is_duplicate",
    "board_count",
    "round_count",
    "group_count",
    "double_round_robin",
    "knockout_size",
    "third_place",
    "match_minutes",
)


class NewTournamentForm(forms.Form):
    """Asks only for the settings that round 1 needs. `clubs` are those that the visitor organises."""

    def __init__(self, data: Any, clubs: Sequence[Club], chosen: str) -> None:
        super().__init__(data)
        self._clubs = {club.slug: club for club in clubs}
        if len(clubs) > 1:
            choices = [(club.slug, club.name) for club in clubs]
            self.fields["club"] = forms.ChoiceField(label=_("Held by"), choices=choices, initial=chosen)
        self.fields.update(column_fields(*_FIELDS))
        self.fields["name"].widget.attrs["autofocus"] = True
        self.fields["scheme"] = forms.ChoiceField(
            label=_("Scoring"), choices=list(SCHEMES.items()), initial="standard", widget=forms.RadioSelect
        )
        shown_for(self.fields["scheme"], "ordinary")

    def chosen_club(self) -> Club:
        return self._clubs[self.cleaned_data.get("club") or next(iter(self._clubs))]

    def settings(self) -> dict[str, Any]:
        scoring = {} if self.cleaned_data["is_duplicate"] else PRESETS[self.cleaned_data["scheme"]].to_json()
        return {name: self.cleaned_data[name] for name in _FIELDS} | {"scoring": scoring}
