"""What the server tells a bot. Cards come from the seat's view, but for those left at a hand's end."""

from typing import Any, TypeAlias

from games.engine import events
from games.engine.seats import SEATS, side_of
from games.engine.state import HandState, apply
from games.engine.views import SeatView, seat_view
from games.remote.protocol.actions import action_of

Notice: TypeAlias = dict[str, Any]


class NoticeBuilder:
    """Follows a hand from its deal, for one seat."""

    def __init__(self, seat: int) -> None:
        self._seat = seat
        self._state: HandState | None = None

    def tell(self, event: events.HandEvent, *, cards_open: bool = False) -> list[Notice]:
        """`cards_open` says that this seat may see everybody's cards once the hand is over."""
        self._state = state = apply(self._state, event)
        view = seat_view(state, self._seat)
        match event:
            case events.HandDealt():
                return [_notice("beginning", handCards=view.holding[::-1], myPos=self._seat)]
            case events.TributeRefused():
                seats = sorted(set(view.refused_by))
                return [_notice("anti-tribute", antiNums=len(seats), antiPos=seats)]
            case events.TributesDelivered():
                return [_notice("tribute", result=view.tributes)]
            case events.ReturnsDelivered():
                return [_notice("back", result=view.returns)]
            case events.CardsPlayed() | events.Passed():
                return [_notice("play", **trick_fields(view, event.seat))]
            case events.HandEnded():
                # Bots count on four places, where a double down settles only two.
                order = [*view.order, *(seat for seat in SEATS if seat not in view.order)]
                shown = SEATS if cards_open else [self._seat]
                rest = [(seat, state.holdings[seat][::-1]) for seat in shown if state.holdings[seat]]
                return [_notice("episodeOver", order=order, curRank=view.level, restCards=rest)]
        return []


def trick_fields(view: SeatView, last_seat: int | None) -> dict[str, Any]:
    """The latest action, which is `last_seat`'s, and the play that stands."""
    latest = None if last_seat is None else view.actions[last_seat]
    if latest is None or view.to_beat_seat is None:
        return {"curPos": -1, "curAction": None, "greaterPos": -1, "greaterAction": None}
    return {
        "curPos": last_seat,
        "curAction": action_of(latest, view.level),
        "greaterPos": view.to_beat_seat,
        "greaterAction": action_of(view.plays[-1], view.level),
    }


def game_over(number: int, of: int) -> Notice:
    return _notice("gameOver", curTimes=number, settingTimes=of)


def game_result(wins: tuple[int, int], draws: int) -> Notice:
    """`wins` is by side."""
    return _notice("gameResult", victoryNum=[wins[side_of(seat)] for seat in SEATS], draws=[draws] * 4)


def _notice(stage: str, **fields: object) -> Notice:
    return {"type": "notify", "stage": stage, **fields}
