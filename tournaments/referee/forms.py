"""One form for every ruling: the kind adds the fields that it needs."""

from typing import Any
from uuid import uuid4

from django import forms

from accounts.models import User
from tournaments.models import Pairing
from tournaments.referee.kinds.base import kind_for
from tournaments.referee.kinds.base_form import BaseRulingForm
from tournaments.referee.models import Case
from tournaments.referee.reasons import JOINER
from tournaments.referee.requests import RulingRequest

_MAX_EVENT = 2**31 - 1


class RulingForm(BaseRulingForm):
    key = forms.UUIDField(widget=forms.HiddenInput, initial=uuid4)
    # The replay's script sets this to the event on show.
    event = forms.IntegerField(
        required=False, min_value=1, max_value=_MAX_EVENT, widget=forms.HiddenInput({"data-replay-event": ""})
    )
    ground = forms.CharField(required=False, max_length=100)
    text = forms.CharField(required=False, max_length=500)

    def __init__(
        self,
        code: str,
        pairing: Pairing,
        deal: int | None,
        data: Any = None,
        *,
        by: User | None = None,
        case: Case | None = None,
    ) -> None:
        super().__init__(pairing, data, by, case)
        self.kind, self._deal = kind_for(code), deal
        self.reasons = self.kind.reasons_for(online=not self.has_real_cards)
        self.kind.add_fields(self)

    @property
    def questions(self) -> list[forms.BoundField]:
        return [field for field in self.visible_fields() if field.name not in ("ground", "text")]

    def to_request(self) -> RulingRequest:
        """For a valid form. Raises `Refused` for a result that cannot be."""
        data = self.cleaned_data
        fields: dict[str, Any] = {"key": data["key"], "deal": self._deal, "event": data["event"]}
        fields |= self.answers() | self.kind.request_fields(self)
        return RulingRequest(
            self.kind.code, JOINER.join(filter(None, (data["ground"], data["text"]))), **fields
        )

    def clean(self) -> None:
        self.kind.clean(self)
