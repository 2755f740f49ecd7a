from typing import Any

from django import template

from tournaments.models import Pairing
from tournaments.referee import wording
from tournaments.referee.panels import Caller, players_panel

register = template.Library()
register.filter("ruling_sentence", wording.sentence)


@register.inclusion_tag("referee/call.html", takes_context=True)
def call_the_referee(context: template.Context, pairing: Pairing, by_token: bool = False) -> dict[str, Any]:
    """The button, and the live state of the table's cases. `by_token` is for a table's phone page only."""
    has_token = by_token and pairing.match_id is None
    return players_panel(Caller(pairing, None if has_token else context["request"].user))


@register.filter
def seat_label(seat: int) -> str:
    return str(wording.SEATS[seat])
