"""A match's hands in brief: who sat in each and how it ended, without its moves."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from games.engine.events import HandDealt
from games.engine.match import Score
from games.flow import events as e
from games.flow import fold, outcomes
from games.flow.records import Record
from games.models import Match
from games.replay._rows import outline_records


@dataclass
class HandOutline:
    deal: int
    level: str
    # By player. Someone who was replaced during the hand is here beside the substitute.
    seats: dict[str, int]
    closed: e.HandClosed | None = None
    overruled: e.HandOverruled | None = None
    # After this hand, with every ruling that stands.
    score: Score | None = None


@dataclass
class Outline:
    players: list[str | None] = field(default_factory=list)
    hands: dict[int, HandOutline] = field(default_factory=dict)
    result: e.MatchEnded | None = None
    # The latest score where the sides have no levels, as in duplicate. None where they have.
    points: tuple[int, int] | None = None
    is_result_given: bool = False  # by an official, so that the hands need not lead to it

    @property
    def hands_closed(self) -> int:
        return sum(hand.closed is not None for hand in self.hands.values())

    def has_seated(self, player: str | None) -> bool:
        """Someone who came and went before the first deal does not count."""
        in_a_hand = any(player in hand.seats for hand in self.hands.values())
        return player is not None and (player in self.players or in_a_hand)


def outline_of(match: Match) -> Outline:
    outline = Outline()
    hand, records = None, outline_records(match)
    for record in records:
        match event := record.event:
            case e.MatchCreated():
                outline.players = list(event.players)
                outline.points = (0, 0) if event.options.get("fixed_level") else None
            case e.SeatFreed():
                outline.players[event.seat] = None
            case e.SeatTaken():
                outline.players[event.seat] = event.player
                if hand and not hand.closed:
                    hand.seats[event.player] = event.seat
            case HandDealt():
                seats = {player: seat for seat, player in enumerate(outline.players) if player}
                hand = outline.hands[record.stream] = HandOutline(record.stream, event.level, seats)
            case e.HandClosed():
                outline.hands[event.deal].closed, outline.hands[event.deal].score = event, event.score
            case e.HandOverruled():
                outline.hands[event.deal].overruled = None if event.outcome == "played" else event
            case e.MatchReopened():
                outline.result = None
            case e.MatchEnded():
                outline.result = event
        if outline.points and isinstance(event, e.HandClosed | e.HandOverruled):
            outline.points = event.score.points
    if any(isinstance(record.event, e.Ruled) for record in records):
        _apply_rulings(outline, records)
    return outline


def _apply_rulings(outline: Outline, records: Sequence[Record]) -> None:
    state = fold.replay(record for record in records if not isinstance(record.event, HandDealt))
    score = state.opening
    for hand in state.closed:
        score = outline.hands[hand.deal].score = outcomes.scored(state, score, [hand])
    outline.is_result_given = state.is_result_given and state.status == "finished"
    outline.points = (state.result and state.result.points) or outline.points
