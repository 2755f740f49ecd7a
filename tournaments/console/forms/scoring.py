"""The scoring scheme and the order of the tie-breaks, of a tournament or of one of its stages."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.wording import level_text
from tournaments.console.forms._scoring_fields import (
    HAND_VALUES,
    MATCH_POINTS,
    PENALTIES,
    SHARES,
    UNPLAYED,
    count_field,
    setting_fields,
    shown_when,
)
from tournaments.console.forms.group import SettingsGroup
from tournaments.formats.errors import SchemeError
from tournaments.formats.plan import StagePlan
from tournaments.formats.results import LEVELS
from tournaments.formats.scheme import Basis, EqualLevels, Scheme, check_effect
from tournaments.formats.tie_breaks import RULES
from tournaments.models import Tournament
from tournaments.wording.errors import error_text
from tournaments.wording.labels import TIE_BREAKS, points_text

_TIE_BREAK_CHOICES = {
    key.value: label for key, label in TIE_BREAKS.items() if not RULES[key].only_in_duplicate
}
_FINAL = [key.value for key, rule in RULES.items() if rule.is_final]
# An order can have only one of those that leave nothing to decide.
_PLACES = range(1, len(_TIE_BREAK_CHOICES) - len(_FINAL) + 2)
_ORDERS = {
    "tie_breaks": [f"tie_break_{place}" for place in _PLACES],
    "round_robin_tie_breaks": [f"round_robin_{place}" for place in _PLACES],
}
_FEWEST_LATENESS_STEPS = 3


class ScoringForm(SettingsGroup):
    """With a `stage`, it stores under that stage whatever differs from the tournament's scoring."""

    title = _("Scoring")
    template = "console/settings/scoring.html"
    # What the fields come to. None while they cannot be read.
    scheme: Scheme | None

    def __init__(
        self, tournament: Tournament, data: Mapping[str, Any] | None = None, stage: StagePlan | None = None
    ) -> None:
        self.stage = stage
        super().__init__(tournament, data)

    def prepare(self) -> None:
        tournament, stage = self.tournament, self.stage
        self._stored = tournament.match_settings(stage.number).scheme if stage else tournament.scheme
        self._stages = (stage,) if stage else tournament.stage_plans
        own = setting_fields()
        self._as_stored = own.keys() - HAND_VALUES.keys()
        self.fields.update(own)
        in_knockout = [EqualLevels.DRAW] if any(each.is_knockout for each in self._stages) else []
        shown_when(own["extra_hand_counts"], "equal_levels", EqualLevels.EXTRA_HAND, *in_knockout)
        tie_breaks = [("", "–"), *_TIE_BREAK_CHOICES.items()]
        for names in _ORDERS.values():
            for place, name in enumerate(names, 1):
                self.fields[name] = forms.ChoiceField(label=str(place), choices=tie_breaks, required=False)
        most_steps = max(len(scheme.lateness) for scheme in (self._stored, tournament.scheme))
        self._steps = range(max(_FEWEST_LATENESS_STEPS, most_steps + 1))
        levels = [(level, level_text(level)) for level in LEVELS[:-1]]
        for step in self._steps:
            self.fields[f"late_minutes_{step}"] = count_field(_("Up to so many minutes late"), required=False)
            self.fields[f"late_level_{step}"] = forms.ChoiceField(
                label=_("The opponents start at"), choices=levels
            )
        self.fill_from(self._stored)

    def fill_from(self, scheme: Scheme) -> None:
        self.scheme = scheme = self.as_played(scheme)
        stored: dict[str, Any] = scheme.to_json() | {"highest_level": scheme.highest_level or None}
        self.initial = {name: stored[name] for name in self._as_stored}
        self.initial |= dict(zip(HAND_VALUES, scheme.hand_values, strict=True))
        for setting, names in _ORDERS.items():
            self.initial |= dict(zip(names, stored[setting], strict=False))
        self.initial |= {name: ", ".join(map(points_text, getattr(scheme, name))) for name in PENALTIES}
        for step in self._steps:
            minutes, level = scheme.lateness[step] if step < len(scheme.lateness) else (None, LEVELS[0])
            self.initial |= {f"late_minutes_{step}": minutes, f"late_level_{step}": level}

    def as_played(self, scheme: Scheme) -> Scheme:
        """One stage has one order of ranking."""
        if self.stage is None:
            return scheme
        own = scheme.round_robin_tie_breaks if self.stage.is_round_robin else ()
        return replace(scheme, tie_breaks=own or scheme.tie_breaks, round_robin_tie_breaks=())

    def parts(self) -> dict[str, Any]:
        """The fields as the page groups them, and which of them the stages have a use for."""
        names = {"match_points": MATCH_POINTS, "level_points": [*SHARES, *HAND_VALUES], **_ORDERS}
        names["penalties"] = PENALTIES
        has_round_robin = any(stage.is_round_robin for stage in self._stages)
        return {part: [self[name] for name in listed] for part, listed in names.items()} | {
            "unplayed": [(self[name], self[f"level_{name}"]) for name in UNPLAYED],
            "lateness": [(self[f"late_minutes_{step}"], self[f"late_level_{step}"]) for step in self._steps],
            "final_tie_breaks": " ".join(_FINAL),
            "has_round_robin": has_round_robin,
            "has_second_order": self.stage is None and (has_round_robin or self._has_second_order()),
            "has_qualifiers": any(stage.takes for stage in self.tournament.stage_plans),
        }

    def _has_second_order(self) -> bool:
        return any(self[name].value() for name in _ORDERS["round_robin_tie_breaks"])

    def clean_basis(self) -> str:
        basis: str = self.cleaned_data["basis"]
        options = {**self.tournament.rules_options, **(self.stage.rules if self.stage else {})}
        if basis == Basis.LEVELS and options.get("fixed_level"):
            raise forms.ValidationError(
                gettext("Every hand is played at one level. Change that under Rules of play first.")
            )
        return basis

    def clean(self) -> None:
        self.scheme = None
        if self.errors:
            return
        try:
            self.scheme = self._read()
            if self.scheme != self.as_played(self._stored):
                check_effect(self.scheme)
        except SchemeError as error:
            self._show(error)

    def settings(self) -> dict[str, Any]:
        assert self.scheme is not None
        if self.scheme == self.as_played(self._stored):
            return {}
        if self.stage is None:
            return {"scoring": self.scheme.to_json()}
        plan = [dict(stage) for stage in self.tournament.plan]
        usual = self.as_played(self.tournament.scheme).to_numbers()
        own = {name: value for name, value in self.scheme.to_numbers().items() if value != usual[name]}
        plan[self.stage.number - 1]["scoring"] = own
        return {"plan": plan}

    def _read(self) -> Scheme:
        data = self.cleaned_data
        steps = [(data[f"late_minutes_{step}"], data[f"late_level_{step}"]) for step in self._steps]
        settings = {name: data[name] for name in self._as_stored} | {
            "hand_values": [data[name] for name in HAND_VALUES],
            "lateness": sorted(step for step in steps if step[0] is not None),
            **{setting: [data[name] for name in names if data[name]] for setting, names in _ORDERS.items()},
        }
        # A field that the choice of basis has hidden must not go on having an effect.
        if data["basis"] == Basis.HAND_POINTS or not data["highest_level"]:
            settings["highest_level"] = 0
        if (
            data["basis"] == Basis.LEVELS
            and not self._stored.basis == self.tournament.scheme.basis == "levels"
        ):
            settings["hand_count"] = 0
        return self.as_played(self._stored.changed(settings))

    def _show(self, error: SchemeError) -> None:
        """Adds the error to the field that caused it, in the form's own wording."""
        setting, value = str(error.values["setting"]), error.values.get("value")
        if setting in _ORDERS and value:
            name = [name for name in _ORDERS[setting] if self.cleaned_data[name] == value][-1]
            self.add_error(name, error_text(SchemeError(error.code, value=_TIE_BREAK_CHOICES[str(value)])))
        elif setting in _ORDERS:
            self.add_error(_ORDERS[setting][0], gettext("Choose what the ranking goes by."))
        elif setting == "hand_values":
            self.add_error("hand_value_0", gettext("This must be above 0, and no lower than the next two."))
        elif setting == "lateness":
            self.add_error("late_minutes_0", gettext("Each line needs a different number of minutes."))
        elif setting == "level_step":
            self.add_error(setting, gettext("This cannot be negative."))
        elif error.code == "needs_levels":
            self.add_error(setting, gettext("Every hand is at one level, so no hand is a side's own."))
        else:
            self.add_error(setting, error_text(error))
