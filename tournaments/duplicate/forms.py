"""A table's boards as they are typed from its slip."""

import unicodedata
from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from core.forms import BoundedForm
from tournaments.formats.results import BoardValue, Outcome, Result
from tournaments.models import Pairing

_VALUES: dict[str, BoardValue] = {"0": None} | {
    f"{sign}{n}": int(f"{sign}{n}") for sign in ("", "+", "-") for n in (1, 2, 3)
}
# How the match ended, and the side that stayed.
_ENDINGS = {
    "": (Outcome.PLAYED, None),
    "first_left": (Outcome.FORFEIT, 1),
    "second_left": (Outcome.FORFEIT, 0),
    "both_absent": (Outcome.BOTH_ABSENT, None),
}


class BoardsForm(BoundedForm):
    """Once valid, it has a `result`. After a forfeit, the boards that were not reached are left empty."""

    ending = forms.ChoiceField(
        required=False,
        choices=[
            ("", _("Played to the end")),
            ("first_left", _("East-West forfeit")),
            ("second_left", _("North-South forfeit")),
            ("both_absent", _("Both absent")),
        ],
    )
    reason = forms.CharField(required=False, max_length=2000)
    replaces = forms.IntegerField(required=False, widget=forms.HiddenInput)

    def __init__(self, pairing: Pairing, data: Mapping[str, Any] | None = None) -> None:
        super().__init__(data, auto_id=False)
        self._names = [f"board_{n}" for n in range(1, pairing.round.tournament.board_count + 1)]
        self.fields.update({name: forms.CharField(required=False) for name in self._names})
        self.fields["reason"].required = pairing.match_id is not None
        self.fields["reason"].error_messages["required"] = gettext("Give a reason.")
        if pairing.result:
            now = pairing.result.unsealed
            self.initial = {name: value or 0 for name, value in zip(self._names, now.boards, strict=False)}
            self.initial["replaces"] = pairing.result_id
            self.initial["ending"] = next(
                key for key, end in _ENDINGS.items() if end == (now.outcome, now.winner)
            )

    @property
    def boards(self) -> list[forms.BoundField]:
        return [self[name] for name in self._names]

    def clean(self) -> dict[str, Any]:
        outcome, winner = _ENDINGS[self.cleaned_data.get("ending", "")]
        typed = [_plain(self.cleaned_data.get(name, "")) for name in self._names]
        while typed and (outcome == Outcome.BOTH_ABSENT or (outcome == Outcome.FORFEIT and not typed[-1])):
            typed.pop()
        for number, text in enumerate(typed, 1):
            if text not in _VALUES:
                message = gettext(
                    "Board %(number)s needs 1, 2 or 3, with a minus if North-South won it, "
                    "or 0 if it was not played."
                )
                self.add_error(f"board_{number}", message % {"number": number})
                return self.cleaned_data
        self.result = Result(outcome, winner=winner, boards=tuple(_VALUES[text] for text in typed))
        return self.cleaned_data


def _plain(text: str) -> str:
    """A Chinese keyboard types wide digits and dashes."""
    return unicodedata.normalize("NFKC", text).replace("−", "-").replace("—", "-")
