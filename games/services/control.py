"""What officials do to a table. The caller checks permissions.

A `ruling` is put in the stream just before what it brings about. Whatever changes cards or results needs one.
"""

from games import store
from games.engine.seats import SEATS, SIDES
from games.flow import results, revoking, rulings, seating
from games.flow.events import MatchEnded, PauseCause, Ruled
from games.flow.pending import require
from games.models import Match
from games.players import Player, player_id
from games.services._locking import locked_match


def note_ruling(match: Match, ruling: Ruled) -> None:
    """For a ruling that changes nothing at the table, such as a warning."""
    with locked_match(match, ruling):
        pass


def pause(match: Match, cause: PauseCause = "referee", ruling: Ruled | None = None) -> None:
    with locked_match(match, ruling) as pending:
        rulings.pause(pending, cause)


def resume(match: Match, only: PauseCause | None = None) -> None:
    """With `only`, a table that is paused for another cause stays paused."""
    with locked_match(match) as pending:
        rulings.resume(pending, only)


def add_time(match: Match, seconds: int, ruling: Ruled | None = None) -> None:
    with locked_match(match, ruling) as pending:
        rulings.add_time(pending, seconds)


def take_time_back(match: Match, seconds: int, ruling: Ruled) -> None:
    with locked_match(match, ruling) as pending:
        rulings.take_time_back(pending, seconds)


def substitute(match: Match, seat: int, player: Player, ruling: Ruled | None = None) -> None:
    with locked_match(match, ruling) as pending:
        require(seat in SEATS, "no_such_seat")
        seating.substitute(pending, seat, player_id(player))


def settle_leave(match: Match, ruling: Ruled, *, granted: bool) -> None:
    with locked_match(match, ruling) as pending:
        rulings.settle_leave(pending, granted=granted)


def rewind(match: Match, before: int, ruling: Ruled) -> None:
    """Takes back the move with that event number, and all that followed it."""
    with locked_match(match, ruling) as pending:
        rulings.rewind(pending, before)


def void_hand(match: Match, deal: int, ruling: Ruled) -> None:
    """A hand in play is dealt again. A finished one drops out of the score."""
    with locked_match(match, ruling) as pending:
        rulings.void_hand(pending, deal)


def award_hand(match: Match, deal: int, side: int, ruling: Ruled) -> None:
    with locked_match(match, ruling) as pending:
        require(side in SIDES, "no_such_seat")
        rulings.award_hand(pending, deal, side)


def restore_hands(match: Match, ruling: Ruled, *, reopens: bool = False) -> None:
    """Undoes the void or award that `ruling` revokes. One that had ended the match `reopens` it."""
    with locked_match(match, ruling) as pending:
        revoking.restore_hands(pending, store.records_of(match.pk), ruling.revokes, reopens=reopens)


def make_moves_again(match: Match, ruling: Ruled) -> None:
    """Undoes the rewind that `ruling` revokes."""
    with locked_match(match, ruling) as pending:
        revoking.make_moves_again(pending, store.records_of(match.pk), ruling.revokes)


def set_result(match: Match, levels: tuple[str, str], winner: int | None, ruling: Ruled) -> None:
    """Ends the match with this result, or revises the one that it has."""
    with locked_match(match, ruling) as pending:
        rulings.set_result(pending, levels, winner)


def forfeit(match: Match, sides: tuple[int, ...], ruling: Ruled) -> None:
    with locked_match(match, ruling) as pending:
        require(sides and set(sides) <= set(SIDES), "no_such_seat")
        rulings.forfeit(pending, tuple(sorted(set(sides))))


def give_result(match: Match, result: MatchEnded, ruling: Ruled) -> None:
    with locked_match(match, ruling) as pending:
        results.give(pending, result)


def set_result_aside(match: Match, ruling: Ruled) -> None:
    """The result is that of the play again."""
    with locked_match(match, ruling) as pending:
        results.set_aside(pending)


def reopen(match: Match, ruling: Ruled) -> None:
    """A match that ended with hands left goes on."""
    with locked_match(match, ruling) as pending:
        results.reopen(pending)


def cancel(match: Match) -> None:
    """Closes a live match with no result."""
    with locked_match(match) as pending:
        rulings.cancel(pending)
