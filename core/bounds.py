"""The outer bounds of whatever a form or the API takes. A field may have narrower ones of its own."""

from collections.abc import Mapping, Sized
from datetime import date
from decimal import Decimal
from typing import Any

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from core.errors import Refused

# Far from the ends of the calendar, so that any time zone, and any days added, stay within it.
YEARS = range(1970, 3000)
# The largest whole number that JavaScript holds exactly. Both databases hold it too.
LARGEST_NUMBER = 2**53 - 1
# For a field with no `max_length`. SQLite cannot search for much more.
LONGEST_TEXT = 10_000
MOST_ITEMS = 20_000


def validate_bounds(value: object) -> None:
    """Also looks inside lists and mappings."""
    if isinstance(value, date) and value.year not in YEARS:
        message = _("The year must be from %(first)s to %(last)s.") % {"first": YEARS[0], "last": YEARS[-1]}
        raise ValidationError(message, "bad_date")
    if isinstance(value, int | float | Decimal) and not _is_small(value):
        raise ValidationError(_("This number is too large."), "bad_number")
    if isinstance(value, str) and len(value) > LONGEST_TEXT:
        raise ValidationError(_("Use at most %(most)s characters.") % {"most": LONGEST_TEXT}, "too_long")
    if isinstance(value, Mapping | list | tuple):
        validate_count(value)
        for item in [*value, *value.values()] if isinstance(value, Mapping) else value:
            validate_bounds(item)


def validate_count(items: Sized) -> None:
    if len(items) > MOST_ITEMS:
        raise ValidationError(_("A list may have at most %(most)s items.") % {"most": MOST_ITEMS}, "too_long")


def bound(field: Any) -> None:
    """Gives a field of a form or a serializer the bounds, unless it states a length of its own."""
    if hasattr(field, "fields"):
        return  # A serializer inside another bounds its own fields.
    if child := getattr(field, "child", None):
        bound(child)
    validator = validate_count if child else validate_bounds
    if not getattr(field, "max_length", None) and validator not in field.validators:
        # A new list, since the old one may be shared with other fields.
        field.validators = [*field.validators, validator]


def require_bounds(value: object) -> None:
    """For a value that reaches a service by no field."""
    try:
        validate_bounds(value)
    except ValidationError as error:
        raise Refused(str(error.code), error.messages[0]) from None


def _is_small(number: float | Decimal) -> bool:
    is_comparable = not isinstance(number, Decimal) or number.is_finite()
    return is_comparable and -LARGEST_NUMBER <= number <= LARGEST_NUMBER
