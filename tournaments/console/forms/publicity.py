"""The pages of settings for what an event says about itself: its hosts, and its own regulations."""

from typing import Any

from django import forms
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _

from core.errors import Refused
from tournaments.console.forms.group import SettingsGroup
from tournaments.services.logos import store_logo


class HostsForm(SettingsGroup):
    title = _("Hosts and logo")
    columns = ("hosted_by", "organised_by", "sponsor")
    template = "console/settings/hosts.html"

    def prepare(self) -> None:
        self.fields["picture"] = forms.FileField(
            label=capfirst(_("logo")),
            required=False,
            widget=forms.FileInput({"accept": "image/jpeg,image/png,image/webp,image/gif"}),
        )
        if self.tournament.logo:
            self.fields["remove_logo"] = forms.BooleanField(label=_("Remove the logo"), required=False)

    def clean_picture(self) -> str:
        try:
            return store_logo(upload) if (upload := self.cleaned_data["picture"]) else ""
        except Refused as refusal:
            raise forms.ValidationError(str(refusal)) from refusal

    def settings(self) -> dict[str, Any]:
        logo = self.cleaned_data["picture"]
        return super().settings() | ({"logo": logo} if logo or self.cleaned_data.get("remove_logo") else {})


class RegulationsForm(SettingsGroup):
    title = _("Regulations")
    columns = ("eligibility", "how_to_enter", "other_rules", "contact")
    template = "console/settings/regulations.html"

    def prepare(self) -> None:
        for name in self.columns:
            self.fields[name].widget.attrs["rows"] = 4

    def settings(self) -> dict[str, Any]:
        return {name: text.replace("\r\n", "\n") for name, text in super().settings().items()}
