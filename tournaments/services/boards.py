"""Making a duplicate round's boards, showing them to an official, and keeping out those who know them."""

from django.utils.translation import gettext as _

from accounts.models import AuditRecord, User
from core.errors import Refused
from games.engine.cards import LEVELS
from games.flow.pending import Secrets
from games.store import new_secret
from tournaments.models import Board, Pairing, Player, Tournament
from tournaments.permissions import plays_in
from tournaments.selectors.boards import boards_of, could_read_scores, has_seen_boards
from tournaments.services.changes import locked_tournament, log, require_referee
from tournaments.services.people import seen_boards


def open_hand_records(tournament: Tournament, round_number: int, *, by: User) -> list[Board]:
    """The boards of a round, drawn yet or not. A look at those still to be played bars `by` from playing."""
    with locked_tournament(tournament.pk) as tournament:
        require_referee(tournament, by)
        if not tournament.is_duplicate or tournament.is_online:
            raise Refused("no_hand_records", _("Only duplicate with real cards has hand records to print."))
        if plays_in(by, tournament):
            raise Refused(
                "plays", _("You play in this tournament. Ask an official who does not to print them.")
            )
        AuditRecord.objects.create(
            club=tournament.club,
            action=AuditRecord.Action.LIVE_CARDS_SEEN,
            actor=by,
            detail={"tournament": tournament.pk, "round": round_number},
        )
        log(tournament, "hand_records", by, round=round_number)
        return make_boards(tournament, round_number)


def require_boards_unknown(incoming: User, outgoing: Player, pairing: Pairing) -> None:
    """For a substitute who would take a seat at that table."""
    if has_seen_boards(incoming, outgoing, pairing):
        raise seen_boards(incoming)
    if could_read_scores(incoming, pairing):
        message = _(
            "Another table is ahead on the same boards, and officials can read its scores. "
            "%(name)s can come in only after this round: choose a substitute who is not an official."
        )
        raise Refused("knows_scores", message % {"name": incoming.public_name})


def make_boards(tournament: Tournament, round_number: int, secrets: Secrets = new_secret) -> list[Board]:
    """For services that hold the tournament's lock. Boards that exist stay as they are.

    Levels go up by one from board to board, through the whole event, unless the rules fix one.
    """
    boards = list(boards_of(tournament, round_number))
    fixed = tournament.rules_options.get("fixed_level")
    for index in range(len(boards), tournament.board_count):
        level = fixed or LEVELS[((round_number - 1) * tournament.board_count + index) % len(LEVELS)]
        boards.append(
            tournament.boards.create(
                round_number=round_number, number=index + 1, level=level, secret=secrets()
            )
        )
    return boards
