"""Changes to a club's members that reach into its tournaments."""

from tournaments.members.services._exporting import export_members
from tournaments.members.services._importing import ImportPlan, import_members, plan_import
from tournaments.members.services._joining import admit_guest
from tournaments.members.services._merging import follow_merges, keep_apart, merge, undo_merge

__all__ = [
    "ImportPlan",
    "admit_guest",
    "export_members",
    "follow_merges",
    "import_members",
    "keep_apart",
    "merge",
    "plan_import",
    "undo_merge",
]
