from decimal import Decimal
from typing import Any

from django import template
from django.utils.html import format_html

from tournaments.models import Pairing
from tournaments.permissions import may_referee
from tournaments.referee import selectors, wording
from tournaments.referee.panels import ONLINE_TOPICS, Caller, dispute_panel, players_panel, ruling_panel
from tournaments.referee.reasons import in_readers_language
from tournaments.wording.labels import points_text, result_text

register = template.Library()
register.filter(in_readers_language)
register.filter(result_text)
register.filter(selectors.is_against)
register.filter("ruling_sentence", wording.sentence)
register.filter("ruling_with_reason", wording.sentence_with_reason)


@register.inclusion_tag("referee/call.html", takes_context=True)
def call_the_referee(context: template.Context, pairing: Pairing, by_token: bool = False) -> dict[str, Any]:
    """The button, and the live state of the table's cases. `by_token` is for a table's phone page only."""
    has_token = by_token and pairing.match_id is None
    return players_panel(Caller(pairing, None if has_token else context["request"].user))


@register.inclusion_tag("referee/seat_panel.html")
def call_from_the_screen() -> dict[str, Any]:
    """An empty panel, which `referee/seat.js` fills from `panels.SeatPanels`."""
    return {"topics": ONLINE_TOPICS}


@register.inclusion_tag("referee/recent_rulings.html")
def recent_rulings(pairing: Pairing) -> dict[str, Any]:
    """For the head of a table's phone page."""
    return {"rulings": selectors.recent_rulings(pairing) if pairing.match_id is None else ()}


@register.inclusion_tag("referee/beside_replay.html", takes_context=True)
def beside_the_replay(context: template.Context, pairing: Pairing, deal: int | None) -> dict[str, Any]:
    """Rulings for a referee, and for a player the way to dispute a move."""
    user = context["request"].user
    if may_referee(user, pairing.round.tournament, pairing):
        return {**ruling_panel(pairing, user, deal), "user": user, "is_referee": True}
    return dispute_panel(Caller(pairing, user), deal)


@register.simple_tag
def change(before: str | int | Decimal, after: str | int | Decimal) -> str:
    old, new = (value if isinstance(value, str) else points_text(value) for value in (before, after))
    return old if old == new else format_html('<span class="muted">{} →</span> <b>{}</b>', old, new)


@register.inclusion_tag("referee/final_decision.html")
def final_decision_notice(pairing: Pairing) -> dict[str, Any]:
    """For any page on which an official can change the match's result."""
    return {"case": selectors.final_decision(pairing)}
