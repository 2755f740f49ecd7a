"""Why a move is refused."""

from collections.abc import Iterable
from enum import StrEnum

from games.engine.combinations import Reading


class RefusalCode(StrEnum):
    """A move with several faults gets the first of these that applies."""

    HAND_OVER = "hand_over"
    NOT_YOUR_TURN = "not_your_turn"
    BAD_CARD = "bad_card"
    CARDS_NOT_HELD = "cards_not_held"
    WRONG_TRIBUTE = "wrong_tribute"
    WRONG_RETURN = "wrong_return"
    MUST_LEAD = "must_lead"
    NOT_A_COMBINATION = "not_a_combination"
    DOES_NOT_BEAT = "does_not_beat"
    AMBIGUOUS = "ambiguous"


class Refusal(Exception):
    """A move that the rules do not allow. For ``ambiguous``, ``readings`` are those to choose from."""

    def __init__(self, code: RefusalCode, readings: Iterable[Reading] = ()) -> None:
        super().__init__(code)
        self.code = code
        self.readings = tuple(readings)
