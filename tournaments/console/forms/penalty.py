from collections.abc import Mapping
from decimal import Decimal
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from core.forms import BoundedForm
from tournaments.formats.scheme import Scheme
from tournaments.models import Entry
from tournaments.wording.labels import penalty_text


class PenaltyForm(BoundedForm):
    """Offers a warning and the scheme's penalties."""

    def __init__(self, scheme: Scheme, entries: Mapping[int, Entry], data: Any = None) -> None:
        super().__init__(data)
        self._entries = entries
        amounts: list[dict[str, Decimal]] = [
            {},
            *({"level_points": points} for points in scheme.level_penalties),
            *({"match_points": points} for points in scheme.match_penalties),
        ]
        # Keyed by amount, not by position, so that a change of settings cannot turn one choice into another.
        self._amounts = {
            "".join(f"{kind}:{points}" for kind, points in amount.items()) or "warning": amount
            for amount in amounts
        }
        ranked = [(pk, f"{e.number} {e}") for pk, e in entries.items() if e.status != Entry.Status.WAITING]
        self.fields["entry"] = forms.TypedChoiceField(
            label=pgettext_lazy("penalty", "Given to"), coerce=int, choices=[("", "–"), *ranked]
        )
        self.fields["amount"] = forms.ChoiceField(
            label=_("Penalty"),
            choices=[(key, penalty_text(scheme, **amount)) for key, amount in self._amounts.items()],
        )
        self.fields["reason"] = forms.CharField(label=_("Reason"), max_length=500)

    def arguments(self) -> dict[str, Any]:
        """For `services.penalties.penalise`."""
        data = self.cleaned_data
        return {
            "entry": self._entries[data["entry"]],
            "reason": data["reason"],
            **self._amounts[data["amount"]],
        }
