"""Every number of the scoring scheme, and the order of the tie-breaks."""

import re
import unicodedata
from decimal import Decimal
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tournaments.console.forms._fields import shown_for
from tournaments.console.forms.group import SettingsGroup
from tournaments.formats.errors import SchemeError
from tournaments.formats.results import LEVELS
from tournaments.formats.scheme import Basis, Scheme
from tournaments.formats.tie_breaks import RULES
from tournaments.wording.errors import error_text
from tournaments.wording.labels import TIE_BREAKS, level_text, points_text

_MATCH_POINTS = {
    "win": _("For a win"),
    "draw": _("For a drawn match"),
    "loss": _("For a loss"),
    "bye": _("For a bye"),
    "forfeit_win": _("When the opponents forfeit"),
    "forfeit_loss": _("For the side that forfeits"),
    "both_absent": _("When both sides are absent"),
    "sat_out": _("For a round sat out"),
}
_SHARES = {
    "level_total": _("Shared between the two sides"),
    "level_base": _("The winner starts from"),
    "level_step": _("Added for each level of the lead"),
}
_UNPLAYED = {
    f"level_{name}": _MATCH_POINTS[name]
    for name in ("bye", "forfeit_win", "forfeit_loss", "both_absent", "sat_out")
}
_HAND_VALUES = {
    "hand_value_0": _("A hand won with the partner second"),
    "hand_value_1": _("A hand won with the partner third"),
    "hand_value_2": _("A hand won with the partner last"),
}
_PENALTIES = {
    "level_penalties": _("Penalties on offer, in level points"),
    "match_penalties": _("Penalties on offer, in match points"),
}
_BASES = [
    (Basis.LEVELS.value, _("The levels reached")),
    (Basis.HAND_POINTS.value, _("Points for each hand, all at one level")),
]
_AS_STORED = (
    *_MATCH_POINTS,
    *_SHARES,
    *_UNPLAYED,
    "basis",
    "last_hand_breaks_tie",
    "hand_count",
    "forfeit_limit",
)
# There is one field fewer than choices, because an order cannot have both the lot and shared places.
_TIE_BREAK_CHOICES = {key: label for key, label in TIE_BREAKS.items() if not RULES[key].only_in_duplicate}
_TIE_BREAK_FIELDS = [f"tie_break_{place}" for place in range(1, len(_TIE_BREAK_CHOICES))]
_FEWEST_LATENESS_STEPS = 3


def _points(label: Any) -> forms.DecimalField:
    return forms.DecimalField(label=label, min_value=-1000, max_value=1000, decimal_places=2)


def _count(label: Any, **options: Any) -> forms.IntegerField:
    return forms.IntegerField(label=label, min_value=0, max_value=1000, **options)


class _AmountsField(forms.CharField):
    """Such as "0.5, 1, 2"."""

    def clean(self, value: Any) -> list[Decimal]:
        words = re.findall(r"[^\s,;、]+", unicodedata.normalize("NFKC", super().clean(value)))
        amount = forms.DecimalField(min_value=Decimal("0.01"), max_value=1000, decimal_places=2)
        return [amount.clean(word) for word in words]


class ScoringForm(SettingsGroup):
    title = _("Scoring")
    template = "console/settings/scoring.html"

    def prepare(self) -> None:
        fields = self.fields
        fields["basis"] = forms.ChoiceField(label=_("A match is decided by"), choices=_BASES)
        fields["last_hand_breaks_tie"] = forms.BooleanField(
            label=_("When the sides finish level, the winner of the last hand wins"), required=False
        )
        fields.update({name: _points(label) for name, label in (_MATCH_POINTS | _UNPLAYED).items()})
        fields.update({name: shown_for(_points(label), Basis.LEVELS) for name, label in _SHARES.items()})
        for name, label in _HAND_VALUES.items():
            fields[name] = shown_for(_count(label), Basis.HAND_POINTS)
        fields["hand_count"] = shown_for(
            _count(_("Hands in a match"), help_text=_("0 for any number.")), Basis.HAND_POINTS
        )
        fields["forfeit_limit"] = _count(_("Forfeits that remove an entry"), help_text=_("0 for never."))
        fields.update(
            {name: _AmountsField(label=label, required=False) for name, label in _PENALTIES.items()}
        )
        tie_breaks = [("", "–"), *((key.value, label) for key, label in _TIE_BREAK_CHOICES.items())]
        for place, name in enumerate(_TIE_BREAK_FIELDS, 1):
            fields[name] = forms.ChoiceField(label=str(place), choices=tie_breaks, required=False)
        self._steps = range(max(_FEWEST_LATENESS_STEPS, len(self.tournament.scheme.lateness) + 1))
        levels = [(level, level_text(level)) for level in LEVELS[:-1]]
        for step in self._steps:
            fields[f"late_minutes_{step}"] = _count(_("Up to so many minutes late"), required=False)
            fields[f"late_level_{step}"] = forms.ChoiceField(
                label=_("The opponents start at"), choices=levels
            )
        self.fill_from(self.tournament.scheme)

    def fill_from(self, scheme: Scheme) -> None:
        stored = scheme.to_json() | {"last_hand_breaks_tie": scheme.last_hand_breaks_tie}
        self._base = scheme
        self.initial = {name: stored[name] for name in _AS_STORED}
        self.initial |= dict(zip(_HAND_VALUES, scheme.hand_values, strict=True))
        self.initial |= dict(zip(_TIE_BREAK_FIELDS, map(str, scheme.tie_breaks), strict=False))
        self.initial |= {name: ", ".join(map(points_text, getattr(scheme, name))) for name in _PENALTIES}
        for step in self._steps:
            minutes, level = scheme.lateness[step] if step < len(scheme.lateness) else (None, LEVELS[0])
            self.initial |= {f"late_minutes_{step}": minutes, f"late_level_{step}": level}

    def parts(self) -> dict[str, Any]:
        """The fields as the page groups them."""
        names = {
            "deciding": ["basis", "last_hand_breaks_tie"],
            "match_points": [*_MATCH_POINTS],
            "level_points": [*_SHARES, *_HAND_VALUES, "hand_count", *_UNPLAYED],
            "tie_breaks": _TIE_BREAK_FIELDS,
            "discipline": ["forfeit_limit", *_PENALTIES],
        }
        lateness = [(self[f"late_minutes_{step}"], self[f"late_level_{step}"]) for step in self._steps]
        return {part: [self[name] for name in listed] for part, listed in names.items()} | {
            "lateness": lateness
        }

    def clean_basis(self) -> str:
        basis: str = self.cleaned_data["basis"]
        if basis == Basis.LEVELS and self.tournament.rules_options.get("fixed_level"):
            raise forms.ValidationError(
                gettext("Every hand is played at one level. Change that under Rules of play first.")
            )
        return basis

    def clean(self) -> None:
        if self.errors:
            return
        try:
            self._scheme()
        except SchemeError as error:
            self._show(error)

    def settings(self) -> dict[str, Any]:
        scheme = self._scheme()
        return {} if scheme == self.tournament.scheme else {"scoring": scheme.to_json()}

    def _scheme(self) -> Scheme:
        data = self.cleaned_data
        steps = [(data[f"late_minutes_{step}"], data[f"late_level_{step}"]) for step in self._steps]
        stored = {name: data[name] for name in (*_AS_STORED, *_PENALTIES)}
        if data["basis"] != Basis.HAND_POINTS and self.tournament.scheme.basis == Basis.HAND_POINTS:
            # The field is now hidden, but its value would still limit the number of hands.
            stored["hand_count"] = 0
        return self._base.changed(
            stored
            | {
                "hand_values": (data["hand_value_0"], data["hand_value_1"], data["hand_value_2"]),
                "tie_breaks": tuple(data[name] for name in _TIE_BREAK_FIELDS if data[name]),
                "lateness": tuple(sorted(step for step in steps if step[0] is not None)),
            }
        )

    def _show(self, error: SchemeError) -> None:
        """Adds the error to the field that caused it, in the form's own wording."""
        setting, value = str(error.values["setting"]), error.values.get("value")
        if setting == "tie_breaks" and value:
            name = [name for name in _TIE_BREAK_FIELDS if self.cleaned_data[name] == value][-1]
            labels = {key.value: label for key, label in TIE_BREAKS.items()}
            self.add_error(name, error_text(SchemeError(error.code, value=labels[str(value)])))
        elif setting == "tie_breaks":
            self.add_error(_TIE_BREAK_FIELDS[0], gettext("Choose what the ranking goes by."))
        elif setting == "hand_values":
            self.add_error("hand_value_0", gettext("This must be above 0, and no lower than the next two."))
        elif setting == "lateness":
            self.add_error("late_minutes_0", gettext("Each line needs a different number of minutes."))
        elif setting == "level_step":
            self.add_error(setting, gettext("This cannot be negative."))
        else:
            self.add_error(setting, error_text(error))
