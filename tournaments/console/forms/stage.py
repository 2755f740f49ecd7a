"""One stage of a plan as a form. It shows only the controls that would have an effect."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from datetime import date
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from games.rules_form import RulesForm
from tournaments.console.forms._dates import read_days
from tournaments.console.forms._stage_fields import (
    FLAGS,
    NUMBERS,
    RULE_FIELDS,
    TAKE_FIELDS,
    stage_fields,
    take_fields,
)
from tournaments.formats.plan import Apart, Deal, Draw, FirstRound, StagePlan
from tournaments.formats.plan_checks import can_keep_apart
from tournaments.formats.plan_json import MAX_STAGES, SYSTEM_OPTIONS
from tournaments.formats.systems import SYSTEMS
from tournaments.wording.stage_summary import METHODS

_MAIN = ("method", "rounds", "split", "groups", "group_size", "deal")
_RARE = (
    *("first_round", "apart", "survivors", "part_by", "overall"),
    *("in_advance", "double", "third_place", "in_turn", "carry_0"),
)
_OWN = ("name", "dates", "minutes", "closing_minutes", "hands")
_KEYS = {"method": "draw", "split": "groups"}


@dataclass(frozen=True, slots=True)
class Surroundings:
    """What a stage's form needs to know of the rest. `stages` has each one's text by its key, in order."""

    stages: Mapping[str, Mapping[str, str]]
    day: date
    has_divisions: bool
    is_duplicate: bool
    opened: str


class StageForm(RulesForm):
    """Always bound. A stage keeps its `key` when it moves, and others name it by that.

    `fixed` are the keys of the plan that cannot change, because the stage has begun.
    """

    def __init__(self, key: str, around: Surroundings, fixed: Collection[str] = ()) -> None:
        self.text = around.stages[key]
        prefix = f"stage{key}"
        super().__init__({f"{prefix}-{name}": text for name, text in self.text.items()}, prefix=prefix)
        self.key, self.around, self.has_begun = key, around, bool(fixed)
        self._numbers = {each: number for number, each in enumerate(around.stages, 1)}
        self.number = self._numbers[key]
        self.summary = self.title = self.problem = ""
        self._add_fields()
        self._outline = self._read_outline()
        self.hidden = {name for name in self.fields if not self._matters(name)}
        # So that the page comes back at the stage that was added.
        self.fields["method"].widget.attrs["autofocus"] = key == around.opened
        for name, field in self.fields.items():
            field.widget.attrs["disabled"] = plan_key(name) in fixed
        if self.has_begun:
            method = self.fields["method"]
            assert isinstance(method, forms.ChoiceField)
            method.choices = {
                f"{s} {d}": name for (s, d), name in METHODS.items() if s == self._outline.system
            }

    def _add_fields(self) -> None:
        del self.fields["preset"]
        for name in RULE_FIELDS:
            field = self.fields[name]
            field.help_text, field.widget.attrs["placeholder"] = "", _("As the tournament")
            if isinstance(field, forms.ChoiceField):
                own = [choice for choice in field.widget.choices if choice[0]]
                field.choices = [("", _("As the tournament")), *own]
        self.fields |= stage_fields()
        used = [line for line in range(MAX_STAGES) if self.text.get(f"source_{line}")]
        self._lines = range(min(MAX_STAGES, max(used, default=0) + 2) if self.number > 1 else 0)
        for line in self._lines:
            chosen = self.text.get(f"source_{line}")
            sources = {
                key: _("Places in stage %(number)s") % {"number": number}
                for key, number in self._numbers.items()
                if number < self.number or key == chosen
            }
            self.fields |= take_fields(line, sources)

    def _read_outline(self) -> StagePlan:
        """Enough of the stage to say what matters, even while some control holds a mistake."""
        text = self.text
        system, draw = next(
            (each for each in METHODS if " ".join(each) == text.get("method")), next(iter(METHODS))
        )
        deal = next((each for each in Deal if each == text.get("deal")), Deal.SEED)
        return StagePlan(
            self.number,
            system,
            draw,
            first_round=FirstRound.DRAWN if text.get("first_round") == "drawn" else FirstRound.SEEDED,
            groups=2 if text.get("split") else 1,
            deal=Deal.DIVISION if text.get("split") == "division" else deal,
        )

    def _matters(self, name: str) -> bool:
        stage, split = self._outline, self.text.get("split", "")
        part, _mark, line = name.rpartition("_")
        if part in TAKE_FIELDS and line.isdigit():
            return self._matters_to_take(part, int(line))
        if name in SYSTEM_OPTIONS - SYSTEMS[stage.system].options:
            return False
        if name in ("hands", *RULE_FIELDS):
            return not self.around.is_duplicate
        return {
            "division": self.around.has_divisions,
            "groups": split == "groups",
            "group_size": split == "group_size",
            "deal": split in ("groups", "group_size"),
            "in_turn": bool(split),
            "overall": bool(split),
            "first_round": stage.draw != Draw.LOT,
            "in_advance": stage.draw == Draw.LOT,
            "apart": can_keep_apart(stage),
        }.get(name, True)

    def _matters_to_take(self, part: str, line: int) -> bool:
        source = self.around.stages.get(self.text.get(f"source_{line}", ""))
        if part == "source":
            return not line or source is not None or bool(self.text.get("source_0"))
        if part == "per_group":
            return source is not None and bool(source.get("split") or self.text.get(f"per_group_{line}"))
        return source is not None

    def clean_dates(self) -> list[date]:
        return read_days(self.cleaned_data["dates"], self.around.day)

    def clean_kept(self) -> dict[str, Any]:
        kept = self.cleaned_data["kept"]
        parts = kept.items() if isinstance(kept, dict) else ()
        return {name: value for name, value in parts if isinstance(value, dict)}

    def clean(self) -> None:
        super().clean()
        for name in self.hidden:
            self.errors.pop(name, None)
        for name in {"groups", "group_size"} - self.hidden - self.errors.keys():
            if self.cleaned_data[name] is None:
                self.add_error(name, self.fields[name].error_messages["required"])
        if self.number > 1 and not (self.text.get("source_0") or self.text.get("division", "").strip()):
            self.add_error("division", _("Name the division, or take places from an earlier stage."))
        for line in self._lines:
            first, last = (self.cleaned_data.get(f"{name}_{line}") for name in ("first", "last"))
            if first and last and last < first and f"last_{line}" not in self.hidden:
                self.add_error(f"last_{line}", _("The last place cannot come before the first."))

    def stage_json(self) -> dict[str, Any]:
        """For a valid form: the stage as `read_plan` takes it."""
        shown = {name: value for name, value in self.cleaned_data.items() if name not in self.hidden}
        stage, kept = self._outline, shown["kept"]
        plain = (*NUMBERS, *FLAGS, "name", "division", "groups", "group_size", "deal", "part_by")
        values = {name: shown.get(name) for name in plain} | {
            "system": stage.system.value,
            "draw": stage.draw.value,
            "takes": [self._take(shown, line) for line in self._lines if shown.get(f"source_{line}")] or None,
            # These two are always given, or the tournament's older settings would stand in for them.
            "apart": shown.get("apart") or Apart.NO.value,
            "first_round": stage.first_round.value
            if "first_round" in SYSTEMS[stage.system].options
            else None,
            "overall": self.cleaned_data.get("overall"),
            "dates": [day.isoformat() for day in shown["dates"]],
        }
        if stage.deal == Deal.DIVISION:
            values["deal"] = stage.deal.value
        if not self.around.is_duplicate:
            values |= {"scoring": kept.get("scoring"), "rules": kept.get("rules", {}) | self.rule_options()}
        # With no nulls it never reads like the stored plan, which the service would take as not chosen.
        return {name: value for name, value in values.items() if value not in (None, "")}

    def rule_options(self) -> dict[str, Any]:
        """Here a start at 2 is a change too, since the tournament's may be another."""
        levels = [self.cleaned_data.get(f"starting_level_{side}") for side in (0, 1)]
        start = {"starting_levels": [level or "2" for level in levels]} if any(levels) else {}
        return super().rule_options() | start

    def _take(self, shown: Mapping[str, Any], line: int) -> dict[str, Any]:
        source, first, last, per_group, carry = (shown.get(f"{name}_{line}") for name in TAKE_FIELDS)
        return {
            "stage": self._numbers[str(source)],
            "places": [first or 1, last],
            "per_group": bool(per_group),
            "carry": str((carry or 0) / 100),
        }

    def sections(self, *, is_brief: bool = False) -> dict[str, list[forms.BoundField]]:
        """The controls by where they stand. A brief stage has only its key numbers in sight."""
        who = [*(f"{name}_0" for name in TAKE_FIELDS[:-1]), "division"]
        others = [f"{name}_{line}" for line in self._lines[1:] for name in TAKE_FIELDS]
        key = {"last_0", "groups", "group_size"} | ({"rounds"} if self._is_open_ended else set())
        key = key - self.hidden if is_brief else set()
        main = [name for name in (*who, *_MAIN) if name not in key]
        names = {
            "key": [name for name in (*who, *_MAIN) if name in key],
            "who": [name for name in main if name in who],
            "main": [name for name in main if name not in who],
            "rare": list(_RARE),
            "own": list(_OWN),
            "others": others,
            "rules": RULE_FIELDS,
        }
        return {part: [self[name] for name in each if name in self.fields] for part, each in names.items()}

    @property
    def _is_open_ended(self) -> bool:
        return SYSTEMS[self._outline.system].is_open_ended


def plan_key(name: str) -> str:
    """The key of the plan that this control sets."""
    part, _mark, line = name.rpartition("_")
    return "takes" if part in TAKE_FIELDS and line.isdigit() else _KEYS.get(name, name)
