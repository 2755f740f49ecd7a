from django import template
from django.utils.translation import gettext as _
from django.utils.translation import pgettext_lazy

from games.engine.seats import side_of
from games.flow.events import HandClosed, HandOverruled

register = template.Library()

_SEAT_NAMES = (
    pgettext_lazy("seat", "East"),
    pgettext_lazy("seat", "North"),
    pgettext_lazy("seat", "West"),
    pgettext_lazy("seat", "South"),
)


@register.filter
def level_name(level: str) -> str:
    return "10" if level == "T" else level


@register.filter
def points_text(points: int) -> str:
    return _("%(points)s pts") % {"points": points}


@register.filter
def outcome_text(hand: HandClosed | HandOverruled) -> str:
    if hand.outcome == "played":
        return " ".join(str(_SEAT_NAMES[seat]) for seat in hand.order)
    if hand.outcome == "awarded":
        return _("Awarded to North–South") if side_of(hand.order[0]) else _("Awarded to East–West")
    return _("Voided") if hand.outcome == "voided" else _("Not played to its end")
