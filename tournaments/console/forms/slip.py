"""A table's result as an official types it."""

from typing import Any

from django import forms
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from core.errors import Refused
from tournaments.console.score_parsing import read_levels, read_points
from tournaments.formats.results import Outcome, Result
from tournaments.formats.scheme import Scheme
from tournaments.formats.scoring import progress
from tournaments.formats.slips import SlipField, check_result, slip_fields
from tournaments.models import Pairing, Tournament
from tournaments.wording.errors import refusing
from tournaments.wording.labels import OUTCOMES, SIDES, level_text, result_text

_UNPLAYED = {
    "forfeit_0": Result(Outcome.FORFEIT, winner=1),
    "forfeit_1": Result(Outcome.FORFEIT, winner=0),
    "both_absent": Result(Outcome.BOTH_ABSENT),
}
_TIE_QUESTIONS = {
    SlipField.LAST_HAND_WINNER: _("Who won the last hand?"),
    SlipField.WINNER: _("Who won the extra hand?"),
}


class SlipForm(forms.Form):
    """Asks only what the scheme needs. Once it is valid, `result` is what was typed."""

    score = forms.CharField(required=False, max_length=30)
    result: Result

    def __init__(self, tournament: Tournament, scheme: Scheme, pairing: Pairing, data: Any = None) -> None:
        super().__init__(data, auto_id=f"%s-{pairing.pk}")
        self._scheme = scheme
        self._knockout = pairing.settings.needs_winner
        self._score, *self._tie = slip_fields(scheme, knockout=self._knockout)
        self.asks_tie = False
        outcomes = [("", OUTCOMES[Outcome.PLAYED]), *((key, result_text(r)) for key, r in _UNPLAYED.items())]
        self.fields["outcome"] = forms.ChoiceField(
            label=pgettext_lazy("slip", "How it ended"), required=False, choices=outcomes
        )
        by_levels = self._score == SlipField.LEVELS
        self.fields["score"].label = _("Final levels") if by_levels else _("Points from the hands")
        # An "email" keyboard is the one that has Latin letters, digits and a space.
        self.fields["score"].widget.attrs |= {
            "autocomplete": "off",
            "spellcheck": "false",
            "inputmode": "email",
        }
        if self._tie:
            question = _TIE_QUESTIONS[self._tie[0]]
            # The numbers let one key choose a side.
            sides = [(str(side), f"{side + 1} {name}") for side, name in enumerate(SIDES)]
            self.fields["tie"] = forms.ChoiceField(
                label=question, required=False, choices=[("", question), *sides]
            )

    def clean(self) -> None:
        if self.errors.keys() & {"outcome", "score", "tie"}:
            return
        try:
            with refusing():
                self.result = self._read()
                check_result(self._scheme, self.result, knockout=self._knockout)
        except Refused as refusal:
            self.add_error(None, str(refusal))

    def _read(self) -> Result:
        unplayed = _UNPLAYED.get(self.cleaned_data["outcome"])
        text = self.cleaned_data["score"]
        if unplayed and not text:
            return unplayed
        score: dict[str, Any] = {
            self._score: read_levels(text) if self._score == SlipField.LEVELS else read_points(text)
        }
        if unplayed:
            return Result(unplayed.outcome, winner=unplayed.winner, **score)
        result = Result(**score)
        first, second = progress(self._scheme, result) or (0, 0)
        self.asks_tie = bool(self._tie) and first == second
        if not self.asks_tie:
            return result
        if not self.cleaned_data["tie"]:
            raise Refused(
                "tie", gettext("The sides are level. %(question)s") % {"question": self.fields["tie"].label}
            )
        score[self._tie[0]] = int(self.cleaned_data["tie"])
        return Result(**score)


class ResultForm(SlipForm):
    """A slip with a reason. `replaces` is the result that the page showed, if it showed one."""

    reason = forms.CharField(label=_("Reason"), max_length=500, required=False)
    replaces = forms.IntegerField(required=False, widget=forms.HiddenInput)


def initial_for_result(result: Result) -> dict[str, str]:
    """What a `SlipForm` needs to give this result."""
    score = result.hand_points or tuple(map(level_text, result.levels or ()))
    kind = (result.outcome, result.winner)
    tie = result.won_last_hand if result.winner is None else result.winner
    return {
        "outcome": next((key for key, r in _UNPLAYED.items() if (r.outcome, r.winner) == kind), ""),
        "score": " ".join(map(str, score)),
        "tie": "" if tie is None else str(tie),
    }
