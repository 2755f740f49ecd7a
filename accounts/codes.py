"""Typed codes, and the limits on guessing them."""

from datetime import timedelta

from django.db.models import Count, Q
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import _secrets, links
from accounts.models import PersonalLink, WrongCode
from core.errors import Refused
from core.ratelimits import network_of

_WINDOW = timedelta(hours=1)
_LIMITS = {"from_browser": 5, "from_address": 60, "from_anywhere": 600}


def link_for_code(typed: str, *, address: str, browser: str) -> PersonalLink:
    """Slips of the finger fail the check digit and are not counted, so a whole hall can share an address."""
    code = _secrets.digits_in(typed)
    if len(code) != _secrets.CODE_LENGTH:
        raise Refused(
            "code_length",
            _("A code has %(needed)d digits, and you typed %(typed)d.")
            % {"needed": _secrets.CODE_LENGTH, "typed": len(code)},
        )
    wrong = Refused("wrong_code", _("That code is not right. Check each digit against your card."))
    if not _secrets.is_well_formed(code):
        raise wrong
    guess = WrongCode(
        address=_secrets.digest("address", network_of(address)), browser=_secrets.digest("browser", browser)
    )
    _refuse_if_guessing(guess)
    found = PersonalLink.objects.filter(code_digest=_secrets.digest("code-lookup", code))
    if link := found.select_related("user", "club").first():
        return links.still_valid(link)
    guess.save()
    WrongCode.objects.filter(at__lt=timezone.now() - _WINDOW).delete()
    raise wrong


def _refuse_if_guessing(guess: WrongCode) -> None:
    counts = WrongCode.objects.filter(at__gte=timezone.now() - _WINDOW).aggregate(
        from_browser=Count("pk", filter=Q(browser=guess.browser)),
        from_address=Count("pk", filter=Q(address=guess.address)),
        from_anywhere=Count("pk"),
    )
    if any(counts[source] >= limit for source, limit in _LIMITS.items()):
        raise Refused(
            "too_many_guesses",
            _("Too many wrong codes. Scan the QR code on your card instead, or try again in an hour."),
        )
