"""The options under which a match is played, and the presets that name a set of them."""

import reprlib
from collections.abc import Mapping
from dataclasses import asdict, dataclass, fields, replace
from typing import Any, Literal

from games.engine.cards import LEVELS, Rank

# Goes up whenever a move would be judged, or a hand scored, otherwise than before.
RULES_VERSION = 1


@dataclass(frozen=True, slots=True)
class Rules:
    partner_lead: Literal["unbeaten", "at_once"] = "unbeaten"
    double_down: Literal["ends", "play_out"] = "ends"
    show_counts: Literal["ten", "always"] = "ten"
    return_card: Literal["any", "ten_or_less"] = "any"
    streaks: Literal["consecutive", "cumulative", "off"] = "consecutive"
    pass_ace: Literal["own_hand", "any_hand"] = "own_hand"
    ace_attempts: int | None = None
    starting_levels: tuple[Rank, Rank] = ("2", "2")
    fixed_level: Rank | None = None
    tribute: bool = True

    def as_dict(self) -> dict[str, Any]:
        """Every option as JSON values, which ``make_rules`` takes back."""
        return asdict(self) | {"starting_levels": list(self.starting_levels)}


PRESETS: Mapping[str, Rules] = {
    "suqian": Rules(),
    "national": Rules(return_card="ten_or_less", streaks="off"),
}

# The options that are a choice among words.
CHOICES: Mapping[str, tuple[str, ...]] = {
    "partner_lead": ("unbeaten", "at_once"),
    "double_down": ("ends", "play_out"),
    "show_counts": ("ten", "always"),
    "return_card": ("any", "ten_or_less"),
    "streaks": ("consecutive", "cumulative", "off"),
    "pass_ace": ("own_hand", "any_hand"),
}


def make_rules(preset: str = "suqian", options: Mapping[str, object] | None = None) -> Rules:
    """A preset with some options changed. Raises ValueError naming what is wrong.

    >>> make_rules("national", {"ace_attempts": 3}).ace_attempts
    3
    """
    if not isinstance(preset, str) or preset not in PRESETS:
        raise ValueError(f"unknown preset {reprlib.repr(preset)}: choose from {', '.join(PRESETS)}")
    changes = {name: _checked(name, value) for name, value in (options or {}).items()}
    return replace(PRESETS[preset], **changes)


def _checked(name: str, value: object) -> Any:
    if name in CHOICES:
        valid, expected = value in CHOICES[name], "one of " + ", ".join(CHOICES[name])
    elif name == "ace_attempts":
        valid = value is None or (type(value) is int and value >= 1)
        expected = "a whole number from 1, or null for no limit"
    elif name == "starting_levels":
        if isinstance(value, list | tuple) and len(value) == 2 and all(level in LEVELS for level in value):
            return tuple(value)
        valid, expected = False, 'two levels, such as ["2", "T"]'
    elif name == "fixed_level":
        valid, expected = value is None or value in LEVELS, 'a level ("2" to "9", T, J, Q, K, A) or null'
    elif name == "tribute":
        valid, expected = isinstance(value, bool), "true or false"
    else:
        known = ", ".join(field.name for field in fields(Rules))
        raise ValueError(f"unknown option {reprlib.repr(name)}: choose from {known}")
    if not valid:
        raise ValueError(f"option {name} must be {expected}, not {reprlib.repr(value)}")
    return value
