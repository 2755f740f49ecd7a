from typing import Any

from django import forms

from accounts.models import User
from core.forms import BoundedForm
from games.remote.selectors import bots_of


class SeatForm(BoundedForm):
    seat = forms.IntegerField(min_value=0, max_value=3)

    def __init__(self, owner: User, data: Any) -> None:
        super().__init__(data)
        self.fields["bot"] = forms.ModelChoiceField(bots_of(owner))
