"""An outside bot's socket. It stays open from one match to the next."""

import asyncio
import logging
from contextlib import suppress
from typing import Any

from django.db import Error
from django.utils.crypto import salted_hmac

from core.ratelimits import TokenBucket
from core.realtime.consumer import TOO_MANY, SocketConsumer
from core.realtime.threads import in_database_thread
from games.remote.models import OutsideBot
from games.remote.protocol.questions import AnswerMatcher, Reply, index_in, question_for
from games.remote.selectors import bot_with_secret
from games.remote.session import BotSession, Decision, Replaced
from games.selectors import live_matches_of
from games.updates import group_of

_logger = logging.getLogger(__name__)

_FAILED, _FORBIDDEN, _REPLACED = 1011, 4403, 4409
_SOCKETS_A_BOT = 8
# Polling at this interval finds a new table, a revoked address and a lost push.
_POLL_SECONDS = 1


class OutsideBotConsumer(SocketConsumer):
    """Frames and pushes only wake a single task, so that all the work is serialised."""

    def __init__(self) -> None:
        super().__init__()
        self._task: asyncio.Task[None] | None = None
        self._woken = asyncio.Event()
        self._is_closed = False
        self._session: BotSession | None = None
        self._matcher = AnswerMatcher()
        self._asked: int | None = None
        self._reply: tuple[int, Reply] | None = None
        self._answered_late = False
        self._late_answers = TokenBucket(per_second=1, burst=3)

    async def wind_up(self) -> None:
        self._is_closed = True
        self._woken.set()
        if self._task is not None:
            await self._task

    async def connect(self) -> None:
        bot = await in_database_thread(self._find_bot)
        if bot is None or not self.count_socket(f"outside bot {bot.pk}", _SOCKETS_A_BOT):
            await self.close(TOO_MANY if bot else _FORBIDDEN)
            return
        await self.accept()
        self._task = asyncio.create_task(self._run())

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        frame = text_data or bytes_data or ""
        reply = self._matcher.receive(frame)
        if reply is not None and self._asked is not None:
            self._reply = self._asked, reply
            self._woken.set()
        elif index_in(frame) is not None:
            self._answered_late = True
            if self._late_answers.hit():
                self._woken.set()

    async def table_updated(self, update: dict[str, Any]) -> None:
        self._woken.set()

    async def watching_changed(self, message: dict[str, Any]) -> None:
        """Ignored: a bot is never a spectator."""

    async def people_changed(self, message: dict[str, Any]) -> None:
        """Ignored: a bot is told no names."""

    async def _run(self) -> None:
        code = None
        while code is None and not self._is_closed:
            self._woken.clear()
            code = await self._try_a_step()
            if code is None:
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._woken.wait(), _POLL_SECONDS)
        if self._session is not None:
            # If this cannot be stored, the heartbeat timeout disconnects the seat later.
            with suppress(Error):
                await in_database_thread(self._session.disconnect)
        if not self._is_closed:
            with suppress(OSError):
                await self.close(code)

    async def _try_a_step(self) -> int | None:
        """Gives the code with which to close, if it is time to."""
        try:
            bot = await in_database_thread(self._find_bot)
            if bot is None:
                return _FORBIDDEN
            if session := self._session or await self._join_table(bot):
                await self._submit_answers(session)
                await self._send_updates(session)
        except Replaced:
            return _REPLACED
        except Error as error:
            _logger.warning("An outside bot has to wait for the database: %s", type(error).__name__)
        except Exception as error:
            if not self._is_closed and not isinstance(error, OSError):
                _logger.exception("An outside bot's socket failed")
            return _FAILED
        return None

    def _find_bot(self) -> OutsideBot | None:
        return bot_with_secret(self.scope["url_route"]["kwargs"]["secret"])

    async def _join_table(self, bot: OutsideBot) -> BotSession | None:
        match = await in_database_thread(live_matches_of(bot.account).last)
        if match is not None:
            await self.join(group_of(match.pk))
            address = (self.scope.get("client") or ("",))[0]
            device = salted_hmac("device", f"{bot.secret} {address}").hexdigest()[:12]
            self._session = await in_database_thread(BotSession, match, bot.account, device)
        return self._session

    async def _submit_answers(self, session: BotSession) -> None:
        if self._answered_late:
            self._answered_late = False
            await in_database_thread(session.release_autopilot)
        if self._reply is not None:
            seq, reply = self._reply
            if await in_database_thread(session.answer, seq, reply.move):
                self._reply = None

    async def _send_updates(self, session: BotSession) -> None:
        notices, decision = await in_database_thread(session.poll)
        if decision is None or decision.seq != self._asked:
            self._matcher.withdraw()
            self._asked = None
        for notice in notices:
            await self.send_json(notice)
        if decision is not None and self._asked is None:
            await self._ask(decision)
        if session.is_over:
            self._session = self._reply = None
            await self.leave(group_of(session.match.pk))

    async def _ask(self, decision: Decision) -> None:
        # Off the event loop and off the database's threads, which other tables are waiting for.
        question = await asyncio.to_thread(question_for, decision.view, decision.levels)
        self._asked = decision.seq
        self._matcher.ask(question)
        await self.send(text_data=question.text)
