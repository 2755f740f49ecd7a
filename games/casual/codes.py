"""Finding a room by its code, with a limit on guessing."""

import unicodedata

from django.utils.translation import gettext as _

from accounts.actors import Visitor
from accounts.models import User
from core.errors import Refused
from core.ratelimits import RateLimit, network_of
from games.casual.models import CODE_LENGTH, Room
from games.selectors import seat_of

# Generous, because a whole hall shares one address. Each web process counts for itself.
MAX_WRONG_CODES = 30
WINDOW_SECONDS = 600
_wrong_codes = RateLimit("wrong-room-codes", MAX_WRONG_CODES, seconds=WINDOW_SECONDS)
# The same wrong code counts once, because a whole hall may follow one mistyped link.
_first_try = RateLimit("same-room-code", 1, seconds=WINDOW_SECONDS)


def find_room(typed: str, visitor: Visitor, *, address: str) -> Room:
    # A Chinese keyboard may give full-width digits.
    code = "".join(filter(str.isdigit, unicodedata.normalize("NFKC", typed)))
    if len(code) != CODE_LENGTH:
        raise Refused("code_length", _("A room code has six digits."))
    room = Room.objects.select_related("match").filter(code=code).first()
    network = network_of(address)
    # A right code is refused too, or the refusal would tell right from wrong.
    if _wrong_codes.is_exhausted(network) and not (room and _belongs(visitor, room)):
        raise Refused("too_many_guesses", _("Too many wrong room codes. Try again in ten minutes."))
    if room is None:
        if _first_try.hit(f"{network} {code}"):
            _wrong_codes.hit(network)
        raise Refused("wrong_code", _("No table has this code. Check it with whoever invited you."))
    return room


def _belongs(visitor: Visitor, room: Room) -> bool:
    if not isinstance(visitor, User):
        return False
    return visitor.pk == room.owner_id or seat_of(room.match, visitor) is not None
