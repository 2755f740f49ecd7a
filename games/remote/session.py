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
from games.remote.auto_commands import automatic_command
from games.remote.protocol.notices import Notice, NoticeBuilder, game_over, game_result
from games.replay.access import access_to
from games.replay.policies import Visibility
from games.services import commands, presence

_HEARD_EVERY_MS = presence.SILENCE_MS // 3


class Replaced(Exception):
    """Another connection has the seat."""


class Decision(NamedTuple):
    seq: int  # of the event that began the seat's turn
    view: SeatView
    levels: tuple[str, str]


class BotSession:
    def __init__(self, match: Match, account: User, device: str) -> None:
        self.match = match
        self.is_over = False
        self._account, self._player, self._device = account, player_id(account), device
        self._connection = secrets.token_hex(8)
        self._heard_at = clock.now()
        self._seq: int | None = None
        self._hand_log: list[tuple[int, HandEvent]] = []
        self._notices: NoticeBuilder | None = None
        self._people: tuple[list[str | None], list[int]] = ([], [])
        presence.connect(match, account, self._connection, device)
        refresh_pages(f"outside-bot.{account.pk}")

    def poll(self) -> tuple[list[Notice], Decision | None]:
        """What has happened since the last poll (at first, in this hand), and what is to be decided."""
        state = store.load(self.match.pk)
        seat = state.seat_of(self._player)
        if seat is None:
            self.is_over = True
            return [], None
        if not state.is_over:
            self._keep_connected(state.seats[seat].connection)
        if command := automatic_command(state, seat, self._people_at(state)):
            self._send(command, state.seq)
        notices = self._new_notices(state, seat)
        self._seq, self.is_over = state.seq, state.is_over
        if state.result:
            winner = state.result.winner
            is_draw = winner is None and state.status == "finished"
            return [
                *notices,
                game_over(1, 1),
                game_result((int(winner == 0), int(winner == 1)), int(is_draw)),
            ], None
        if state.hand is None or seat not in state.awaited:
            return notices, None
        return notices, Decision(state.turns[seat].seq, seat_view(state.hand, seat), state.score.levels)

    def answer(self, seq: int, move: Move | None) -> bool:
        """With no move, the decision times out at once. False means retry later: play is paused."""
        if store.load(self.match.pk).pause:
            return False
        if move is None:
            return self._time_out(seq)
        code = self._send(_as_command(move), seq)
        if code not in (None, "paused"):
            self.release_autopilot()
        return code != "paused"

    def release_autopilot(self) -> None:
        """A late answer shows that the bot is back, so it gets its seat back from the autopilot."""
        state = store.load(self.match.pk)
        seat = state.seat_of(self._player)
        if seat is not None and state.seats[seat].autopilot:
            self._send(Message("autopilot", on=False), state.seq)

    def disconnect(self) -> None:
        presence.disconnect(self.match.pk, self._connection)
        refresh_pages(f"outside-bot.{self._account.pk}")

    def _keep_connected(self, holder: str) -> None:
        """Bots send no pings of their own. The web server closes a socket that stops answering its pings."""
        if not holder:
            presence.connect(self.match, self._account, self._connection, self._device, resuming=True)
        elif holder != self._connection:
            raise Replaced
        elif clock.now() - self._heard_at > _HEARD_EVERY_MS:
            presence.note_heard([self.match.pk], [self._connection])
            self._heard_at = clock.now()

    def _people_at(self, state: MatchState) -> list[int]:
        if self._people[0] != state.players:
            seats = self.match.seats.filter(user__isnull=False, user__outside_bot__isnull=True)
            self._people = state.players, list(seats.values_list("index", flat=True))
        return self._people[1]

    def _send(self, command: Message, seq: int) -> str | None:
        """Gives the code of a refusal."""
        command = command._replace(id=secrets.token_hex(8), seq=seq)
        return commands.submit(self.match.pk, self._player, command, via=self._connection).get("code")

    def _time_out(self, seq: int) -> bool:
        with store.appending(self.match.pk) as pending:
            state = pending.state
            if state.pause:
                return False
            seat = state.seat_of(self._player)
            if seat is None or seat not in state.awaited or state.turns[seat].seq != seq:
                return True
            if state.seats[seat].connection == self._connection and not state.seats[seat].autopilot:
                timers.time_out(pending, seat)
        return True

    def _new_notices(self, state: MatchState, seat: int) -> list[Notice]:
        if self._seq is None:
            return self._replay_notices(list(state.hand_log), seat)
        records = store.records_of(self.match.pk, self._seq + 1, state.seq) if state.seq > self._seq else []
        # Query first: after a database error no state has changed, and the next poll retries them all.
        open_deals = [r.stream for r in records if isinstance(r.event, HandEnded) and self._may_see_all(r)]
        notices = []
        for record in records:
            event = record.event
            if isinstance(event, events.HandRewound):
                notices += self._replay_notices(
                    [step for step in self._hand_log if step[0] < event.before], seat
                )
            elif isinstance(event, HandDealt):
                notices += self._replay_notices([(record.number, event)], seat)
            elif isinstance(event, HandEvent) and self._notices:
                self._hand_log.append((record.number, event))
                notices += self._notices.tell(event, cards_open=record.stream in open_deals)
        return notices

    def _replay_notices(self, hand_log: list[tuple[int, HandEvent]], seat: int) -> list[Notice]:
        self._hand_log, self._notices = hand_log, NoticeBuilder(seat)
        return [notice for _, event in hand_log for notice in self._notices.tell(event)]

    def _may_see_all(self, record: Record) -> bool:
        """The host decides this as it does for the replay, so a board still to be played stays hidden."""
        return access_to(self.match, self._account).visibility(record.stream) >= Visibility.ALL_CARDS


def _as_command(move: Move) -> Message:
    if isinstance(move, PlayCards):
        return Message("play", cards=move.cards, reading=move.reading)
    if isinstance(move, Pass):
        return Message("pass")
    return Message("tribute" if isinstance(move, PayTribute) else "return", card=move.card)
