from django import forms
from django.utils.translation import gettext_lazy as _

from core.forms import BoundedForm

_DAY = forms.DateInput({"type": "date"}, "%Y-%m-%d")


class SeasonForm(BoundedForm):
    name = forms.CharField(label=_("Name of the season"), max_length=40)
    first_day = forms.DateField(label=_("First day"), widget=_DAY)
    last_day = forms.DateField(label=_("Last day"), widget=_DAY)
