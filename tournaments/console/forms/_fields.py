"""Form fields for the tournament's own columns."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from tournaments.models import Tournament

_HELP = {
    "slug": _("Changing it breaks the links and QR codes that you have already given out."),
    "seed": _("The same entries, results and seed always give the same draw."),
    "match_hands": _("Leave it empty for no limit."),
    "match_minutes": _("This is the round's clock. Leave it empty for no limit."),
    "capacity": _("Later entries go on the waiting list. Leave it empty for no limit."),
}

_MODES = [("False", _("In person, with real cards")), ("True", _("Online, on phones and computers"))]


def column_fields(*names: str) -> dict[str, Any]:
    fields = forms.fields_for_model(Tournament, names)
    for name, field in fields.items():
        field.help_text = _HELP.get(name, field.help_text)
        field.show_hidden_initial = False
    if "is_online" in fields:
        fields["is_online"] = forms.TypedChoiceField(
            label=_("How it is played"),
            choices=_MODES,
            coerce=lambda choice: choice == "True",
            initial=False,
            widget=forms.RadioSelect,
        )
    return fields
