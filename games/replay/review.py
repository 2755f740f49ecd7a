"""Where the `strong` bot would have played otherwise in a finished hand."""

import threading
from collections.abc import Iterator
from typing import Any, NamedTuple

from django.core.cache import cache

from core.subprocesses import SubprocessFailed
from games.engine.cards import wild_card
from games.engine.events import CardReturned, CardsPlayed, TributePaid
from games.engine.hand import HandState, apply, decide
from games.engine.views import seat_view
from games.flow.events import HandClosed
from games.flow.fold import MOVES
from games.flow.views import play_view
from games.models import Match
from games.replay.hands import load_hand
from games.strong_pools import ask_for_review

_KEPT_SECONDS = 24 * 60 * 60

# Limits concurrent reviews, since each blocks one of the web threads.
_under_way = threading.BoundedSemaphore(2)


class ReviewUnavailable(Exception):
    """A temporary failure: a retry may work."""


class _Decision(NamedTuple):
    number: int  # of the move's event
    trick: int  # 0 before the first
    before: HandState
    made: object


def review_of(match: Match, deal: int, seat: int) -> dict[str, Any]:
    """It shows cards of that seat, so ask `Access.seats_to_review` first."""
    key = f"review:{match.key}:{deal}:{seat}"
    review: dict[str, Any] | None = cache.get(key)
    if review is None:
        if not _under_way.acquire(blocking=False):
            raise ReviewUnavailable
        try:
            review = _review(list(_decisions(match, deal, seat)), seat)
        except SubprocessFailed as failure:
            raise ReviewUnavailable from failure
        finally:
            _under_way.release()
        cache.set(key, review, _KEPT_SECONDS)
    return review


def _decisions(match: Match, deal: int, seat: int) -> Iterator[_Decision]:
    """The seat's moves that stand: those that a referee took back are left out."""
    closing = next(moment for moment in load_hand(match, deal) if isinstance(moment.record.event, HandClosed))
    state, trick = None, 0
    for number, event in closing.before.hand_log:
        if state and isinstance(event, MOVES):
            trick += state.phase == "play" and state.to_beat is None
            if event.seat == seat:
                yield _Decision(number, trick, state, event)
        state = apply(state, event)


def _review(decisions: list[_Decision], seat: int) -> dict[str, Any]:
    moves = ask_for_review([seat_view(decision.before, seat) for decision in decisions]).result()
    differences = []
    for (number, trick, before, made), move in zip(decisions, moves, strict=True):
        preferred, level = decide(before, move)[0], before.level
        if _without_suits(made, level) != _without_suits(preferred, level):
            differences.append(
                {
                    "event": number,
                    "trick": trick,
                    "to_beat": _shown(before.plays[-1], level) if before.to_beat else None,
                    "made": _shown(made, level),
                    "preferred": _shown(preferred, level),
                }
            )
    return {"seat": seat, "moves": len(decisions), "differences": differences}


def _without_suits(event: object, level: str) -> object:
    """A move without its suits, so that a different suit does not count as a different move."""
    if isinstance(event, CardsPlayed):
        return event.reading, sorted(card if card == wild_card(level) else card[1] for card in event.cards)
    return event.card[1] if isinstance(event, TributePaid | CardReturned) else None


def _shown(event: object, level: str) -> dict[str, Any] | None:
    """A play, a card that is given, or None for a pass."""
    if isinstance(event, CardsPlayed):
        return play_view(event.cards, event.reading, level)
    return {"card": event.card} if isinstance(event, TributePaid | CardReturned) else None
