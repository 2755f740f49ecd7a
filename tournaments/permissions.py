"""Who may do what in a tournament. Roles count only in the tournament's own club."""

from django.db.models import Q

from accounts.actors import Visitor
from accounts.models import Membership, User
from accounts.roles import is_official, is_organiser, role_in
from tournaments.models import Pairing, Player, Round, Tournament
from tournaments.selectors.pairings import ENTRY_FIELDS


def may_view(visitor: Visitor, tournament: Tournament) -> bool:
    return tournament.visibility != Tournament.Visibility.PRIVATE or is_insider(visitor, tournament)


def is_insider(visitor: Visitor, tournament: Tournament) -> bool:
    """A member of the club, or one of the tournament's players."""
    return role_in(visitor, tournament.club_id) is not None or plays_in(visitor, tournament)


def insider_ids(tournament: Tournament) -> frozenset[int]:
    """Everyone of whom `is_insider` is true."""
    members = Membership.objects.filter(club=tournament.club_id).values_list("user", flat=True)
    players = Player.objects.filter(entry__tournament=tournament, user__isnull=False)
    return frozenset([*members, *players.values_list("user", flat=True)])


def may_organise(visitor: Visitor, tournament: Tournament) -> bool:
    return is_organiser(visitor, tournament.club_id)


def may_referee(visitor: Visitor, tournament: Tournament, pairing: Pairing | None = None) -> bool:
    """Whether the visitor is a referee or an organiser here.

    Nobody may rule on a `pairing` of their own, or on one whose boards they have yet to finish.
    """
    if not is_official(visitor, tournament.club_id):
        return False
    return pairing is None or not (is_own_match(visitor, pairing) or is_sealed_from(visitor, pairing))


def has_boards_to_play(visitor: Visitor, tournament: Tournament) -> bool:
    """Whether the visitor's entry is at a duplicate table that has not finished, in either room."""
    if not (tournament.is_duplicate and isinstance(visitor, User)):
        return False
    entries = Player.objects.filter(user=visitor, entry__tournament=tournament).values("entry")
    own = Q(*((f"{field}__in", entries) for field in ENTRY_FIELDS), _connector=Q.OR)
    return Pairing.objects.filter(
        own, round__status=Round.Status.STARTED, result=None, is_void=False
    ).exists()


def is_sealed_from(visitor: Visitor, pairing: Pairing) -> bool:
    """Whether news of this table would tell the visitor of boards that they have yet to finish."""
    return pairing.round.is_sealed and has_boards_to_play(visitor, pairing.round.tournament)


def plays_in(visitor: Visitor, tournament: Tournament) -> bool:
    """Also true of a reserve, and of someone who has withdrawn or been replaced."""
    return (
        isinstance(visitor, User)
        and Player.objects.filter(user=visitor, entry__tournament=tournament).exists()
    )


def is_own_match(visitor: Visitor, pairing: Pairing) -> bool:
    """Whether the visitor belongs to an entry of the pairing, even if seated at another table."""
    first, second = pairing.side_ids
    return (
        isinstance(visitor, User)
        and Player.objects.filter(user=visitor, entry__in=[*first, *second]).exists()
    )


def sits_at(visitor: Visitor, pairing: Pairing) -> bool:
    return isinstance(visitor, User) and pairing.seats.filter(player__user=visitor).exists()


def may_compare(visitor: Visitor, tournament: Tournament) -> bool:
    """Whether the visitor sees a duplicate board's cards and all its replays, once it is no secret."""
    return tournament.public_hands or plays_in(visitor, tournament) or may_referee(visitor, tournament)
