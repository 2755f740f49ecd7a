"""How seats, levels and suits are written for people."""

from django.utils.translation import pgettext_lazy

SEAT_NAMES = (
    pgettext_lazy("seat", "East"),
    pgettext_lazy("seat", "North"),
    pgettext_lazy("seat", "West"),
    pgettext_lazy("seat", "South"),
)
SUIT_SIGNS = {"S": "♠", "H": "♥", "C": "♣", "D": "♦"}


def level_text(level: str) -> str:
    return "10" if level == "T" else level
