"""Computer players. Each decides from one seat's view alone."""

from collections.abc import Callable

from games.bots.base import Bot
from games.bots.basic import BasicBot
from games.bots.strong.bot import StrongBot
from games.bots.uniform import RandomBot

__all__ = ["BOT_NAMES", "Bot", "make_bot"]

_MAKERS: dict[str, Callable[[int], Bot]] = {
    "random": RandomBot,
    "basic": lambda seed: BasicBot(),
    "strong": StrongBot,
}
BOT_NAMES = tuple(_MAKERS)


def make_bot(name: str, seed: int = 0) -> Bot:
    if name not in _MAKERS:
        raise ValueError(f"unknown bot {name!r}: choose from {', '.join(BOT_NAMES)}")
    return _MAKERS[name](seed)
