"""Making outside bots, changing their addresses, and seating them at casual tables."""

import uuid

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User
from core.errors import Refused
from games import store
from games.casual.models import Room
from games.casual.services import open_room, table_settings
from games.engine.rules import Rules
from games.models import Match
from games.remote.models import OutsideBot, new_nonce
from games.remote.selectors import bots_of
from games.selectors import live_matches_of, seat_of
from games.services import seating
from games.services.matches import lock_matches

_MAX_BOTS_PER_PERSON = 8
_TURN_SECONDS = 30


@transaction.atomic
def create_bot(owner: User | None) -> OutsideBot:
    if owner is not None:
        _lock(owner)
        if bots_of(owner).count() >= _MAX_BOTS_PER_PERSON:
            message = _("You already have %(count)d outside bots. Revoke one first.")
            raise Refused("too_many_bots", message % {"count": _MAX_BOTS_PER_PERSON})
    account = User.objects.create_user(f"bot-{uuid.uuid4().hex}", is_active=False)
    bot = OutsideBot.objects.create(account=account, owner=owner)
    account.name = _("Outside bot %(number)d") % {"number": bot.pk}
    account.save(update_fields=["name"])
    return bot


def renew(bot: OutsideBot) -> None:
    """The old address stops working, also for a bot that is connected."""
    bot.nonce = new_nonce()
    bot.save(update_fields=["nonce"])


def revoke(bot: OutsideBot) -> None:
    bot.nonce = None
    bot.save(update_fields=["nonce"])


def open_table(owner: User) -> Room:
    """With the usual rules, but for the counts."""
    return open_room(owner, Rules(show_counts="always"), table_settings(_TURN_SECONDS))


@transaction.atomic
def seat_bot(bot: OutsideBot, room: Room, seat: int, *, by: User) -> None:
    lock_matches([room.match_id])
    _lock(bot.account)
    if by.pk != room.owner_id and seat_of(room.match, by) is None:
        raise Refused("not_seated", _("Only someone with a seat at this table can do that."))
    if live_matches_of(bot.account).exclude(pk=room.match_id).exists():
        raise Refused("already_seated", _("A bot plays at one table at a time."))
    require_counts_shown(room.match)
    seating.sit(room.match, bot.account, seat)


@transaction.atomic
def reseat_bots(ended: Match, match: Match) -> None:
    """Each keeps its seat in the next match, unless it has been revoked or has gone to another table."""
    seats = ended.seats.filter(user__outside_bot__nonce__isnull=False).select_related("user")
    for seat in seats.order_by("user"):
        assert seat.user is not None
        _lock(seat.user)
        if store.load(match.pk).players[seat.index] is None and not live_matches_of(seat.user).exists():
            seating.sit(match, seat.user, seat.index)


def unseat_bot(bot: OutsideBot) -> None:
    """From a casual table that has not started."""
    for match in live_matches_of(bot.account).filter(status=Match.Status.WAITING, room__isnull=False):
        seating.stand(match, bot.account)


def require_counts_shown(match: Match) -> None:
    """The protocol tells a bot every seat's count, and a match's rules are fixed when it is created."""
    if store.load(match.pk).rules.show_counts != "always":
        message = _("An outside bot can join only a table where card counts are always shown.")
        raise Refused("counts_hidden", message)


def _lock(user: User) -> None:
    User.objects.select_for_update(no_key=True).get(pk=user.pk)
