"""What the pages of `accounts` show of a member's tournaments."""

from typing import Any

from django import template

from accounts.models import Club, Sex, User
from tournaments.members import selectors

register = template.Library()

_EVENTS_IN_VIEW = 8


@register.inclusion_tag("members/history.html", takes_context=True)
def member_history(context: template.RequestContext, club: Club, person: User) -> dict[str, Any]:
    history = selectors.history_of(club, person, context["user"])
    recent, earlier = history.events[:_EVENTS_IN_VIEW], history.events[_EVENTS_IN_VIEW:]
    return {"club": club, "person": person, "history": history, "recent": recent, "earlier": earlier}


@register.inclusion_tag("members/member_merges.html")
def member_merges(club: Club, person: User) -> dict[str, Any]:
    return {"club": club, "person": person, "merges": selectors.merges_in(club).filter(kept=person)}


@register.inclusion_tag("members/duplicates_notice.html")
def duplicates_notice(club: Club) -> dict[str, Any]:
    return {"club": club, "count": len(selectors.likely_duplicates(club))}


@register.filter
def sex_label(sex: str) -> str:
    return str(Sex(sex).label) if sex else ""
