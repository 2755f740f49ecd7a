"""Who may do what in a tournament. Roles count only in the tournament's own club."""

from accounts.models import User
from accounts.roles import Visitor, is_official, is_organiser, role_in
from tournaments.models import Pairing, Player, Tournament


def may_view(visitor: Visitor, tournament: Tournament) -> bool:
    return tournament.visibility != Tournament.Visibility.PRIVATE or is_insider(visitor, tournament)


def is_insider(visitor: Visitor, tournament: Tournament) -> bool:
    """A member of the club, or one of the tournament's players."""
    return role_in(visitor, tournament.club_id) is not None or plays_in(visitor, tournament)


def may_organise(visitor: Visitor, tournament: Tournament) -> bool:
    return is_organiser(visitor, tournament.club_id)


def may_referee(visitor: Visitor, tournament: Tournament, pairing: Pairing | None = None) -> bool:
    """Whether the visitor is a referee or an organiser here. Nobody may rule on a `pairing` of their own."""
    return is_official(visitor, tournament.club_id) and not (pairing and is_own_match(visitor, pairing))


def plays_in(visitor: Visitor, tournament: Tournament) -> bool:
    """Also true of a reserve, and of someone who has withdrawn or been replaced."""
    return (
        isinstance(visitor, User)
        and Player.objects.filter(user=visitor, entry__tournament=tournament).exists()
    )


def is_own_match(visitor: Visitor, pairing: Pairing) -> bool:
    """Whether the visitor belongs to an entry of the pairing, be it at another of a team's tables."""
    first, second = pairing.side_ids
    return (
        isinstance(visitor, User) and Player.objects.filter(user=visitor, entry__in=first + second).exists()
    )
