"""A player's command, from the socket to its answer."""

from typing import Any

from core import sql
from games import clock, store
from games.engine.errors import Refusal
from games.flow.commands import execute
from games.flow.messages import Message
from games.flow.pending import TableRefusal, require
from games.flow.state import MatchState
from games.models import RefusedAttempt

_ATTEMPTS_KEPT_A_HAND = 20
_MAX_CARDS = 28


def submit(match_id: int, player: str, command: Message, via: str | None = None) -> dict[str, Any]:
    """Gives the `ack` or `error`. `via` is the connection, which must still be the one at the seat."""
    key = f"{player}:{command.id}"
    try:
        with store.appending(match_id, command=key) as pending:
            state = pending.state
            if earlier := _stored_answer(match_id, key, command):
                return earlier
            seat = state.seat_of(player)
            require(seat is not None, "not_seated")
            assert seat is not None
            require(via is None or state.is_over or state.seats[seat].connection in ("", via), "replaced")
            execute(pending, seat, command)
    except (Refusal, TableRefusal) as refusal:
        answer: dict[str, Any] = {"type": "error", "id": command.id, "code": str(refusal.code)}
        if isinstance(refusal, Refusal) and refusal.readings:
            answer["readings"] = [str(reading) for reading in refusal.readings]
        if command.is_move and state.in_hand and refusal.code not in ("not_seated", "replaced"):
            _store_refused_attempt(match_id, state, player, key, command, answer)
        return answer
    return {"type": "ack", "id": command.id, "seq": pending.records[0].number}


def _stored_answer(match_id: int, key: str, command: Message) -> dict[str, Any] | None:
    found = sql.fetch(
        "SELECT number FROM games_event WHERE match_id = %s AND command = %s"
        " UNION ALL SELECT 0 FROM games_refusedattempt WHERE match_id = %s AND command = %s",
        [match_id, key] * 2,
    )
    if not found:
        return None
    if number := found[0][0]:
        return {"type": "ack", "id": command.id, "seq": number}
    attempt = RefusedAttempt.objects.filter(match_id=match_id, command=key).earliest("pk")
    readings = {"readings": attempt.readings} if attempt.readings else {}
    return {"type": "error", "id": command.id, "code": attempt.code, **readings}


def _store_refused_attempt(
    match_id: int, state: MatchState, player: str, key: str, command: Message, answer: dict[str, Any]
) -> None:
    place = {"match_id": match_id, "deal": state.deal, "seat": state.seat_of(player)}
    if RefusedAttempt.objects.filter(**place).count() >= _ATTEMPTS_KEPT_A_HAND:
        return
    cards = [command.card] if command.card else command.cards[:_MAX_CARDS]
    RefusedAttempt.objects.create(
        **place,
        player=player,
        after=state.seq,
        at=clock.now(),
        command=key,
        move=command.type,
        cards=[_printable(card, 2) for card in cards],
        reading=_printable(command.reading or "", 20),
        code=answer["code"],
        readings=answer.get("readings", []),
    )


def _printable(text: str, length: int) -> str:
    """Truncates untrusted client text, and keeps only printable ASCII."""
    return "".join(letter if " " <= letter <= "~" else "?" for letter in text[:length])
