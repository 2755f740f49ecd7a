"""People who give only a name."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import _secrets, people
from accounts.models import GuestArrival, User
from core.errors import Refused
from core.ratelimits import network_of

_WINDOW = timedelta(hours=1)
# A whole hall can be behind one address.
_GUESTS_AN_ADDRESS = 1500


@transaction.atomic
def create_guest(name: str, *, address: str) -> User:
    source = _secrets.digest("address", network_of(address))
    GuestArrival.objects.filter(at__lt=timezone.now() - _WINDOW).delete()
    if GuestArrival.objects.filter(address=source).count() >= _GUESTS_AN_ADDRESS:
        raise Refused("too_many_guests", _("Too many new guests from this network. Try again in an hour."))
    GuestArrival.objects.create(address=source)
    return people.create_players([name])[0]
