from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from core.forms import BoundedForm
from games.bots import BOT_NAMES
from games.casual.services import DEFAULT_BOT, table_settings
from games.flow.settings import TableSettings
from games.rules_form import RulesForm

_BOT_LABELS = {"random": _("Beginner bot"), "basic": _("Steady bot"), "strong": _("Strong bot")}


class JoinForm(BoundedForm):
    code = forms.CharField(
        label=_("The 6-digit room code"),
        max_length=40,
        widget=forms.TextInput({"inputmode": "numeric", "autocomplete": "off", "class": "room-code"}),
    )


class RoomForm(RulesForm):
    max_hands = forms.IntegerField(
        label=_("Stop after this many hands"),
        required=False,
        min_value=1,
        max_value=99,
        help_text=_("Leave it empty to play until a side passes A."),
    )
    minutes = forms.IntegerField(
        label=_("Stop after this many minutes"),
        required=False,
        min_value=1,
        max_value=600,
        help_text=_("The hand in play is finished first."),
    )
    turn_seconds = forms.IntegerField(
        label=_("Seconds for each turn"), initial=30, min_value=10, max_value=300
    )
    allows_watching = forms.BooleanField(label=_("Others may watch"), required=False, initial=True)

    def table_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in ("preset", "max_hands", "minutes", "turn_seconds", "allows_watching")]

    def has_option_errors(self) -> bool:
        return any(field.errors for field in self.option_fields())

    def settings(self) -> TableSettings:
        data = self.cleaned_data
        return table_settings(data["turn_seconds"], data["max_hands"], data["minutes"])

    def clean(self) -> dict[str, object] | None:
        data = self.cleaned_data
        has_limit = (
            data.get("max_hands") or data.get("minutes") or {"max_hands", "minutes"} & set(self.errors)
        )
        if data.get("fixed_level") and not has_limit:
            self.add_error("max_hands", gettext("At one fixed level nobody passes A: set hands or minutes."))
        return super().clean()


class SeatForm(BoundedForm):
    seat = forms.IntegerField(required=False, min_value=0, max_value=3)
    bot = forms.ChoiceField(
        label=_("Bots for the empty seats"),
        required=False,
        initial=DEFAULT_BOT,
        widget=forms.Select({"form": "chairs"}),
        choices=[(name, _BOT_LABELS.get(name, name)) for name in BOT_NAMES],
    )
