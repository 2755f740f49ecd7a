"""The pages of settings for what an event says about itself: its hosts, and its own regulations."""

from typing import Any

from django.utils.translation import gettext_lazy as _

from tournaments.console.forms.group import SettingsGroup


class HostsForm(SettingsGroup):
    title = _("Hosts and logo")
    columns = ("hosted_by", "organised_by", "sponsor")


class RegulationsForm(SettingsGroup):
    title = _("Regulations")
    columns = ("eligibility", "how_to_enter", "other_rules", "contact")

    def prepare(self) -> None:
        for name in self.columns:
            self.fields[name].widget.attrs["rows"] = 4

    def settings(self) -> dict[str, Any]:
        return {name: text.replace("\r\n", "\n") for name, text in super().settings().items()}
