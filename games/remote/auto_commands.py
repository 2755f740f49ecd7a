"""Commands sent on a bot's behalf, such as "ready", because its protocol has only moves."""

from games.engine.seats import partner_of
from games.flow.leaving import waiting_for
from games.flow.messages import Message
from games.flow.state import MatchState


def automatic_command(state: MatchState, seat: int, people: list[int]) -> Message | None:
    """`people` are the seats of human beings. A bot agrees with them, so it never blocks them."""
    seats = state.seats
    if state.is_over:
        return None
    if not seats[seat].ready:
        # At a casual table, being ready first would start the countdown that unseats a slow person.
        is_time = None not in state.players and all(seats[other].ready for other in people)
        return Message("ready") if is_time or not state.settings.casual else None
    if seat in waiting_for(state):
        return Message("answer_leave", agree=True)
    if seats[partner_of(seat)].conceding:
        return Message("concede", on=True)
    all_left = bool(people) and all(seats[other].autopilot == "left" for other in people)
    if state.settings.casual and all_left and seats[seat].autopilot != "left":
        return Message("leave")
    return None
