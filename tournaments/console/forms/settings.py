"""The pages of settings. Between them they cover every one of `services.tournaments.SETTINGS`."""

from decimal import Decimal
from functools import cache
from typing import Any
from zoneinfo import available_timezones

from django import forms
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from games.engine.cards import LEVELS
from games.rules_form import RulesForm
from tournaments.console.forms.format import FormatForm
from tournaments.console.forms.group import SettingsGroup
from tournaments.console.forms.prizes import ClubTotalsForm, PrizesForm
from tournaments.console.forms.publicity import HostsForm, RegulationsForm
from tournaments.console.forms.scoring import ScoringForm
from tournaments.formats.scheme import Basis
from tournaments.models import Tournament
from tournaments.wording.labels import points_text

_MINUTES_IN_A_WEEK = 7 * 24 * 60


@cache
def _time_zones() -> frozenset[str]:
    return frozenset(name for name in available_timezones() if "/" in name or name == "UTC")


class _Basics(SettingsGroup):
    title = _("Name and date")
    columns = ("name", "date", "venue", "description", "time_zone", "slug")

    def prepare(self) -> None:
        self.fields["date"].widget = forms.DateInput({"type": "date"}, format="%Y-%m-%d")
        self.fields["description"].widget.attrs["rows"] = 4
        zones = sorted(_time_zones() | {self.tournament.time_zone})
        self.fields["time_zone"] = forms.ChoiceField(
            label=self.fields["time_zone"].label, choices=[(zone, zone.replace("_", " ")) for zone in zones]
        )

    def clean_description(self) -> str:
        return str(self.cleaned_data["description"]).replace("\r\n", "\n")


class _Rules(SettingsGroup, RulesForm):
    title = _("Rules of play")

    def prepare(self) -> None:
        self.initial = dict.fromkeys(("starting_level_0", "starting_level_1"), LEVELS[0])
        self.initial |= self.initial_for(self.tournament.rules_preset, self.tournament.rules_options)

    def clean_fixed_level(self) -> str:
        level: str = self.cleaned_data["fixed_level"]
        if level and self.tournament.scheme.basis == Basis.LEVELS:
            raise forms.ValidationError(
                gettext("Levels decide this tournament's matches. Change that under Scoring first.")
            )
        return level

    def settings(self) -> dict[str, Any]:
        return {"rules_preset": self.cleaned_data["preset"], "rules_options": self.rule_options()}


class _Time(SettingsGroup):
    title = _("Time and clocks")
    template = "console/settings/time.html"
    columns = (
        "match_minutes",
        "closing_minutes",
        "match_hands",
        "appeal_minutes",
        "ready_seconds",
        "tribute_seconds",
        "return_seconds",
        "lead_seconds",
        "play_seconds",
    )

    def prepare(self) -> None:
        self.fields["match_hands"].disabled = self.tournament.is_duplicate
        self.fields["break_minutes"] = forms.DecimalField(
            label=_("Minutes of break after the last result"),
            help_text=_(
                "The next round is then drawn and started by itself. Leave it empty to do that yourself."
            ),
            required=False,
            min_value=0,
            max_value=_MINUTES_IN_A_WEEK,
            decimal_places=2,
        )
        if (seconds := self.tournament.break_seconds) is not None:
            self.initial["break_minutes"] = points_text(round(Decimal(seconds) / 60, 2))

    def settings(self) -> dict[str, Any]:
        minutes = self.cleaned_data["break_minutes"]
        return super().settings() | {"break_seconds": None if minutes is None else round(minutes * 60)}


class _SignUp(SettingsGroup):
    title = pgettext_lazy("settings", "Sign-up")
    columns = (
        *("signup_open", "capacity", "workplace_quota", "entry_fee"),
        *("signup_alone", "asks_contact", "asks_sex", "requires_check_in", "admits_bots"),
    )


class _Watching(SettingsGroup):
    title = _("Visibility and spectators")
    columns = ("visibility", "spectators", "spectator_delay", "public_hands")


GROUPS: dict[str, type[SettingsGroup]] = {
    "basics": _Basics,
    "format": FormatForm,
    "scoring": ScoringForm,
    "rules": _Rules,
    "time": _Time,
    "sign-up": _SignUp,
    "watching": _Watching,
    "awards": PrizesForm,
    "club-totals": ClubTotalsForm,
    "hosts": HostsForm,
    "regulations": RegulationsForm,
}


def settings_menu(tournament: Tournament) -> dict[str, str]:
    """The title of each page that it has. Duplicate has its own scoring."""
    return {
        key: str(each.title)
        for key, each in GROUPS.items()
        if not (tournament.is_duplicate and each is ScoringForm)
    }
