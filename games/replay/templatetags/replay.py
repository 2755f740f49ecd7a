from django import template
from django.utils.translation import gettext as _
from django.utils.translation import pgettext_lazy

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
def outcome_text(hand: HandClosed | HandOverruled) -> str:
    seats = " ".join(str(_SEAT_NAMES[seat]) for seat in hand.order)
    return {
        "played": seats,
        "awarded": _("Awarded to %(seats)s") % {"seats": seats},
        "voided": _("Voided"),
        "abandoned": _("Not played to its end"),
    }[hand.outcome]
