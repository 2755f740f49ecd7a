"""Reading about a club's members: their history, likely duplicates, and what stands in a merge's way."""

from tournaments.members.selectors._duplicates import LikelyDuplicate, likely_duplicates, merges_in
from tournaments.members.selectors._history import History, history_of
from tournaments.members.selectors._obstacles import obstacle_to_merging, obstacle_to_undoing
from tournaments.members.selectors._workplaces import similar_workplaces, workplaces_of

__all__ = [
    "History",
    "LikelyDuplicate",
    "history_of",
    "likely_duplicates",
    "merges_in",
    "obstacle_to_merging",
    "obstacle_to_undoing",
    "similar_workplaces",
    "workplaces_of",
]
