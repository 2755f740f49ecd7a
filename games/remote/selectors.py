from collections.abc import Iterable
from typing import NamedTuple

from django.db.models import QuerySet

from accounts.models import User
from games.models import Seat
from games.remote.models import OutsideBot
from games.selectors import LIVE


class Whereabouts(NamedTuple):
    bot: OutsideBot
    seat: Seat | None  # at a table that is not over


def bots_of(owner: User) -> QuerySet[OutsideBot]:
    return OutsideBot.objects.filter(owner=owner, secret__isnull=False).select_related("account")


def whereabouts_of(bots: Iterable[OutsideBot]) -> list[Whereabouts]:
    by_account = {bot.account_id: bot for bot in bots}
    seats = Seat.objects.filter(user__in=by_account, match__status__in=LIVE).select_related("match")
    seated = {seat.user_id: seat for seat in seats}
    return [Whereabouts(bot, seated.get(account)) for account, bot in by_account.items()]
