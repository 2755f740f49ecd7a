"""What the rules say of cards that the asker already has. No match is read, so nothing can leak."""

from typing import Any

from games.engine.cards import HOLDING_SIZE, LEVELS, Cards, Rank, is_card, sort_cards
from games.engine.combinations import Reading, readings
from games.engine.errors import Refusal, RefusalCode
from games.engine.plays import hints, judge_play
from games.flow.views import play_view

MAX_POSITIONS = 100


def legal_plays_at(question: Any) -> list[list[dict[str, Any]]]:
    """For each of the question's `positions`, the plays that its `cards` offer. Raises ValueError."""
    positions = question.get("positions") if isinstance(question, dict) else None
    if not isinstance(positions, list) or len(positions) > MAX_POSITIONS:
        raise ValueError(f"positions must be a list of at most {MAX_POSITIONS}")
    return [
        [play_view(play.cards, play.reading, level) for play in hints(cards, level, to_beat)]
        for cards, level, to_beat in map(_position, positions)
    ]


def judge_cards(question: Any) -> dict[str, Any]:
    """The plays that the `cards` make, and the code of their refusal, if any. Raises ValueError."""
    cards, level, to_beat = _position(question)
    made, code = readings(cards, level), None
    try:
        made = (judge_play(cards, None, level, to_beat),)
    except Refusal as refusal:
        code = refusal.code.value
        if refusal.code == RefusalCode.AMBIGUOUS:
            made = refusal.readings
    return {"code": code, "plays": [play_view(cards, reading, level) for reading in made]}


def _position(position: Any) -> tuple[Cards, Rank, Reading | None]:
    if not isinstance(position, dict) or position.get("level") not in tuple(LEVELS):
        raise ValueError("a position is an object with a level")
    level, to_beat = position["level"], position.get("to_beat")
    cards = _cards(position.get("cards"), level)
    if to_beat is None:
        return cards, level, None
    if isinstance(to_beat, dict):
        for reading in readings(_cards(to_beat.get("cards"), level), level):
            if str(reading) == to_beat.get("reading"):
                return cards, level, reading
    raise ValueError("to_beat must be cards with a reading that they have")


def _cards(cards: Any, level: Rank) -> Cards:
    # Whoever has received tribute holds one card more than was dealt.
    if not isinstance(cards, list) or not 1 <= len(cards) <= HOLDING_SIZE + 1:
        raise ValueError("cards must be a list that one seat could hold")
    if not all(is_card(card) and cards.count(card) <= 2 for card in cards):
        raise ValueError("cards must come from two decks")
    return sort_cards(cards, level)
