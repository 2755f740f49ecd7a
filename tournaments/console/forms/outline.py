"""What the page for a new tournament and the stages editor share: the kind of event, and the forecast."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from core.errors import Refused
from core.forms import BoundedForm
from tournaments.console.forms._fields import column_fields
from tournaments.console.forms.stages import StageList
from tournaments.models import Format, Tournament
from tournaments.selectors.forecast import MOST_EXPECTED, Forecast, forecast_of
from tournaments.services.tournaments import InvalidSettings

KIND_COLUMNS = ("is_online", "team_size", "is_duplicate", "board_count")


def kind_fields() -> dict[str, forms.Field]:
    teams = forms.BooleanField(label=_("The entries are teams of several pairs"), required=False)
    return {**column_fields(*KIND_COLUMNS), "has_teams": teams}


def kind_settings(cleaned: Mapping[str, Any]) -> dict[str, Any]:
    """Beside a plan, the format says only whether the entries are teams."""
    format = Format.TEAM if cleaned["has_teams"] else Format.SWISS
    return {name: cleaned[name] for name in KIND_COLUMNS} | {"format": format.value}


def unwanted_fields(form: forms.Form) -> set[str]:
    switches = {"team_size": "has_teams", "board_count": "is_duplicate"}
    return {name for name, switch in switches.items() if not (form[switch].value() or form[name].errors)}


class ExpectedForm(BoundedForm):
    """The number is only for the forecast, and is not stored."""

    def __init__(self, data: Any, usual: int | None) -> None:
        super().__init__(data)
        self.fields["expected"] = forms.IntegerField(
            label=_("Entries expected"),
            min_value=2,
            max_value=MOST_EXPECTED,
            required=False,
            widget=forms.NumberInput({"placeholder": usual or ""}),
        )
        self.usual = usual

    @property
    def typed(self) -> int | None:
        return self.cleaned_data["expected"] if self.is_valid() else None


@dataclass(slots=True)
class Trial:
    """What would come of saving. A `problem` stops it, and a `warning` is about a number of entries."""

    forecast: Forecast | None = None
    problem: str = ""
    warning: str = ""


def try_out(preview: Callable[[], Tournament], stages: StageList, expected: ExpectedForm) -> Trial:
    """A number of entries that was typed has to fit. The entries so far need not, since more may come."""
    try:
        tournament = preview()
    except Refused as refusal:
        errors = refusal.errors if isinstance(refusal, InvalidSettings) else {}
        problem = errors["plan"][0] if "plan" in errors else str(refusal)
        stages.blame(problem)
        return Trial(problem=problem)
    try:
        return Trial(forecast_of(tournament, expected.typed or expected.usual))
    except Refused as refusal:
        if not expected.typed:
            return Trial(warning=str(refusal))
        stages.blame(str(refusal))
        return Trial(problem=str(refusal))
