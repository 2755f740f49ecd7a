from typing import Any

from django import template

from games import store
from games.models import Match
from games.remote.selectors import address_of, has_outside_bot

register = template.Library()
register.filter("bot_address", address_of)


@register.inclusion_tag("remote/notice.html")
def outside_bot_notice(match: Match) -> dict[str, Any]:
    """For a table's page. Where such a bot may yet sit down, the notice keeps itself current."""
    may_come = match.status == Match.Status.WAITING and _is_open_to_bots(match)
    return {"key": match.key, "is_here": has_outside_bot(match), "may_come": may_come}


def _is_open_to_bots(match: Match) -> bool:
    state = store.load(match.pk)
    return state.settings.casual and state.rules.show_counts == "always"
