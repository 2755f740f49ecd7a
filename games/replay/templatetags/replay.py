from django import template
from django.utils.translation import gettext as _

from games.engine.seats import side_of
from games.flow.events import HandClosed, HandOverruled
from games.wording import SEAT_NAMES, level_text

register = template.Library()
register.filter("level_name", level_text)


@register.filter
def points_text(points: int) -> str:
    return _("%(points)s pts") % {"points": points}


@register.filter
def outcome_text(hand: HandClosed | HandOverruled) -> str:
    if hand.outcome == "played":
        return " ".join(str(SEAT_NAMES[seat]) for seat in hand.order)
    if hand.outcome == "awarded":
        return _("Awarded to North–South") if side_of(hand.order[0]) else _("Awarded to East–West")
    return _("Voided") if hand.outcome == "voided" else _("Not played to its end")
