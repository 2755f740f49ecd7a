"""Rulings as sentences. They name sides and seats and never people, so anyone may read them."""

from collections.abc import Mapping
from decimal import Decimal
from typing import Any

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.flow.outcomes import final_levels
from games.flow.state import MatchState
from games.wording import SEAT_NAMES, level_text
from tournaments.referee import registry
from tournaments.referee.models import Ruling
from tournaments.referee.reasons import in_readers_language
from tournaments.wording.labels import SIDES, points_text

JOKERS = {"SB": _("small joker"), "HR": _("big joker")}


def sentence(ruling: Ruling) -> str:
    """What was ruled, and where that leaves the match."""
    said = _with_outcome(ruling)
    return gettext("(Revoked) %(ruling)s") % {"ruling": said} if ruling.is_revoked else said


def _with_outcome(ruling: Ruling) -> str:
    kind, variant = registry.KINDS[ruling.kind], ruling.detail.get("variant")
    said = (kind.variants[variant] if variant else kind.sentence) % _format_values(ruling.detail)
    if ruling.detail.get("goes_on"):
        said = gettext("%(ruling)s The match goes on.") % {"ruling": said}
    if variant == "no_effect" or (ruling.result and ruling.result.value.is_sealed):
        return said
    if ruling.result and ruling.detail.get("result_stands"):
        pattern = gettext("%(ruling)s The result that an official gave still stands: %(result)s.")
        return pattern % {"ruling": said, "result": ruling.result}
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
    if state.result and state.is_result_given and state.status == "finished":
        return "{} : {}".format(*state.result.points or map(level_text, state.result.levels))
    score = state.score.points if state.rules.fixed_level else map(level_text, final_levels(state.score))
    return "{} : {}".format(*score)


def _format_values(detail: Mapping[str, Any]) -> dict[str, object]:
    def shown(key: str, value: Any) -> object:
        match key:
            case "side":
                return SIDES[value]
            case "seat":
                return SEAT_NAMES[value]
            case "kind":
                return registry.KINDS[value].label
            case "level":
                return level_text(value)
            case "points":
                return points_text(Decimal(value))
        return value

    return {key: shown(key, value) for key, value in detail.items()}
