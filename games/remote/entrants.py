"""For a host that knows its bots by name, as a tournament does. An outside bot's name is like "outside-7"."""

from collections.abc import Iterable
from dataclasses import replace

from django.db.models import QuerySet

from games.engine.rules import Rules
from games.models import Match
from games.players import Player
from games.remote.models import OutsideBot
from games.remote.services import create_bot, require_counts_shown

# Stands where a built-in bot's name would, and asks for a new outside bot.
OUTSIDE = "outside"
_PREFIX = f"{OUTSIDE}-"


def enrolled(name: str) -> str:
    """The name under which to keep the bot that was asked for."""
    return name_of(create_bot(None)) if name == OUTSIDE else name


def name_of(bot: OutsideBot) -> str:
    return f"{_PREFIX}{bot.pk}"


def is_outside(name: str) -> bool:
    return name.startswith(_PREFIX)


def bots_named(names: Iterable[str]) -> QuerySet[OutsideBot]:
    numbers = [int(name.removeprefix(_PREFIX)) for name in names if is_outside(name)]
    return OutsideBot.objects.filter(pk__in=numbers).select_related("account")


def as_player(name: str, joining: Match | None = None) -> Player:
    """Who sits down for the bot of that name. `joining` is a match that exists already."""
    if not is_outside(name):
        return name
    if joining is not None:
        require_counts_shown(joining)
    return bots_named([name]).get().account


def rules_with(names: Iterable[str], rules: Rules) -> Rules:
    """The rules of a table at which these bots sit."""
    return replace(rules, show_counts="always") if any(map(is_outside, names)) else rules
