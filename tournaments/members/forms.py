import re
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.forms import NameField
from accounts.models import Workplace
from core.forms import BoundedForm

_MOST_SPELLINGS = 200


class NewWorkplaceForm(BoundedForm):
    name = NameField(label=_("Name of the workplace"), max_length=100)


class WorkplaceForm(NewWorkplaceForm):
    spellings = forms.CharField(
        label=_("Other spellings, one a line"),
        max_length=25_000,
        required=False,
        widget=forms.Textarea({"rows": 4}),
        help_text=_("A list or a sign-up that uses one of these gets the name above."),
    )

    def clean_spellings(self) -> list[str]:
        lines = re.findall(r"\S.*", self.cleaned_data["spellings"])
        if len(lines) > _MOST_SPELLINGS:
            raise forms.ValidationError(_("A workplace has at most 200 other spellings."))
        return [NameField(max_length=100, required=False).clean(line) for line in lines]


class JoinForm(BoundedForm):
    def __init__(self, place: Workplace, data: Any = None) -> None:
        super().__init__(data)
        others = place.club.workplaces.exclude(pk=place.pk).order_by("name")
        self.fields["into"] = forms.ModelChoiceField(others, label=_("It is the same as"), empty_label="—")
