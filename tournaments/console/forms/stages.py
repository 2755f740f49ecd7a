"""A plan's stages as a list of forms, which can be added to, shortened and put in another order."""

import re
from collections.abc import Collection, Mapping
from datetime import date
from typing import Any

from tournaments.console.forms._stage_fields import TAKE_FIELDS, stage_text
from tournaments.console.forms.stage import StageForm, Surroundings, plan_key
from tournaments.formats.errors import PlanError
from tournaments.formats.plan import Plan
from tournaments.formats.plan_json import MAX_STAGES, read_plan, write_plan
from tournaments.wording.errors import in_stage
from tournaments.wording.plans import stage_name
from tournaments.wording.stage_summary import stage_summary

_Text = dict[str, str]
_WHO_PLAYS = re.compile(rf"({'|'.join(TAKE_FIELDS)})_\d+|division")
_SOURCE = re.compile(r"source_\d+")


class StageList:
    """`texts` has what each stage's controls hold, by the stage's key. A saved stage's key is its number."""

    def __init__(self, texts: dict[str, _Text]) -> None:
        self.texts = texts
        self.forms: list[StageForm] = []
        # The stage that was just added.
        self.opened = ""
        self._fixed: Mapping[int, Collection[str]] = {}

    @classmethod
    def of(cls, plan: Plan) -> "StageList":
        # An order over all groups that nobody chose goes on following the stages after it.
        usual = read_plan([stage | {"overall": None} for stage in write_plan(plan)])
        return cls(
            {
                str(stage.number): stage_text(stage) | ({"overall": ""} if stage == plain else {})
                for stage, plain in zip(plan, usual, strict=True)
            }
        )

    @classmethod
    def posted(cls, data: Mapping[str, Any]) -> "StageList":
        keys = re.findall(r"\b[0-9]{1,4}\b", data.get("stages", ""))[:MAX_STAGES] or ["1"]
        texts: dict[str, _Text] = {key: {} for key in keys}
        for name, text in data.items():
            prefix, _dash, field = name.partition("-")
            if field and (key := prefix.removeprefix("stage")) in texts:
                texts[key][field] = text
        return cls(texts)

    @property
    def order(self) -> str:
        return " ".join(self.texts)

    @property
    def can_add(self) -> bool:
        return len(self.texts) < MAX_STAGES

    @property
    def last_begun(self) -> int:
        """Stages up to this one keep their numbers."""
        return max(self._fixed, default=0)

    def lock(self, fixed: Mapping[int, Collection[str]]) -> None:
        self._fixed = fixed

    def rearrange(self, action: str) -> None:
        """`action` is "add", or "remove", "up" or "down" with a stage's key. Any other does nothing."""
        verb, _space, key = action.partition(" ")
        keys = list(self.texts)
        free = keys[self.last_begun :]
        if verb == "add" and self.can_add:
            self._add()
        elif verb == "remove" and key in free and len(keys) > 1:
            self._remove(key)
        elif verb == "up" and key in free[1:]:
            self._exchange(keys[keys.index(key) - 1], key)
        elif verb == "down" and key in free[:-1]:
            self._exchange(key, keys[keys.index(key) + 1])

    def bind(self, saved: Plan, day: date, *, has_divisions: bool, is_duplicate: bool) -> None:
        """Makes the forms. A browser does not send a locked control, so that holds what is `saved`."""
        texts = list(self.texts.values())
        for number, text in enumerate(texts, 1):
            if fixed := self._fixed.get(number):
                text |= {
                    name: was
                    for name, was in stage_text(saved[number - 1]).items()
                    if plan_key(name) in fixed
                }
        has_divisions |= any(
            text.get("division") or text.get("split") == "division" or (place and not text.get("source_0"))
            for place, text in enumerate(texts)
        )
        around = Surroundings(self.texts, day, has_divisions, is_duplicate, self.opened)
        self.forms = [StageForm(key, around, self._fixed.get(n, ())) for n, key in enumerate(self.texts, 1)]

    def plan_json(self) -> list[dict[str, Any]] | None:
        """None while a control holds a mistake. Gives each form its title and summary."""
        if not all(form.is_valid() for form in self.forms):
            return None
        stages = [form.stage_json() for form in self.forms]
        try:
            plan = read_plan(stages)
        except PlanError:
            return stages  # The service says why.
        for form, stage in zip(self.forms, plan, strict=True):
            form.title, form.summary = stage_name(stage), stage_summary(stage, plan)
        return stages

    def renumbered(self, prizes: list[dict[str, Any]]) -> list[dict[str, Any]]:
        """The saved prizes. One that is for a stage moves with it, and is removed with it."""
        numbers = {int(key): number for number, key in enumerate(self.texts, 1)}
        return [
            prize | ({"stage": numbers[prize["stage"]]} if prize.get("stage") else {})
            for prize in prizes
            if prize.get("stage", 0) in {0, *numbers}
        ]

    def blame(self, problem: str) -> None:
        """Shows a refusal on the stage that it names."""
        for form in self.forms:
            if problem.startswith(opening := in_stage(form.number, "")):
                form.problem = problem.removeprefix(opening)

    def _add(self) -> None:
        """Most often wanted: a knockout of the best, or after a knockout, a round robin of the best."""
        last_key, last = list(self.texts.items())[-1]
        method = last.get("method", "")
        system = (
            "individual" if "individual" in method else "round_robin" if "knockout" in method else "knockout"
        )
        split = last.get("split")
        take = {
            "stage": 1,
            "places": [1, 2 if split == "groups" else 4],
            "per_group": split in ("groups", "division"),
        }
        # Divisions that have played apart stay apart.
        deal = "division" if split == "division" else None
        stage = read_plan([{"system": system}, {"system": system, "takes": take, "deal": deal}])[1]
        # Never the key of a saved stage, even one that has just been removed.
        self.opened = str(max(MAX_STAGES, *map(int, self.texts)) + 1)
        self.texts[self.opened] = stage_text(stage) | {"source_0": last_key, "overall": ""}

    def _remove(self, key: str) -> None:
        """Those that took from it take from where it did, or have its entries if it was an opening stage."""
        gone = self.texts.pop(key)
        for text in self.texts.values():
            if text.get("source_0") == key and not gone.get("source_0"):
                _set_who_plays(text, _who_plays(gone))
        self._repoint({key: gone.get("source_0", "")})

    def _exchange(self, upper: str, lower: str) -> None:
        """If one feeds the other, who plays stays with the position, so that the chain still holds."""
        first, second = self.texts[upper], self.texts[lower]
        if second.get("source_0") == upper:
            was = _who_plays(first)
            _set_who_plays(first, _who_plays(second))
            _set_who_plays(second, was)
            self._repoint({upper: lower, lower: upper})
        order = [{upper: lower, lower: upper}.get(key, key) for key in self.texts]
        self.texts = {key: self.texts[key] for key in order}

    def _repoint(self, sources: Mapping[str, str]) -> None:
        for text in self.texts.values():
            text |= {name: sources.get(key, key) for name, key in text.items() if _SOURCE.fullmatch(name)}


def _who_plays(text: _Text) -> _Text:
    return {name: value for name, value in text.items() if _WHO_PLAYS.fullmatch(name)}


def _set_who_plays(text: _Text, who: _Text) -> None:
    for name in _who_plays(text):
        del text[name]
    text |= who
