"""One connection of a bot at one table. Its methods use the database, so they run in a database thread."""

import secrets
from typing import NamedTuple

from accounts.models import User
from core.realtime.live import refresh_pages
from games import clock, store
from games.engine.commands import Move, Pass, PayTribute, PlayCards
from games.engine.events import HandDealt, HandEnded, HandEvent
from games.engine.views import SeatView, seat_view
from games.flow import events, timers
from games.flow.messages import Message
from games.flow.records import Record
from games.flow.state import MatchState
from games.models import Match
from games.players import player_id
from games.remote.manners import courtesy_due
from games.remote.protocol.notices import Narrator, Notice, game_over, game_result
from games.replay.access import access_to
from games.replay.policies import Sight
from games.services import commands, presence

_HEARD_EVERY_MS = presence.SILENCE_MS // 3


class Replaced(Exception):
    """Another connection has the seat."""


class Decision(NamedTuple):
    seq: int  # of the event that put it to the seat
    view: SeatView
    levels: tuple[str, str]


class Sitting:
    def __init__(self, match: Match, account: User, device: str) -> None:
        self.match = match
        self.is_over = False
        self._account, self._player, self._device = account, player_id(account), device
        self._connection = secrets.token_hex(8)
        self._heard_at = clock.now()
        self._seq: int | None = None
        self._trail: list[tuple[int, HandEvent]] = []
        self._narrator: Narrator | None = None
        self._people: tuple[list[str | None], list[int]] = ([], [])
        presence.arrive(match, account, self._connection, device)
        refresh_pages(f"outside-bot.{account.pk}")

    def look(self) -> tuple[list[Notice], Decision | None]:
        """What has happened since the last look (at first, in this hand), and what is to be decided."""
        table = store.load(self.match.pk)
        seat = table.seat_of(self._player)
        if seat is None:
            self.is_over = True
            return [], None
        if not table.is_over:
            self._stay_present(table.seats[seat].connection)
        if courtesy := courtesy_due(table, seat, self._people_at(table)):
            self._send(courtesy, table.seq)
        notices = self._news(table, seat)
        self._seq, self.is_over = table.seq, table.is_over
        if table.result:
            winner = table.result.winner
            is_draw = winner is None and table.status == "finished"
            return [
                *notices,
                game_over(1, 1),
                game_result((int(winner == 0), int(winner == 1)), int(is_draw)),
            ], None
        if table.hand is None or seat not in table.awaited:
            return notices, None
        return notices, Decision(table.turns[seat].seq, seat_view(table.hand, seat), table.score.levels)

    def answer(self, seq: int, move: Move | None) -> bool:
        """With no move, the decision times out at once. False means that it must be given again later."""
        if store.load(self.match.pk).pause:
            return False
        if move is None:
            return self._time_out(seq)
        code = self._send(_as_command(move), seq)
        if code not in (None, "paused"):
            self.take_back()
        return code != "paused"

    def take_back(self) -> None:
        """The bot is answering again, if too late for that move."""
        table = store.load(self.match.pk)
        seat = table.seat_of(self._player)
        if seat is not None and table.seats[seat].autopilot:
            self._send(Message("autopilot", on=False), table.seq)

    def depart(self) -> None:
        presence.depart(self.match.pk, self._connection)
        refresh_pages(f"outside-bot.{self._account.pk}")

    def _stay_present(self, holder: str) -> None:
        """Bots send no pings of their own. The web server closes a socket that stops answering its pings."""
        if not holder:
            presence.arrive(self.match, self._account, self._connection, self._device, resuming=True)
        elif holder != self._connection:
            raise Replaced
        elif clock.now() - self._heard_at > _HEARD_EVERY_MS:
            presence.note_heard([self.match.pk], [self._connection])
            self._heard_at = clock.now()

    def _people_at(self, table: MatchState) -> list[int]:
        if self._people[0] != table.players:
            seats = self.match.seats.filter(user__isnull=False, user__outside_bot__isnull=True)
            self._people = table.players, list(seats.values_list("index", flat=True))
        return self._people[1]

    def _send(self, command: Message, seq: int) -> str | None:
        """Gives the code of a refusal."""
        command = command._replace(id=secrets.token_hex(8), seq=seq)
        return commands.submit(self.match.pk, self._player, command, via=self._connection).get("code")

    def _time_out(self, seq: int) -> bool:
        with store.appending(self.match.pk) as pending:
            table = pending.table
            if table.pause:
                return False
            seat = table.seat_of(self._player)
            if seat is None or seat not in table.awaited or table.turns[seat].seq != seq:
                return True
            if table.seats[seat].connection == self._connection and not table.seats[seat].autopilot:
                timers.time_out(pending, seat)
        return True

    def _news(self, table: MatchState, seat: int) -> list[Notice]:
        if self._seq is None:
            return self._retell(list(table.trail), seat)
        records = store.records_of(self.match.pk, self._seq + 1, table.seq) if table.seq > self._seq else []
        # Before any is told, so that a database that fails leaves them all to be told next time.
        open_deals = [r.stream for r in records if isinstance(r.event, HandEnded) and self._may_see_all(r)]
        notices = []
        for record in records:
            event = record.event
            if isinstance(event, events.HandRewound):
                notices += self._retell([step for step in self._trail if step[0] < event.before], seat)
            elif isinstance(event, HandDealt):
                notices += self._retell([(record.number, event)], seat)
            elif isinstance(event, HandEvent) and self._narrator:
                self._trail.append((record.number, event))
                notices += self._narrator.tell(event, cards_open=record.stream in open_deals)
        return notices

    def _retell(self, trail: list[tuple[int, HandEvent]], seat: int) -> list[Notice]:
        self._trail, self._narrator = trail, Narrator(seat)
        return [notice for _, event in trail for notice in self._narrator.tell(event)]

    def _may_see_all(self, record: Record) -> bool:
        """The host decides this as it does for the replay, so a board still to be played stays hidden."""
        return access_to(self.match, self._account).sight(record.stream) >= Sight.ALL_CARDS


def _as_command(move: Move) -> Message:
    if isinstance(move, PlayCards):
        return Message("play", cards=move.cards, reading=move.reading)
    if isinstance(move, Pass):
        return Message("pass")
    return Message("tribute" if isinstance(move, PayTribute) else "return", card=move.card)
