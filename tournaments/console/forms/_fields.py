"""Form fields for the tournament's own columns."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from tournaments.models import Format, Tournament

_SWISS = (Format.SWISS, Format.SWISS_KNOCKOUT)
_TWO_STAGES = (Format.SWISS_KNOCKOUT, Format.GROUPS_KNOCKOUT)

# The formats in which a setting has any effect.
_FORMATS = {
    "team_size": (Format.TEAM,),
    "team_format": (Format.TEAM,),
    "board_count": ("duplicate",),
    "round_count": (*_SWISS, Format.INDIVIDUAL),
    "keep_clubs_apart": _SWISS,
    "group_count": (Format.GROUPS_KNOCKOUT,),
    "double_round_robin": (Format.ROUND_ROBIN, Format.GROUPS_KNOCKOUT),
    "knockout_size": _TWO_STAGES,
    "third_place": (*_TWO_STAGES, Format.KNOCKOUT),
}

_HELP = {
    "slug": _("Changing it breaks the links and QR codes that you have already given out."),
    "round_count": _("Leave it empty to go by the number of entries."),
    "seed": _("The same entries, results and seed always give the same draw."),
    "match_hands": _("Leave it empty for no limit."),
    "match_minutes": _("This is the round's clock. Leave it empty for no limit."),
    "capacity": _("Later entries go on the waiting list. Leave it empty for no limit."),
}

_MODES = [("False", _("In person, with real cards")), ("True", _("Online, on phones and computers"))]


def shown_for(field: forms.Field, *choices: str) -> forms.Field:
    """Has settings.js show the field only while one of these formats or ways of scoring is chosen."""
    field.widget.attrs["data-for"] = " ".join(choices)
    return field


def column_fields(*names: str) -> dict[str, Any]:
    fields = forms.fields_for_model(Tournament, names)
    for name, field in fields.items():
        field.help_text = _HELP.get(name, field.help_text)
        field.show_hidden_initial = False
        if name in _FORMATS:
            shown_for(field, *_FORMATS[name])
    if "is_online" in fields:
        fields["is_online"] = forms.TypedChoiceField(
            label=_("How it is played"),
            choices=_MODES,
            coerce=lambda choice: choice == "True",
            initial=False,
            widget=forms.RadioSelect,
        )
    return fields
