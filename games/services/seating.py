"""Choosing seats before a match starts."""

from accounts.models import User
from games.engine.seats import SEATS
from games.flow import seating
from games.flow.pending import require
from games.models import Match
from games.players import Player, player_id
from games.services._locking import locked_match


def sit(match: Match, player: Player, seat: int | None = None) -> None:
    """Takes the seat, or with None the first empty one. A person who sits elsewhere at the table moves."""
    with locked_match(match) as pending:
        players = pending.state.players
        if seat is None:
            if isinstance(player, User) and player_id(player) in players:
                return
            require(None in players, "seat_taken")
            seat = players.index(None)
        require(seat in SEATS, "no_such_seat")
        seating.sit(pending, seat, player_id(player))


def seat_bot(match: Match, seat: int, name: str = "basic") -> None:
    sit(match, name, seat)


def stand(match: Match, user: User) -> None:
    with locked_match(match) as pending:
        if (seat := pending.state.seat_of(player_id(user))) is not None:
            seating.free(pending, seat)


def remove_bot(match: Match, seat: int) -> None:
    with locked_match(match) as pending:
        require(seat in SEATS, "no_such_seat")
        require(not pending.state.seats[seat].is_person, "seat_taken")
        seating.free(pending, seat)
