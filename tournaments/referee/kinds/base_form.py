"""The questions that a kind of ruling can put on its form."""

from collections.abc import Collection, Mapping
from typing import Any

from django import forms
from django.utils.functional import Promise
from django.utils.translation import gettext as _

from accounts.models import User
from core.errors import Refused
from core.forms import BoundedForm
from games.wording import SEAT_NAMES, level_text
from tournaments.formats.results import Result
from tournaments.formats.scoring import progress
from tournaments.formats.slips import SlipField, slip_fields
from tournaments.models import Pairing
from tournaments.referee.models import Case
from tournaments.wording.errors import refusing
from tournaments.wording.labels import SIDES
from tournaments.wording.scoring import question_if_level

# A choice's label, and the fields of the request that it stands for, by its value in the form.
Choices = Mapping[str, tuple[str | Promise, dict[str, Any]]]


class BaseRulingForm(BoundedForm):
    def __init__(
        self, pairing: Pairing, data: Any = None, by: User | None = None, case: Case | None = None
    ) -> None:
        super().__init__(data)
        self.by, self.case = by, case
        self.pairing, self.tournament = pairing, pairing.round.tournament
        self.has_real_cards = pairing.match_id is None
        self._scheme = self.pairing.settings.scheme
        self._choices: dict[str, Choices] = {}

    def answers(self) -> dict[str, Any]:
        """For a valid form, the fields of the request. Raises `Refused` for an impossible result."""
        data = self.cleaned_data
        fields: dict[str, Any] = {}
        for name, choices in self._choices.items():
            fields |= choices[data[name]][1] if data[name] else {}
        if "first" in data:
            fields["result"] = self._result()
        if "board_1" in data:
            fields["result"] = self._boards()
        return fields

    def choose(
        self, name: str, label: str, choices: Choices, *, required: bool = True, blank: str = "–"
    ) -> None:
        """Radio buttons take one tap. An optional choice is a drop-down with a blank option."""
        self._choices[name] = choices
        options = [(value, text) for value, (text, _fields) in choices.items()]
        self.fields[name] = forms.ChoiceField(
            label=label,
            required=required,
            choices=options if required else [("", blank), *options],
            widget=forms.RadioSelect if required else forms.Select,
            initial=options[0][0] if required and len(options) == 1 else None,
        )

    def _side_label(self, side: int) -> str:
        return f"{SIDES[side]} {' / '.join(map(str, self.pairing.sides[side]))}"

    def side_choices(self) -> Choices:
        return {str(side): (self._side_label(side), {"sides": (side,)}) for side in (0, 1)}

    def ask_entry(self, statuses: Collection[str] | None = None) -> None:
        entries = {
            str(entry.pk): (f"{SIDES[side]} {entry}", {"entry": entry.pk})
            for side, entries in enumerate(self.pairing.sides)
            for entry in entries
            if statuses is None or entry.status in statuses
        }
        self.choose("entry", _("Who?"), entries)

    def ask_seat(self) -> None:
        seated = enumerate(self.pairing.seating)
        seats = {
            str(seat): (f"{SEAT_NAMES[seat]} {player}", {"seat": seat}) for seat, player in seated if player
        }
        self.choose("seat", _("Who leaves?"), seats)

    def _slip_fields(self) -> tuple[SlipField, ...]:
        knockout = self.pairing.settings.needs_winner
        return slip_fields(self._scheme, knockout=knockout)

    def ask_score(self, label: str, *, required: bool) -> None:
        score, *tie = self._slip_fields()
        now = self.pairing.result and getattr(self.pairing.result.value, score)
        levels = [("", "–"), *((level, level_text(level)) for level in self._scheme.levels)]
        for side, name in enumerate(("first", "second")):
            options: dict[str, Any] = {
                "label": label % {"side": self._side_label(side)},
                "required": required,
                "initial": now[side] if now else None,
            }
            self.fields[name] = (
                forms.ChoiceField(choices=levels, **options)
                if score == SlipField.LEVELS
                else forms.IntegerField(min_value=0, max_value=9999, **options)
            )
        if tie and required:
            self.fields["tie"] = forms.TypedChoiceField(
                label=question_if_level(self._scheme),
                choices=[("", "–"), *enumerate(SIDES)],
                coerce=int,
                empty_value=None,
                required=False,
            )

    def ask_boards(self) -> None:
        """What each duplicate board that the table has played was worth."""
        values = [
            ("", _("Not reached")),
            *((sign * n, f"{SIDES[sign < 0]} +{n}") for sign in (1, -1) for n in (3, 2, 1)),
            (0, _("Does not count")),
        ]
        for number in range(1, self.tournament.board_count + 1):
            self.fields[f"board_{number}"] = forms.TypedChoiceField(
                label=_("Board %(number)s") % {"number": number},
                choices=values,
                coerce=int,
                empty_value=None,
                required=False,
            )

    def _boards(self) -> Result:
        values = [self.cleaned_data[f"board_{n}"] for n in range(1, self.tournament.board_count + 1)]
        while values and values[-1] is None:
            values.pop()
        if None in values:
            message = _("Board %(number)s has no value, though a later board was played.")
            raise Refused("board_missing", message % {"number": values.index(None) + 1})
        return Result(boards=tuple(value or None for value in values))

    def _result(self) -> Result | None:
        data, (score, *tie) = self.cleaned_data, self._slip_fields()
        given = [data[name] not in ("", None) for name in ("first", "second")]
        if not any(given):
            return None
        if not all(given):
            raise Refused("both_scores", _("Give the score of both sides, or of neither."))
        fields: dict[str, Any] = {score: (data["first"], data["second"])}
        with refusing():
            first, second = progress(self._scheme, Result(**fields)) or (0, 0)
            if tie and first == second:
                fields[tie[0]] = data.get("tie")
            return Result(**fields)
