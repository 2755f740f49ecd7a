"""The address that phones are given. It follows the laptop from one network to the next."""

from contextlib import suppress

from django.conf import settings
from django.db import DatabaseError, transaction
from django.utils.functional import lazy
from django.utils.translation import gettext as _

from config.owner.models import HallAddress
from config.server import address, phones
from core.caching import VersionedCache
from core.errors import Refused

_listening_on = ("127.0.0.1", 0)
# A sheet of cards asks once for each card.
_current: VersionedCache[None, list[str]] = VersionedCache(1, max_age_seconds=2)


def note_listener(host: str, port: int) -> None:
    global _listening_on
    _listening_on = (host, port)
    settings.LAN_URL = lazy(lambda: next(iter(urls()), ""), str)()


def is_open_to_phones() -> bool:
    return not address.is_loopback(_listening_on[0])


def urls() -> list[str]:
    """Links have the first: the owner's choice, or else one that a phone has come by, or the likeliest."""
    return _current.get(None, _listening_on, _ranked_urls)


def _ranked_urls() -> list[str]:
    found = address.network_urls(*_listening_on)
    if not found or settings.PUBLIC_URL:
        return found
    # With a full disk or a damaged database, the server still starts and the page is still drawn.
    with suppress(DatabaseError):
        known = dict(HallAddress.objects.values_list("url", "is_chosen"))
        found.sort(key=lambda url: (not known.get(url), not phones.count_at(url)))
        if found[0] not in known:
            HallAddress.objects.get_or_create(url=found[0])
    return found


def earlier_urls() -> list[str]:
    """Those that may have been printed, and by which no phone is known to get through now."""
    current = urls()[:1]
    others = HallAddress.objects.exclude(url__in=current).order_by("pk").values_list("url", flat=True)
    return [url for url in others if url not in urls() or not phones.count_at(url)] if current else []


def forget_earlier_urls() -> None:
    HallAddress.objects.filter(url__in=earlier_urls()).delete()


def choose(url: str) -> None:
    if url not in urls():
        raise Refused("address_gone", _("This computer no longer has that address."))
    with transaction.atomic():
        HallAddress.objects.update(is_chosen=False)
        HallAddress.objects.update_or_create(url=url, defaults={"is_chosen": True})
    _current.clear()
