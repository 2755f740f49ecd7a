"""The options of a printed or projected page. All are optional, and come from the query string."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from core.forms import BoundedForm

SLIDE_KINDS = {
    "entries": pgettext_lazy("sheet", "Entries"),
    "tables": _("Pairings by table"),
    "names": _("Pairings by name"),
    "clock": _("The round's clock"),
    "standings": pgettext_lazy("sheet", "Standings"),
    "clubs": _("Club totals"),
    "prizes": _("Prize list"),
    "bracket": _("Knockout bracket"),
    "announcements": _("Announcements"),
    "code": _("QR code of the public page"),
}


class OptionsForm(BoundedForm):
    def chosen(self) -> dict[str, Any]:
        """The cleaned values. An invalid one is None, and the form shows its error."""
        self.is_valid()
        return {name: self.cleaned_data.get(name) for name in self.fields}


class ProjectorOptionsForm(OptionsForm):
    show = forms.MultipleChoiceField(
        label=_("Show only"), choices=SLIDE_KINDS, required=False, widget=forms.CheckboxSelectMultiple
    )
    seconds = forms.IntegerField(label=_("Seconds for each page"), min_value=1, max_value=600, required=False)


class TableCardOptionsForm(OptionsForm):
    tables = forms.IntegerField(label=_("Number of tables"), min_value=1, max_value=1000, required=False)


class PictureOptionsForm(OptionsForm):
    top = forms.IntegerField(label=_("Only the first … places"), min_value=1, required=False)


class CertificateOptionsForm(OptionsForm):
    everyone = forms.BooleanField(label=_("Also for those without an award"), required=False)
    each_player = forms.BooleanField(label=_("One for each player"), required=False)
