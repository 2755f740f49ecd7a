import re
from collections.abc import Iterable
from typing import NamedTuple

from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.crypto import constant_time_compare

from accounts.addresses import absolute_url
from accounts.models import User
from games import store
from games.casual.models import Room
from games.casual.selectors import SeatRow, open_rooms_of, seat_rows_of
from games.models import Match, Seat
from games.remote.models import OutsideBot
from games.selectors import LIVE


class BotLocation(NamedTuple):
    bot: OutsideBot
    seat: Seat | None  # at a table that is not over


def bots_of(owner: User) -> QuerySet[OutsideBot]:
    return OutsideBot.objects.filter(owner=owner, nonce__isnull=False).select_related("account")


def address_of(bot: OutsideBot, request: HttpRequest) -> str | None:
    """None once revoked."""
    return bot.secret and "ws" + absolute_url(request, f"/ws/bots/{bot.secret}/").removeprefix("http")


def bot_with_secret(secret: str) -> OutsideBot | None:
    number = re.match(r"[0-9]{1,9}(?=-)", secret)
    bot = OutsideBot.objects.select_related("account").filter(pk=number[0]).first() if number else None
    return bot if bot and bot.secret and constant_time_compare(secret, bot.secret) else None


def locations_of(bots: Iterable[OutsideBot]) -> list[BotLocation]:
    by_account = {bot.account_id: bot for bot in bots}
    seats = Seat.objects.filter(user__in=by_account, match__status__in=LIVE).select_related("match")
    seated = {seat.user_id: seat for seat in seats}
    return [BotLocation(bot, seated.get(account)) for account, bot in by_account.items()]


def rooms_for_bots(user: User) -> list[tuple[Room, list[SeatRow]]]:
    """The person's casual tables that have not started, and whose rules let an outside bot sit down."""
    return [
        (room, seat_rows_of(room, real_names=True))
        for room in open_rooms_of(user).filter(match__status=Match.Status.WAITING)
        if store.load(room.match_id).rules.show_counts == "always"
    ]


def has_outside_bot(match: Match) -> bool:
    return Seat.objects.filter(match=match, user__outside_bot__isnull=False).exists()
