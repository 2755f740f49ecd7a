"""The socket of a player's screen. It is a table's socket that also sends cards, and moves when asked.

Its messages beyond docs/table-protocol.md are internal:

- `{"type": "screen", "now", "cards"}` comes whenever one of the person's cards changes, most urgent first.
- `{"type": "open", "table", "resume"}` asks to move to the table with that key.
- `{"type": "table", "key"}` says which table all later messages are about. The key is empty for none.
"""

import functools
import json
from contextlib import suppress
from typing import Any

from django.db import Error
from django.utils import translation

from accounts.actors import Visitor
from accounts.generated_avatars import inlined
from accounts.models import User
from accounts.sockets import request_of
from core.realtime.feeds import FeedConsumer
from core.realtime.threads import in_database_thread
from games import clock
from games.sockets.consumer import FORBIDDEN, RECONNECT, TableConsumer, connection_slots
from tournaments.screen.cards import Card
from tournaments.screen.feeds import Cards, CardSource
from tournaments.selectors.tournaments import current_tournament_ids
from tournaments.services.people import entrant_group

_LONGEST_KEY = 64


class ScreenConsumer(TableConsumer, FeedConsumer):
    _user: User

    def __init__(self) -> None:
        super().__init__()
        self._followed: set[int] = set()
        self._cards: dict[int, Card | None] = {}

    async def _begin(self, visitor: Visitor, query: dict[str, str]) -> None:
        if not isinstance(visitor, User):
            await self._end(FORBIDDEN)
            return
        self._user = visitor
        await self.join(entrant_group(visitor))
        if key := query.get("table"):
            await self._move_to(key, query.get("since", ""), resuming="resume" in query)
        if not self._ended:
            await self._follow_tournaments()

    async def _recheck(self) -> None:
        await super()._recheck()
        # The push that says that they have been entered can be lost.
        if not self._ended:
            await self._follow_tournaments()

    async def person_entered(self, message: dict[str, Any]) -> None:
        with suppress(Error):
            await self._follow_tournaments()

    async def _follow_tournaments(self) -> None:
        language = translation.get_language_from_request(request_of(dict(self.scope)))
        for pk in await in_database_thread(current_tournament_ids, self._user) - self._followed:
            self._followed.add(pk)
            self.start_following(CardSource(pk, language), functools.partial(self._take_card, pk))
        if not self._followed:
            await self._send_cards()

    async def _take_card(self, tournament_id: int, cards: Cards) -> None:
        card = cards.by_user.get(self._user.pk)
        if tournament_id not in self._cards or card != self._cards[tournament_id]:
            self._cards[tournament_id] = card
            if len(self._cards) == len(self._followed):
                await self._send_cards()

    async def _send_cards(self) -> None:
        cards = sorted(filter(None, self._cards.values()), key=lambda card: (card["urgency"], card["id"]))
        await self.send_json({"type": "screen", "now": clock.now(), "cards": cards})

    async def send_json(self, content: dict[str, Any]) -> None:
        if content["type"] == "people":
            for person in content["people"].values():
                person["avatar"] = person["avatar"] and inlined(person["avatar"])
        await super().send_json(content)

    async def source_gone(self) -> None:
        await self._end(RECONNECT)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        asked = _request_to_open(text_data)
        if asked is not None and self._rate.hit():
            self._note_heard()
            async with connection_slots:
                await self._move_to(asked["table"], "", resuming=bool(asked.get("resume")))
        else:
            await super().receive(text_data, bytes_data)

    async def _move_to(self, key: str, since: str, *, resuming: bool) -> None:
        await self._leave_table()
        if not (key.isascii() and key.isprintable() and len(key) <= _LONGEST_KEY):
            await self._turn_away()
            return
        await self.send_json({"type": "table", "key": key})
        await self._open_table(self._user, key, since, resuming=resuming)

    async def _turn_away(self) -> None:
        """The screen stays open: a player who has lost a seat may get another."""
        await self._leave_table()
        await self.send_json({"type": "table", "key": ""})


def _request_to_open(text: str | None) -> dict[str, Any] | None:
    if text is None or not text.startswith('{"type":"open",'):
        return None
    with suppress(ValueError, RecursionError):
        if isinstance((asked := json.loads(text)).get("table"), str):
            return dict(asked)
    return None
