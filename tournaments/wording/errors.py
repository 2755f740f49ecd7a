"""The refusals of `formats`, in the reader's language."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.utils.translation import gettext_lazy as _

from core.errors import Refused
from tournaments.formats.errors import CompetitionError, PlanError
from tournaments.wording.plans import PLAN_ERRORS

_MESSAGES = {
    "unknown_setting": _("There is no setting called %(setting)s."),
    "bad_setting": _("%(setting)s cannot be %(value)s."),
    "bad_points": _("%(setting)s must be a number between -1000 and 1000 with at most two decimals."),
    "points_out_of_order": _("A win must be worth more than a loss, with a draw in between."),
    "winner_share": _("The winner must get between half and all of the level points."),
    "repeated_tie_break": _("The tie-break %(value)s is listed twice."),
    "tie_break_cannot_lead": _("The ranking cannot start with %(value)s."),
    "tie_break_must_be_last": _("Nothing can come after %(value)s."),
    "capped_at_once": _(
        "The winner already gets all %(total)s level points, so the lead would count for nothing. "
        "Turn the cap off, or raise the total."
    ),
    "needs_levels": _("Hand points decide these matches, so there are no levels for %(setting)s to go by."),
    "row_never_reached": _("%(limit)s forfeits already remove an entry, whether or not they are in a row."),
    "bad_band": _("The award %(value)s needs either a number of places or a percentage."),
    "bad_place_points": _(
        "Give the points from first place down, such as 9 7 6: none higher than the one before."
    ),
    "points_not_used": _("Points for places do nothing with this method."),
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
    "no_pairing_apart": _(
        "This draw cannot keep every club's entries apart (fewest that meet: %(repeats)s). "
        "Allow it, or keep them apart only by preference."
    ),
    "repeat": _(
        "Table %(table)s repeats an earlier meeting, partnership or bye. Change it, or allow repeats."
    ),
    "repeated_entry": _("%(entry)s is listed twice."),
    "repeated_table": _("Table %(table)s is listed twice."),
    "bad_table": _("Table %(table)s needs %(needed)s entries."),
    "not_in_round": _("%(entry)s does not play in this round."),
    "different_groups": _("The entries at table %(table)s are in different groups or stages."),
    "not_in_schedule": _("Table %(table)s does not fit the schedule."),
    "not_in_bracket": _("Table %(table)s is not a match of the bracket in this round."),
    "bracket_shape": _(
        "With %(count)s entries this round has %(matches)s matches and %(byes)s byes, "
        "and the paper draw has more. A knockout that is drawn by lot each round has the fewest byes."
    ),
    "groups_required": _("Stage %(stage)s is dealt by hand, and %(count)s entries have no group yet."),
    "group_too_small": _("Group %(group)s has %(count)s entries, and needs at least %(needed)s."),
    "entry_without_division": _("The groups go by division, and %(entry)s has none."),
    "club_required": _("Stage %(stage)s is club against club, and %(entry)s has no club."),
    "one_club": _("Stage %(stage)s is club against club, and needs entries of two clubs or more."),
    "cut_needed": _("In stage %(stage)s, %(count)s entries are level. Enter their cut of the cards first."),
    "too_many_entries": _("There is room for %(room)s entries, and there are %(count)s."),
    "bad_group_count": _("%(count)s entries cannot make %(groups)s groups of two or more."),
}


def error_text(error: CompetitionError) -> str:
    """An error that only a fault in the program can cause has no sentence, and gives its code."""
    messages = PLAN_ERRORS if isinstance(error, PlanError) else _MESSAGES
    text = messages[error.code] % error.values if error.code in messages else str(error)
    if isinstance(error, PlanError) and "stage" in error.values:
        return in_stage(error.values["stage"], text)
    return text


def in_stage(number: object, text: object) -> str:
    return _("Stage %(stage)s: %(problem)s") % {"stage": number, "problem": text}


@contextmanager
def refusing() -> Iterator[None]:
    """Turns an error of `formats`, such as an impossible `Result`, into `Refused` with the same code."""
    try:
        yield
    except CompetitionError as error:
        raise Refused(error.code, error_text(error)) from error
