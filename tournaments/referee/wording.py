"""Rulings as sentences. They name sides and seats and never people, so anyone may read them."""

from collections.abc import Mapping
from decimal import Decimal
from typing import Any

from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from games.flow.outcomes import final_levels
from games.flow.state import MatchState
from tournaments.referee.models import Ruling
from tournaments.referee.reasons import in_readers_language
from tournaments.wording.labels import SIDES, level_text, points_text

SEATS = (
    pgettext_lazy("seat", "East"),
    pgettext_lazy("seat", "North"),
    pgettext_lazy("seat", "West"),
    pgettext_lazy("seat", "South"),
)
JOKERS = {"SB": _("small joker"), "HR": _("big joker")}

# By the ruling's kind, or by the `variant` in its detail.
_SENTENCES = {
    "dismiss": _("No action is taken."),
    "upheld": _("The appeal is dismissed, and the ruling stands."),
    "warn": _("%(side)s (no. %(number)s) are warned."),
    "match_points": _("Match points taken from %(side)s (no. %(number)s): %(points)s."),
    "level_points": _("Level points taken from %(side)s (no. %(number)s): %(points)s."),
    "matchpoints": _("Matchpoints taken from %(side)s (no. %(number)s): %(points)s."),
    "board_points": _("Board points taken from %(side)s (no. %(number)s): %(points)s."),
    "pause": _("Play is paused."),
    "resume": _("Play resumes."),
    "add_time": _("Minutes added for this table: %(minutes)s."),
    "rewind": _("The hand goes back to a turn of %(seat)s. Moves taken back: %(moves)s."),
    "void": _("The hand is void, and is dealt again."),
    "void_board": _("The board is void at this table, and play goes on with the next."),
    "void_finished": _("Hand %(deal)s is void. Any later hands stand as they were played."),
    "award": _("The hand goes to %(side)s as a double down, with no tribute next."),
    "award_finished": _(
        "Hand %(deal)s goes to %(side)s as a double down. Any later hands stand as they were played."
    ),
    "head_start": _("%(side)s came late, so their opponents start at level %(level)s."),
    "no_head_start": _("%(side)s were not late, so their opponents have no head start."),
    "substitute": _("A substitute takes the seat of %(seat)s."),
    "grant_leave": _("%(seat)s may leave the table."),
    "refuse_leave": _("%(seat)s may not leave the table."),
    "correct": _("The result is corrected."),
    "forfeit": _("%(side)s forfeit the match."),
    "both_forfeit": _("Both sides forfeit the match."),
    "disqualify": _("%(side)s (no. %(number)s) are disqualified."),
    "lift": _("A penalty on %(side)s (no. %(number)s) is lifted."),
    "reinstate": _("%(side)s (no. %(number)s) are back in the tournament."),
}


def sentence(ruling: Ruling) -> str:
    """What was ruled, and where that leaves the match."""
    said = _SENTENCES[ruling.detail.get("variant", ruling.kind)] % _format_values(ruling.detail)
    if ruling.result and ruling.result.value.is_sealed:
        return said
    if ruling.result:
        return gettext("%(ruling)s The result is now %(result)s.") % {"ruling": said, "result": ruling.result}
    if ruling.score:
        return gettext("%(ruling)s The score is now %(score)s.") % {"ruling": said, "score": ruling.score}
    return said


def sentence_with_reason(ruling: Ruling) -> str:
    reason = in_readers_language(ruling.reason)
    return gettext("%(ruling)s Reason: %(reason)s") % {"ruling": sentence(ruling), "reason": reason}


def score_text(state: MatchState) -> str:
    """East-West first: the levels, or where the level is fixed, the points."""
    score = state.score.points if state.rules.fixed_level else map(level_text, final_levels(state.score))
    return "{} : {}".format(*score)


def _format_values(detail: Mapping[str, Any]) -> dict[str, object]:
    def shown(key: str, value: Any) -> object:
        match key:
            case "side":
                return SIDES[value]
            case "seat":
                return SEATS[value]
            case "level":
                return level_text(value)
            case "points":
                return points_text(Decimal(value))
        return value

    return {key: shown(key, value) for key, value in detail.items()}
