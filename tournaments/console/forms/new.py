"""A new tournament: its name and date, a template, and the few settings that round 1 needs."""

from collections.abc import Mapping, Sequence
from datetime import date
from typing import Any

from django import forms
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import Club
from core.forms import BoundedForm
from tournaments.console.forms._fields import column_fields
from tournaments.console.forms.outline import KIND_COLUMNS, kind_fields, kind_settings
from tournaments.console.forms.stages import StageList
from tournaments.formats.presets import PRESETS
from tournaments.models import Format, Tournament
from tournaments.selectors.templates import Template
from tournaments.services.templates import merged_settings, tournament_like
from tournaments.services.tournaments import preview_settings
from tournaments.wording.labels import SCHEMES

# They stay as they were typed, unless the template that is chosen next has its own.
_KEPT = ("is_online", "match_minutes")


class NewTournamentForm(BoundedForm):
    """Always bound: to what was `posted`, over what the chosen template says.

    `clubs` are those that the visitor organises. The name is needed only `to_create` the tournament.
    """

    def __init__(
        self,
        posted: Mapping[str, Any],
        clubs: Sequence[Club],
        templates: Mapping[str, Template],
        *,
        to_create: bool,
    ) -> None:
        typed = {"date": timezone.localdate().isoformat(), "club": clubs[0].slug} | dict(posted.items())
        typed.setdefault("template", "swiss")
        self.templates, self._clubs = templates, {club.slug: club for club in clubs}
        self.chosen = templates.get(typed["template"], templates["swiss"])
        self.day = _day(typed["date"])
        self.model = tournament_like(self.chosen, self.day)
        scheme = next((key for key, each in PRESETS.items() if each == self.model.scheme), "")
        if typed.get("loaded") == self.chosen.key:
            self.stages = StageList.posted(typed)
            self._move_days(_day(typed.get("loaded_day", "")))
        else:
            self.stages = StageList.of(self.model.stage_plans)
            kept = {name: typed[name] for name in _KEPT if name in typed and name not in self.chosen.settings}
            typed |= {name: getattr(self.model, name) for name in (*KIND_COLUMNS, *_KEPT)} | kept
            typed |= {"has_teams": self.model.format == Format.TEAM, "scheme": scheme}
        super().__init__(typed)
        self._add_fields(clubs, has_own_scheme=not (scheme or self.model.is_duplicate))
        self.fields["name"].required = to_create

    def _add_fields(self, clubs: Sequence[Club], *, has_own_scheme: bool) -> None:
        self.fields |= column_fields("name", "date", "match_minutes") | kind_fields()
        self.fields["name"].widget.attrs["autofocus"] = "stages" not in self.data
        self.fields["date"].widget = forms.DateInput({"type": "date"})
        self.fields["club"] = forms.ChoiceField(label=_("Held by"), choices={c.slug: c.name for c in clubs})
        self.fields["template"] = forms.ChoiceField(
            choices={key: key for key in self.templates},
            error_messages={"invalid_choice": _("That template has been deleted. Choose another.")},
        )
        schemes = {"": _("As in the template"), **SCHEMES} if has_own_scheme else SCHEMES
        self.fields["scheme"] = forms.ChoiceField(label=_("Scoring"), choices=schemes, required=False)

    def _move_days(self, loaded_day: date) -> None:
        """Days that are still the template's follow the tournament's date."""
        if loaded_day == self.day or not self.has_days:
            return
        old = StageList.of(tournament_like(self.chosen, loaded_day).stage_plans).texts
        new = StageList.of(self.model.stage_plans).texts
        for key, text in self.stages.texts.items():
            if key in old and text.get("dates") == old[key]["dates"]:
                text["dates"] = new[key]["dates"]

    @property
    def has_days(self) -> bool:
        return any(stage.dates for stage in self.model.stage_plans)

    @property
    def asks_club(self) -> bool:
        return len(self._clubs) > 1

    def chosen_club(self) -> Club:
        return self._clubs[self.cleaned_data["club"]]

    def changes(self, plan: list[dict[str, Any]]) -> dict[str, Any]:
        """To the template's settings."""
        cleaned = self.cleaned_data
        changes = kind_settings(cleaned) | {name: cleaned[name] for name in ("date", "match_minutes")}
        if cleaned["scheme"] and not cleaned["is_duplicate"]:
            changes["scoring"] = PRESETS[cleaned["scheme"]].to_json()
        changes["prizes"] = self.stages.renumbered(self.model.prizes)
        return changes | {"name": cleaned["name"] or self.chosen.name, "plan": plan}

    def preview(self, plan: list[dict[str, Any]]) -> Tournament:
        settings = merged_settings(self.chosen, self.changes(plan))
        return preview_settings(Tournament(club=self.chosen_club()), **settings)


def _day(text: str) -> date:
    """Today, while the box holds no date that a stage could have."""
    try:
        day = date.fromisoformat(text)
    except ValueError:
        return timezone.localdate()
    return day if 2000 <= day.year < 2900 else timezone.localdate()
