"""The choices above a page that is printed or projected. All come from the address, and all are optional."""

from typing import Any, cast

from django import forms
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

SCENES = {
    "entries": pgettext_lazy("sheet", "Entries"),
    "tables": _("Pairings by table"),
    "names": _("Pairings by name"),
    "clock": _("The round's clock"),
    "standings": pgettext_lazy("sheet", "Standings"),
    "bracket": _("Knockout bracket"),
    "announcements": _("Announcements"),
    "code": _("QR code of the public page"),
}


class Choices(forms.Form):
    def chosen(self) -> dict[str, Any]:
        """What can be used. A value that cannot is left out, and the form shows why."""
        self.is_valid()
        return {name: self.cleaned_data.get(name) for name in self.fields}


class ProjectorChoices(Choices):
    show = forms.MultipleChoiceField(
        label=_("Show only"), choices=SCENES, required=False, widget=forms.CheckboxSelectMultiple
    )
    seconds = forms.IntegerField(label=_("Seconds for each page"), min_value=1, max_value=600, required=False)


class TableCardChoices(Choices):
    tables = forms.IntegerField(label=_("Number of tables"), min_value=1, max_value=1000, required=False)


class PictureChoices(Choices):
    top = forms.IntegerField(label=_("Only the first … places"), min_value=1, required=False)


class PrizeChoices(Choices):
    clubs_by = forms.ChoiceField(label=_("Club totals"), required=False)
    best = forms.IntegerField(label=_("Entries of a club that count"), min_value=1, required=False)

    def __init__(self, data: Any, points_name: str) -> None:
        super().__init__(data)
        cast(forms.ChoiceField, self.fields["clubs_by"]).choices = [
            ("", _("By places: 9, 7, 6, 5, 4, 3, 2, 1")),
            ("match_points", _("By total: %(points)s") % {"points": points_name}),
        ]


class CertificateChoices(Choices):
    everyone = forms.BooleanField(label=_("Also for those without an award"), required=False)
    each_player = forms.BooleanField(label=_("One for each player"), required=False)
