"""Keeping score at a table with real cards."""

from tournaments.scorekeeping.services._officials import (
    accept_slip,
    empty_sheet,
    hand_back,
    release_dispute,
    restore_hand,
    restore_head_start,
    rule_hand,
    rule_head_start,
)
from tournaments.scorekeeping.services._table import (
    add_hand,
    confirm,
    dispute,
    set_head_start,
    submit,
    take_back,
    undo_hand,
)

__all__ = [
    "accept_slip",
    "add_hand",
    "confirm",
    "dispute",
    "empty_sheet",
    "hand_back",
    "release_dispute",
    "restore_hand",
    "restore_head_start",
    "rule_hand",
    "rule_head_start",
    "set_head_start",
    "submit",
    "take_back",
    "undo_hand",
]
