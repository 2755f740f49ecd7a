"""Plays a sampled deal to its end."""

from games.bots.strong.options import Option
from games.bots.strong.playout_policy import answer, lead
from games.bots.strong.split import SIZES, Hand, bomb_size, shape_of
from games.engine.views import SeatView

# What a hand is worth to the side that comes first, by the number of opponents out before the partner.
_WORTH = (1.3, 1.0, 0.8)


def play_out(view: SeatView, option: Option, others: list[Hand], counts: list[int]) -> float:
    """What the hand brings the viewer's side after the option, if the cards lie as in `others`."""
    me = view.seat
    assert me is not None
    hands = [[*map(list.copy, option.rest.hand if seat == me else hand)] for seat, hand in enumerate(others)]
    counts, order = counts.copy(), list(view.order)
    seat, play = me, option.shape
    holder = me if view.to_beat_seat is None else view.to_beat_seat
    to_beat = shape_of(view.to_beat, view.level) if view.to_beat else (0, 0)
    while True:
        if play:
            to_beat, holder = play, seat
            counts[seat] -= SIZES[play[0]] or bomb_size(play[1])
            if not counts[seat]:
                order.append(seat)
                if len(order) == 3 or seat == order[0] ^ 2:
                    worth = _WORTH[len(order) - 2] if seat == order[0] ^ 2 else _WORTH[2]
                    return worth if order[0] % 2 == me % 2 else -worth
                if len(order) == 1 and view.rules.partner_lead == "at_once":
                    seat -= 1  # the turn comes straight back, as if everyone had passed
        seat = (seat + 1) % 4
        if seat == holder:
            seat = seat if counts[seat] else seat ^ 2
            play = lead(hands, counts, seat)
        else:
            play = answer(hands[seat], counts, seat, to_beat, holder) if counts[seat] else None
