"""A plan as JSON, which is how it is stored and how the API takes and gives it."""

from collections.abc import Callable, Mapping
from dataclasses import fields, replace
from datetime import date
from decimal import Decimal
from enum import StrEnum
from typing import Any

from tournaments.formats.errors import PlanError
from tournaments.formats.plan import (
    Apart,
    Deal,
    Draw,
    FirstRound,
    Overall,
    PartBy,
    Plan,
    StagePlan,
    System,
    Take,
    takes_from,
)
from tournaments.formats.systems import SYSTEMS

MAX_STAGES = 32
MAX_ROUNDS = 99
MAX_GROUPS = 512
MAX_PLACES = 100_000
_LONGEST_NAME = 50
_DEFAULTS = StagePlan(0, System.SWISS, Draw.SCORE)
# The keys that only some systems heed.
SYSTEM_OPTIONS = frozenset().union(*(system.options for system in SYSTEMS.values()))


def read_plan(stages: object) -> Plan:
    """Raises `PlanError` for a key or a value that is unusable. `plan_checks` says whether it can be played.

    A key that is left out, or null, has its default.
    """
    if not isinstance(stages, list | tuple) or not 1 <= len(stages) <= MAX_STAGES:
        raise PlanError("bad_plan", most=MAX_STAGES)
    plan = _with_source_divisions(tuple(_read_stage(number, stage) for number, stage in enumerate(stages, 1)))
    return tuple(
        stage if given.get("overall") else replace(stage, overall=_usual_overall(plan, stage))
        for stage, given in zip(plan, stages, strict=True)
    )


def write_plan(plan: Plan) -> list[dict[str, Any]]:
    """Every key that each stage's system heeds, so that a changed default cannot change a stored plan."""
    return [
        {
            field.name: _plain(field.name, getattr(stage, field.name))
            for field in fields(stage)
            if field.name in _READERS and field.name not in SYSTEM_OPTIONS - SYSTEMS[stage.system].options
        }
        for stage in plan
    ]


def _read_stage(number: int, stage: object) -> StagePlan:
    if not isinstance(stage, Mapping) or stage.get("system") is None:
        raise PlanError("system_required", stage=number, systems=", ".join(System))
    values: dict[str, Any] = {}
    for key, value in stage.items():
        if key not in _READERS:
            raise PlanError("unknown_key", stage=number, key=key)
        try:
            values |= {} if value is None else {key: _READERS[key](value)}
        except (ValueError, TypeError, KeyError, ArithmeticError):
            raise PlanError("bad_value", stage=number, key=key, value=str(value)[:60]) from None
    system = SYSTEMS[values["system"]]
    if values.setdefault("draw", system.draws[0]) not in system.draws:
        raise PlanError("bad_draw", stage=number, value=values["draw"].value, draws=", ".join(system.draws))
    for key in sorted(values.keys() & SYSTEM_OPTIONS - system.options):
        if values[key] != getattr(_DEFAULTS, key):
            raise PlanError("key_not_for_system", stage=number, key=key)
    if "takes" not in values and number > 1 and not values.get("division"):
        values["takes"] = (Take(number - 1),)
    return StagePlan(number=number, **values)


def _with_source_divisions(plan: Plan) -> Plan:
    done: dict[int, StagePlan] = {}
    for stage in plan:
        # Taking from a later stage is refused by `plan_checks`.
        sources = {done[take.stage].only_division if take.stage in done else "" for take in stage.takes}
        done[stage.number] = replace(stage, source_division=sources.pop() if len(sources) == 1 else "")
    return tuple(done.values())


def _usual_overall(plan: Plan, stage: StagePlan) -> Overall:
    by_place = stage.is_round_robin or any(take.per_group for _, take in takes_from(plan, stage.number))
    return Overall.PLACES if by_place else Overall.POINTS


def _plain(key: str, value: Any) -> Any:
    if key == "takes":
        takes = [
            {
                "stage": take.stage,
                "places": [take.first, take.last],
                "per_group": take.per_group,
                "carry": int(take.carry) if take.carry == int(take.carry) else float(take.carry),
            }
            for take in value
        ]
        return takes[0] if len(takes) == 1 else takes or None
    if key == "dates":
        return [day.isoformat() for day in value]
    return value.value if isinstance(value, StrEnum) else value


def _require(condition: object) -> None:
    if not condition:
        raise ValueError


def _number(least: int, most: int) -> Callable[[Any], int]:
    def read(value: Any) -> int:
        _require(type(value) is int and least <= value <= most)
        return int(value)

    return read


def _flag(value: object) -> bool:
    _require(isinstance(value, bool))
    return bool(value)


def _text(value: Any) -> str:
    _require(isinstance(value, str) and len(value) <= _LONGEST_NAME)
    text = " ".join(value.split())
    _require(text.isprintable())
    return text


def _settings(value: Any) -> dict[str, Any]:
    _require(isinstance(value, Mapping))
    return dict(value)


def _dates(value: Any) -> tuple[date, ...]:
    _require(isinstance(value, list | tuple) and len(value) <= 10 * MAX_ROUNDS)
    days = tuple(date.fromisoformat(day) for day in value)
    _require(list(days) == sorted(days) and all(2000 <= day.year < 3000 for day in days))
    return days


def _takes(value: Any) -> tuple[Take, ...]:
    takes = value if isinstance(value, list | tuple) else [value]
    _require(1 <= len(takes) <= MAX_STAGES)
    return tuple(map(_take, takes))


def _take(value: Any) -> Take:
    _require(isinstance(value, Mapping) and value.keys() <= {"stage", "places", "per_group", "carry"})
    place = _number(1, MAX_PLACES)
    first, last = value.get("places") or (1, None)
    _require(place(first) <= (first if last is None else place(last)))
    share = value.get("carry") or 0
    carry = Decimal(int(share) if isinstance(share, bool) else str(share))
    _require(0 <= carry <= 1 and carry == round(carry, 4))
    stage = _number(1, MAX_STAGES)(value["stage"])
    return Take(stage, first, last, _flag(value.get("per_group") or False), carry)


_READERS: Mapping[str, Callable[[Any], Any]] = {
    "system": System,
    "draw": Draw,
    "name": _text,
    "takes": _takes,
    "division": _text,
    "rounds": _number(1, MAX_ROUNDS),
    "first_round": FirstRound,
    "apart": Apart,
    "in_advance": _flag,
    "double": _flag,
    "third_place": _flag,
    "survivors": _number(1, MAX_PLACES),
    "part_by": PartBy,
    "groups": _number(1, MAX_GROUPS),
    "group_size": _number(2, MAX_PLACES),
    "deal": Deal,
    "in_turn": _flag,
    "overall": Overall,
    "dates": _dates,
    "minutes": _number(1, 600),
    "closing_minutes": _number(0, 599),
    "hands": _number(1, 99),
    "rules": _settings,
    "scoring": _settings,
}
