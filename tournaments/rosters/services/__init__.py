"""Changes to entries that start from typed names."""

from tournaments.rosters.services._entries import (
    add_bots,
    add_by_hand,
    add_to_team,
    change_seed,
    edit_entry,
    import_file,
    substitute,
)
from tournaments.rosters.services._names import Who, check_typed_name
from tournaments.rosters.services._pasted import people_listed
from tournaments.rosters.services._signing_up import (
    cancel_sign_up,
    mark_single_paid,
    remove_single,
    sign_up_alone,
    sign_up_once,
    wait_for_partner,
)

__all__ = [
    "Who",
    "add_bots",
    "add_by_hand",
    "add_to_team",
    "cancel_sign_up",
    "change_seed",
    "check_typed_name",
    "edit_entry",
    "import_file",
    "mark_single_paid",
    "people_listed",
    "remove_single",
    "sign_up_alone",
    "sign_up_once",
    "substitute",
    "wait_for_partner",
]
