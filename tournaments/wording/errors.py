"""The refusals of `formats`, in the reader's language."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.utils.translation import gettext_lazy as _

from core.errors import Refused
from tournaments.formats.errors import CompetitionError

_MESSAGES = {
    "unknown_setting": _("There is no setting called %(setting)s."),
    "bad_setting": _("%(setting)s cannot be %(value)s."),
    "bad_points": _("%(setting)s must be a number between -1000 and 1000 with at most two decimals."),
    "points_out_of_order": _("A win must be worth more than a loss, with a draw in between."),
    "winner_share": _("The winner must get between half and all of the level points."),
    "repeated_tie_break": _("The tie-break %(value)s is listed twice."),
    "tie_break_cannot_lead": _("The ranking cannot start with %(value)s."),
    "tie_break_must_be_last": _("Nothing can come after %(value)s."),
    "bad_band": _("The award %(value)s needs either a number of places or a percentage."),
    "bad_level": _("%(level)s is not a level."),
    "both_passed_ace": _("Only one side can pass A."),
    "bad_side": _("%(side)s is not a side."),
    "bad_order": _("Hand %(hand)s has no possible finishing order."),
    "levels_required": _("Both final levels are needed."),
    "last_hand_winner_required": _("The levels are equal: say who won the last hand."),
    "hand_points_required": _("Both sides' hand points are needed."),
    "impossible_hand_points": _("%(first)s:%(second)s cannot come from %(hands)s hands."),
    "hand_points_disagree": _("The hand points do not match the hands' finishing orders."),
    "last_hand_disagrees": _("The other side won the last hand."),
    "winner_required": _("Say which side won."),
    "winner_disagrees": _("The side named as the winner is behind."),
    "already_won": _("A match in which a side passed A is over, and cannot be forfeited."),
    "not_played": _("A match that was not played has no score and no winner."),
    "bad_sides": _("These sides cannot have this result."),
    "bad_board": _("Board %(board)s must be worth 1, 2 or 3 to one of the sides."),
    "boards_required": _("This is duplicate: give a result for each of the %(count)s boards."),
    "not_duplicate": _("Only a duplicate event has results by board."),
    "too_few_entries": _("At least %(needed)s entries are needed, and there are %(count)s."),
    "no_pairing_without_rematch": _(
        "This round cannot be paired without a rematch (fewest: %(repeats)s). "
        "Allow rematches, or end the stage."
    ),
    "no_new_partners": _(
        "This round cannot be drawn without repeating partners (fewest: %(repeats)s). "
        "Allow repeats, or end the stage."
    ),
    "bad_group_count": _("%(count)s entries cannot make %(groups)s groups of two or more."),
}


def error_text(error: CompetitionError) -> str:
    """Errors that only a program can cause stay in English."""
    return _MESSAGES[error.code] % error.values if error.code in _MESSAGES else str(error)


@contextmanager
def refusing() -> Iterator[None]:
    """Turns an error of `formats`, such as an impossible `Result`, into `Refused` with the same code."""
    try:
        yield
    except CompetitionError as error:
        raise Refused(error.code, error_text(error)) from error
