"""Converts between people or bots and the opaque ids that streams store."""

from collections.abc import Iterable
from typing import Any, TypeAlias, TypedDict

from django.utils.translation import gettext as _

from accounts.avatars import avatar_url
from accounts.models import User
from core import sql
from core.errors import Refused
from games.bots import BOT_NAMES
from games.flow.state import bot_name, bot_player

# A person, or the name of a bot.
Player: TypeAlias = User | str


class PlayerCard(TypedDict):
    name: str
    avatar: str | None
    bot: bool


def player_id(player: Player) -> str:
    if isinstance(player, User):
        return player.public_id.hex
    if player not in BOT_NAMES:
        raise Refused("unknown_bot", _("There is no bot called %(name)s.") % {"name": player})
    return bot_player(player)


def describe_players(ids: Iterable[str | None], *, real_names: bool) -> dict[str, PlayerCard]:
    """Without `real_names`, someone who asked for a masked name gets it, and no picture."""
    wanted = {player for player in ids if player}
    cards = {
        player: PlayerCard(name=_("Bot"), avatar=None, bot=True) for player in wanted if bot_name(player)
    }
    for user in _people(sorted(wanted - cards.keys())):
        shown = real_names or not user.is_masked
        name = str(user) if shown else user.public_name
        cards[user.public_id.hex] = PlayerCard(
            name=name, avatar=avatar_url(user) if shown else None, bot=bool(user.is_outside_bot)
        )
    return cards


def _people(ids: list[str]) -> Iterable[Any]:
    """Users, with what their cards show. Every socket asks, so it is plain SQL."""
    is_outside_bot = "EXISTS (SELECT 1 FROM remote_outsidebot WHERE account_id = accounts_user.id)"
    among = f"WHERE public_id IN {sql.placeholders(ids)}"
    return sql.instances(User, among, ids, is_outside_bot=is_outside_bot)
