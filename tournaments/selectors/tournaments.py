"""Lists of tournaments, and what hangs directly on one."""

from collections import Counter
from datetime import timedelta

from django.db import connection
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from accounts.actors import Visitor
from accounts.models import Membership, User
from core import sql
from tournaments.models import Announcement, Decision, Penalty, Player, Round, Tournament

_SHOW_FINISHED_FOR = timedelta(days=3)


def listed_tournaments(visitor: Visitor | None = None) -> QuerySet[Tournament]:
    """The public ones, and all those of the visitor's clubs or that they play in. Newest first."""
    shown = Q(visibility=Tournament.Visibility.PUBLIC)
    if isinstance(visitor, User):
        shown |= Q(club__in=Membership.objects.filter(user=visitor).values("club"))
        shown |= Q(pk__in=Player.objects.filter(user=visitor).values("entry__tournament"))
    return Tournament.objects.filter(shown, is_cancelled=False).select_related("club")


def current_tournament_ids(user: User) -> set[int]:
    """Those that they are entered in, and that are to come, running or just over.

    Every phone in a hall asks, so it is plain SQL.
    """
    since = connection.ops.adapt_datetimefield_value(timezone.now() - _SHOW_FINISHED_FOR)
    rows = sql.fetch(
        "SELECT event.id, is_cancelled FROM tournaments_player player"
        " JOIN tournaments_entry entry ON entry.id = player.entry_id"
        " JOIN tournaments_tournament event ON event.id = entry.tournament_id"
        " WHERE player.user_id = %s AND (event.status <> %s OR is_cancelled OR finished_at >= %s)",
        [user.pk, Tournament.Status.FINISHED.value, since],
    )
    current = {pk for pk, is_cancelled in rows if not is_cancelled}
    if cancelled := {pk for pk, is_cancelled in rows if is_cancelled}:
        recent = Decision.objects.filter(kind="cancelled", at__gte=timezone.now() - _SHOW_FINISHED_FOR)
        current.update(recent.filter(tournament__in=cancelled).values_list("tournament", flat=True))
    return current


def settled_version_of(tournament_id: int) -> int:
    """From the database, because a caller's copy may be from before a change."""
    return Tournament.objects.values_list("settled_version", flat=True).get(pk=tournament_id)


def rounds_of(tournament: Tournament, *, drafts: bool = False) -> QuerySet[Round]:
    rounds = tournament.rounds.all()
    return rounds if drafts else rounds.exclude(status=Round.Status.DRAFT)


def current_round(tournament: Tournament, *, drafts: bool = False) -> Round | None:
    return rounds_of(tournament, drafts=drafts).last()


def drawn_stages(tournament: Tournament) -> Counter[int]:
    """By the number of each stage that has a round, be it a draft: how many it has."""
    rounds = tournament.rounds.values_list("stage_numbers", flat=True)
    return Counter(number for numbers in rounds for number in numbers)


def announcements_of(tournament: Tournament) -> QuerySet[Announcement]:
    """Those still showing, newest first."""
    return tournament.announcements.filter(is_withdrawn=False).select_related("note")


def penalties_of(tournament: Tournament) -> QuerySet[Penalty]:
    """The warnings and penalties in force, oldest first."""
    lifted = Exists(Penalty.objects.filter(lifts=OuterRef("pk")))
    in_force = Penalty.objects.filter(~lifted, stage__tournament=tournament, lifts=None)
    return in_force.select_related("note", "author").order_by("pk")


def has_results(round: Round | None) -> bool:
    """Whether a match has been played. Byes do not count: they are scored as soon as a round starts."""
    return round is not None and (
        round.number > 1 or round.pairings.exclude(result=None).exclude(second=None).exists()
    )
