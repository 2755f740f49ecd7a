from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from core.forms import BoundedForm
from games.wording import level_text
from tournaments.formats.results import PASSED_ACE, Result
from tournaments.formats.scheme import EqualLevels, Scheme
from tournaments.formats.slips import SlipField, slip_fields
from tournaments.wording.errors import refusing
from tournaments.wording.scoring import question_if_level


class StepForm(BoundedForm):
    """What the buttons of the score page send."""

    revision = forms.IntegerField(min_value=0)
    order = forms.CharField(required=False)
    side = forms.IntegerField(required=False)
    level = forms.CharField(required=False)
    extra = forms.BooleanField(required=False)


class FinalScoreForm(BoundedForm):
    """For a table that kept its score on paper. `sides` are the two sides' names."""

    revision = forms.IntegerField(widget=forms.HiddenInput)

    def __init__(
        self,
        data: Any,
        scheme: Scheme,
        sides: list[str],
        *,
        knockout: bool,
        own_side: int | None,
        revision: int,
    ) -> None:
        super().__init__(data, initial={"revision": revision, "side": own_side})
        self._asked = slip_fields(scheme, knockout=knockout)
        if scheme.equal_levels == EqualLevels.CUT:
            self._asked = self._asked[:1]  # Only the referee enters a cut.
        levels = [(each, _("Passed A") if each == PASSED_ACE else level_text(each)) for each in scheme.levels]
        for name, label in zip(("first", "second"), sides, strict=True):
            if SlipField.LEVELS in self._asked:
                self.fields[name] = forms.ChoiceField(label=label, choices=[("", "–"), *levels])
            else:
                self.fields[name] = forms.IntegerField(label=label, min_value=0, max_value=9999)
        if self._asked[1:]:
            self.fields["tie"] = _side_field(question_if_level(scheme), sides, required=False)
        self.fields["side"] = _side_field(_("Which side are you?"), sides, required=True)
        if own_side is not None:
            self.fields["side"].widget = forms.HiddenInput()

    def result(self) -> Result:
        """Raises `Refused` for one that cannot be."""
        score = self.cleaned_data["first"], self.cleaned_data["second"]
        values: dict[str, Any] = {self._asked[0].value: score}
        if score[0] == score[1]:
            values |= {field.value: self.cleaned_data["tie"] for field in self._asked[1:]}
        with refusing():
            return Result(**values)


def _side_field(label: Any, sides: list[str], *, required: bool) -> forms.Field:
    return forms.TypedChoiceField(
        label=label,
        choices=list(enumerate(sides)),
        coerce=int,
        empty_value=None,
        required=required,
        widget=forms.RadioSelect,
    )
