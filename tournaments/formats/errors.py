"""Refusals, each with a code and values so that a page can word it in any language."""

from typing import ClassVar


class CompetitionError(ValueError):
    """`code` is a key of the class's `MESSAGES`, and `values` fill that message's blanks."""

    MESSAGES: ClassVar[dict[str, str]] = {}

    def __init__(self, code: str, **values: object) -> None:
        # Only the code goes into args, which is what unpickling passes back to this method.
        super().__init__(code)
        self.code = code
        self.values = values

    def __str__(self) -> str:
        return self.MESSAGES[self.code].format(**self.values)


class SchemeError(CompetitionError):
    """A scoring setting is unusable. `values["setting"]` names it."""

    MESSAGES = {
        "unknown_setting": "There is no setting called {setting}.",
        "bad_setting": "{setting} cannot be {value}.",
        "bad_points": "{setting} must be a number between -1000 and 1000 with at most two decimals.",
        "points_out_of_order": "A win must be worth more than a loss, with a draw in between.",
        "winner_share": "The winner must get between half and all of the level points.",
        "repeated_tie_break": "The tie-break {value} is listed twice.",
        "tie_break_cannot_lead": "The ranking cannot start with {value}.",
        "tie_break_must_be_last": "Nothing can come after {value}.",
        "bad_band": "The award {value} needs either a number of places or a share of up to 100%.",
    }


class ResultError(CompetitionError):
    """A result cannot be right, or lacks something that the scheme needs."""

    MESSAGES = {
        "bad_level": "{level} is not a level.",
        "both_passed_ace": "Only one side can pass A.",
        "bad_side": "{side} is not a side.",
        "bad_order": "Hand {hand} has no possible finishing order.",
        "levels_required": "Both final levels are needed.",
        "last_hand_winner_required": "The levels are equal: say who won the last hand.",
        "hand_points_required": "Both sides' hand points are needed.",
        "impossible_hand_points": "{first}:{second} cannot come from {hands} hands.",
        "hand_points_disagree": "The hand points do not match the hands' finishing orders.",
        "last_hand_disagrees": "The other side won the last hand.",
        "winner_required": "Say which side won.",
        "winner_disagrees": "The side named as the winner is behind.",
        "already_won": "A match in which a side passed A is over, and cannot be forfeited.",
        "not_played": "A match that was not played has no score and no winner.",
        "bad_sides": "These sides cannot have this result.",
        "bad_board": "Board {board} must be worth 1, 2 or 3 to one of the sides.",
        "boards_required": "This is duplicate: give a result for each of the {count} boards.",
        "not_duplicate": "Only a duplicate event has results by board.",
    }


class DrawError(CompetitionError):
    """A draw cannot be made as asked."""

    MESSAGES = {
        "too_few_entries": "At least {needed} entries are needed, and there are {count}.",
        "too_many_entries": "There is room for {room} entries, and there are {count}.",
        "repeated_entry": "Entry {entry} is listed twice.",
        "no_pairing_without_rematch": "This round cannot be paired without a rematch (fewest: {repeats}).",
        "no_new_partners": "This round cannot be drawn without repeating partners (fewest: {repeats}).",
        "bad_group_count": "{count} entries cannot make {groups} groups of two or more.",
        "unknown_match": "The bracket has no match {match}.",
        "not_in_match": "Entry {entry} is not in match {match}.",
        "match_not_playable": "Match {match} cannot have a result yet.",
    }


class NoPairingError(DrawError):
    """Every pairing repeats a meeting or a partnership; `values["repeats"]` is the fewest that do.

    The organiser decides: end the stage, or draw again with repeats allowed.
    """
