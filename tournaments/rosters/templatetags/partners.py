from typing import Any

from django import template

from tournaments.models import Tournament
from tournaments.rosters.selectors import waiting_singles

register = template.Library()


@register.inclusion_tag("rosters/unpaired.html")
def unpaired_warning(tournament: Tournament) -> dict[str, Any]:
    """Beside the first draw, which would leave out people who could still make an entry."""
    count = len(waiting_singles(tournament)) if tournament.status == Tournament.Status.UPCOMING else 0
    return {"tournament": tournament, "count": count}
