"""Asking a bot for its move, and parsing its answer."""

import json
from typing import NamedTuple

from games.engine.commands import Move
from games.engine.events import Passed
from games.engine.seats import SEATS, side_of
from games.engine.views import SeatView
from games.remote.protocol.actions import action_of, choices
from games.remote.protocol.notices import trick_fields

_LARGEST_ANSWER = 4096


class Question(NamedTuple):
    text: str
    moves: list[Move]


def question_for(view: SeatView, levels: tuple[str, str]) -> Question:
    """For an awaited seat. `levels` is by side."""
    assert view.seat is not None
    side, offered = side_of(view.seat), choices(view)
    message = {
        "type": "act",
        "stage": "back" if view.phase == "return" else view.phase,
        "handCards": view.holding[::-1],
        "publicInfo": [
            {"rest": count, "playArea": action and action_of(action, view.level)}
            for count, action in zip(view.counts, view.actions, strict=True)
        ],
        "selfRank": levels[side],
        "oppoRank": levels[1 - side],
        "curRank": view.level,
        **trick_fields(view, _last_to_act(view, view.seat)),
        "actionList": [action for action, _ in offered],
        "indexRange": len(offered) - 1,
    }
    return Question(json.dumps(message, separators=(",", ":")), [move for _, move in offered])


def _last_to_act(view: SeatView, seat: int) -> int | None:
    """Looks back from the seat, past those who are out, as far as the play that stands."""
    for steps in range(1, len(SEATS)):
        other = (seat - steps) % len(SEATS)
        if other == view.to_beat_seat or (
            other not in view.order and isinstance(view.actions[other], Passed)
        ):
            return other
    return None


class Reply(NamedTuple):
    move: Move | None  # None for bad JSON or a bad index


class AnswerMatcher:
    """Matches answers to questions. They carry no number, so a late answer must not pass for the next."""

    def __init__(self) -> None:
        self._open: Question | None = None
        self._owed = 0
        self._is_behind = False

    def ask(self, question: Question) -> None:
        self.withdraw()
        self._open, self._is_behind = question, False

    def withdraw(self) -> None:
        """The open question's time is up."""
        if self._open is not None:
            # A bot that has answered since, and then stopped, has dropped questions and owes nothing.
            self._owed = 0 if self._is_behind else self._owed + 1
        self._open = None

    def receive(self, frame: str | bytes) -> Reply | None:
        """None unless the frame is about the open question."""
        if self._owed:
            self._owed, self._is_behind = self._owed - 1, True
            return None
        question, self._open = self._open, None
        if question is None:
            return None
        index = index_in(frame)
        return Reply(question.moves[index] if index is not None and index < len(question.moves) else None)


def index_in(frame: str | bytes) -> int | None:
    """None unless the frame has the form of an answer."""
    try:
        content = json.loads(frame) if len(frame) <= _LARGEST_ANSWER else None
    except (ValueError, RecursionError):
        return None
    index = content.get("actIndex") if isinstance(content, dict) else None
    return index if type(index) is int and index >= 0 else None
