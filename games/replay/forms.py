from django import forms
from django.utils.translation import gettext_lazy as _

from core.forms import BoundedForm
from games.replay.proof import clean_receipt
from games.replay.trust import clean_fingerprint


class RecordForm(BoundedForm):
    file = forms.FileField(label=_("Match record"), allow_empty_file=True)
    receipt = forms.CharField(
        label=_("Receipt"),
        required=False,
        max_length=200,
        help_text=_(
            "The long code shown at the end of the match. It shows that this is the match that you saw."
        ),
    )

    key = forms.CharField(
        label=_("Key fingerprint"),
        required=False,
        max_length=200,
        help_text=_("Only for a record from another site. Take it from that site, never from the file."),
    )

    def clean_key(self) -> list[str] | None:
        typed = self.cleaned_data["key"]
        try:
            return [clean_fingerprint(typed)] if typed else None
        except ValueError as error:
            raise forms.ValidationError(str(error)) from None

    def clean_receipt(self) -> str:
        typed = self.cleaned_data["receipt"]
        try:
            return clean_receipt(typed) if typed else ""
        except ValueError as error:
            raise forms.ValidationError(str(error)) from None


class TranscriptForm(BoundedForm):
    file = forms.FileField(label=_("Transcript"), allow_empty_file=True)
    hand = forms.IntegerField(
        label=_("Which hand, if the file has several"), min_value=1, initial=1, required=False
    )
