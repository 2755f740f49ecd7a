"""Every change to a series."""

from tournaments.series.services._series import (
    SETTINGS,
    adjust,
    create_series,
    delete_series,
    join_series_of,
    remove_adjustment,
    remove_past_event,
    update_series,
)

__all__ = [
    "SETTINGS",
    "adjust",
    "create_series",
    "delete_series",
    "join_series_of",
    "remove_adjustment",
    "remove_past_event",
    "update_series",
]
