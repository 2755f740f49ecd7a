"""Finding a room by its code, with a limit on guessing."""

import time
import unicodedata

from django.core.cache import cache
from django.utils.translation import gettext as _

from accounts.actors import Visitor
from accounts.codes import network_of
from accounts.models import User
from core.errors import Refused
from games.casual.models import CODE_LENGTH, Room
from games.selectors import seat_of

# Generous, because a whole hall shares one address. Each web process counts for itself.
MOST_WRONG_CODES = 30
WINDOW_SECONDS = 600


def find_room(typed: str, visitor: Visitor, *, address: str) -> Room:
    # A Chinese keyboard may give full-width digits.
    code = "".join(filter(str.isdigit, unicodedata.normalize("NFKC", typed)))
    if len(code) != CODE_LENGTH:
        raise Refused("code_length", _("A room code has six digits."))
    room = Room.objects.select_related("match").filter(code=code).first()
    key = f"wrong-room-codes:{network_of(address)}"
    tried = {old: at for old, at in cache.get(key, {}).items() if at > time.time() - WINDOW_SECONDS}
    # A right code is refused too, or the refusal would tell right from wrong.
    if len(tried) >= MOST_WRONG_CODES and not (room and _belongs(visitor, room)):
        raise Refused("too_many_guesses", _("Too many wrong room codes. Try again in ten minutes."))
    if room is None:
        cache.set(key, tried | {code: time.time()}, WINDOW_SECONDS)
        raise Refused("wrong_code", _("No table has this code. Check it with whoever invited you."))
    return room


def _belongs(visitor: Visitor, room: Room) -> bool:
    if not isinstance(visitor, User):
        return False
    return visitor.pk == room.owner_id or seat_of(room.match, visitor) is not None
