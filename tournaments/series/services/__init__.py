"""Every change to a series."""

from tournaments.series.services._final import start_final
from tournaments.series.services._importing import HistoryPlan, import_history, plan_history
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
    "HistoryPlan",
    "adjust",
    "create_series",
    "delete_series",
    "import_history",
    "join_series_of",
    "plan_history",
    "remove_adjustment",
    "remove_past_event",
    "start_final",
    "update_series",
]
