"""Who is on one table socket. Most of its methods use the database, so they run in a database thread."""

import secrets
from dataclasses import dataclass, field
from typing import Any

from django.conf import settings
from django.utils import translation
from django.utils.crypto import salted_hmac

from accounts.actors import Visitor
from accounts.models import User
from accounts.roles import role_in
from accounts.sockets import request_of
from core.realtime.batching import Row
from games import store
from games.flow import advice
from games.flow.messages import Message
from games.flow.pending import TableRefusal
from games.flow.state import MatchState
from games.models import Match
from games.players import PlayerCard, describe_players, player_id
from games.selectors import may_open
from games.services import commands, presence
from games.updates import MAX_EVENTS, update_message


@dataclass
class Viewer:
    match: Match
    visitor: Visitor
    player: str | None
    device: str
    language: str
    connection: str = field(default_factory=lambda: secrets.token_hex(8))

    @property
    def row(self) -> Row:
        return Row(self.match.pk, store.holding)

    def may_stay(self) -> bool:
        return may_open(store.row_of(self.match.pk), self.visitor)

    def take_seat(self, *, resuming: bool) -> None:
        if isinstance(self.visitor, User):
            presence.connect(self.match, self.visitor, self.connection, self.device, resuming=resuming)

    def leave_seat(self) -> None:
        presence.disconnect(self.match.pk, self.connection)

    def update_since(self, since: int | None) -> dict[str, Any]:
        state = store.load(self.match.pk)
        since = state.seq if since is None else min(since, state.seq)
        first = max(since, state.seq - MAX_EVENTS) + 1
        records = store.records_of(self.match.pk, first, state.seq) if first <= state.seq else []
        return update_message(state, records, since)

    def describe(self, players: list[str | None]) -> dict[str, PlayerCard]:
        club_id = self.match.club_id
        is_seated = self.player is not None and self.player in players
        is_insider = is_seated or (club_id is not None and role_in(self.visitor, club_id) is not None)
        with translation.override(self.language):
            return describe_players(players, real_names=is_insider)

    def submit(self, command: Message) -> dict[str, Any]:
        if self.player is None:
            return {"type": "error", "id": command.id, "code": "not_seated"}
        return commands.submit(self.match.pk, self.player, command, via=self.connection)

    def advise(self, state: MatchState, question: Message) -> dict[str, Any]:
        """Answers a question about the seat's cards, with no use of the database."""
        seat = state.seat_of(self.player)
        try:
            if seat is None:
                raise TableRefusal("not_seated")
            if question.type == "check":
                answer = {"type": "checked", **advice.check_cards(state, seat, question.cards)}
            else:
                answer = {"type": "hints", **advice.suggest_plays(state, seat)}
        except TableRefusal as refusal:
            answer = {"type": "error", "code": refusal.code}
        return answer | {"id": question.id}


def admit(scope: dict[str, Any], visitor: Visitor, key: str) -> Viewer | None:
    match = store.find_row(key)
    if match is None or not may_open(match, visitor):
        return None
    request = request_of(scope)
    # Tells one browser from another in the stream, without giving the session's key away.
    device = salted_hmac("device", request.COOKIES.get(settings.SESSION_COOKIE_NAME, "")).hexdigest()[:12]
    player = player_id(visitor) if isinstance(visitor, User) else None
    return Viewer(match, visitor, player, device, translation.get_language_from_request(request))
