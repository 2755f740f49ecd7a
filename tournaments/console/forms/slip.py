"""A table's result as an official types it."""

from typing import Any

from django import forms
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from core.errors import Refused
from core.forms import BoundedForm
from games.wording import level_text
from tournaments.formats.results import Outcome, Result
from tournaments.formats.scheme import Basis, Scheme
from tournaments.formats.scoring import progress, score_result
from tournaments.formats.slips import SlipField, check_result, slip_fields
from tournaments.models import Pairing, Tournament
from tournaments.scorekeeping.selectors import sheets_of
from tournaments.ui.score_parsing import read_levels, read_levels_past_ace, read_points
from tournaments.wording.errors import refusing
from tournaments.wording.labels import SIDES, result_text
from tournaments.wording.scoring import tie_question

_UNPLAYED = {
    "forfeit_0": Result(Outcome.FORFEIT, winner=1),
    "forfeit_1": Result(Outcome.FORFEIT, winner=0),
    "both_absent": Result(Outcome.BOTH_ABSENT),
}
_MOST_KEYS = 40


class SlipForm(BoundedForm):
    """Asks only what the scheme needs. Once it is valid, `result` is what was typed."""

    score = forms.CharField(required=False, max_length=30)
    # Names the warning that has been shown, which saving again overrules.
    despite = forms.CharField(required=False, widget=forms.HiddenInput)
    result: Result

    def __init__(self, tournament: Tournament, scheme: Scheme, pairing: Pairing, data: Any = None) -> None:
        super().__init__(data, auto_id=f"%s-{pairing.pk}")
        self._scheme, self._pairing = scheme, pairing
        self._knockout = pairing.settings.needs_winner
        self._score, *self._tie = slip_fields(scheme, knockout=self._knockout)
        self.asks_tie = False
        outcomes = [("", _("No forfeit")), *((key, result_text(r)) for key, r in _UNPLAYED.items())]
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
        if 0 < len(keys := _keys(scheme)) <= _MOST_KEYS:
            self.fields["score"].widget.attrs |= {"data-keys": " ".join(keys), "inputmode": "none"}
        if self._tie:
            question = tie_question(scheme)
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

    @property
    def rival_claim(self) -> tuple[str, str] | None:
        """A warning with its name, if the table's phone has submitted something else."""
        sheet = sheets_of(self._pairing.round, only=self._pairing).get(self._pairing.pk)
        if sheet is None or sheet.claim is None or self._agrees_with(sheet.claim):
            return None
        warning = gettext("The table submitted %(result)s on a phone, which is not what you typed.")
        return warning % {"result": result_text(sheet.claim)}, f"{sheet.revision} {self.result}"

    def require_no_rival_claim(self) -> None:
        """For a valid form. Refuses once: the form that is then shown goes through if it is sent as it is."""
        if (rival := self.rival_claim) and self.cleaned_data["despite"] != rival[1]:
            self.data = dict(self.data.items()) | {"despite": rival[1]}
            advice = gettext("Check the slip, and save again if yours is right.")
            raise Refused("rival_claim", f"{rival[0]} {advice}")

    def _agrees_with(self, claim: Result) -> bool:
        typed, scheme = self.result, self._scheme
        return (
            typed.outcome == claim.outcome
            and progress(scheme, typed) == progress(scheme, claim)
            and score_result(scheme, typed) == score_result(scheme, claim)
        )

    def _read_score(self, text: str) -> tuple[str, str] | tuple[int, int]:
        if self._score == SlipField.HAND_POINTS:
            return read_points(text)
        highest = self._scheme.highest_level
        return read_levels_past_ace(text, highest) if highest else read_levels(text)

    def _read(self) -> Result:
        unplayed = _UNPLAYED.get(self.cleaned_data["outcome"])
        text = self.cleaned_data["score"]
        if unplayed and not text:
            return unplayed
        score: dict[str, Any] = {self._score: self._read_score(text)}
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
    was_played = forms.ChoiceField(
        label=_("Was the match played to its end?"),
        required=False,
        widget=forms.RadioSelect,
        choices=[
            ("yes", _("Yes: this is its final score, and nobody forfeited")),
            ("no", _("No: it is still a forfeit, and this is how the match stood")),
        ],
    )

    def clean(self) -> None:
        """A score typed over a forfeit may mean either of two things, so the form asks which."""
        data, stored = self.cleaned_data, self._pairing.result
        before = initial_for_result(stored.value) if stored else {}
        is_left_a_forfeit = data.get("outcome") and data["outcome"] == before.get("outcome")
        if is_left_a_forfeit and data.get("score") not in (None, "", before["score"]):
            if not data.get("was_played"):
                self.add_error("was_played", gettext("Choose one, and save again."))
                return
            if data["was_played"] == "yes":
                data["outcome"] = ""
                self.data = dict(self.data.items()) | {"outcome": ""}
        super().clean()


def _keys(scheme: Scheme) -> list[str]:
    """Every figure that a side can end on. None where there is no end to them."""
    if scheme.basis == Basis.LEVELS:
        return [level_text(level) for level in scheme.levels]
    most = scheme.hand_count * scheme.hand_values[0]
    return [str(points) for points in range(most + 1)] if most else []


def typing_hint(scheme: Scheme) -> str:
    if scheme.basis == Basis.HAND_POINTS:
        return gettext("Type both sides' points, East-West first, and press Enter: 9 4.")
    if scheme.highest_level:
        return gettext("Type both levels, East-West first, and press Enter: 15 9. J to A may be 11 to 14.")
    return gettext(
        "Type both levels, East-West first, and press Enter: K 8. Ten is 10 or T; passing A is A+."
    )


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
