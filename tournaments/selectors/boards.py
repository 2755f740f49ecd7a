"""A duplicate round's boards: which of them are still secret, and who has seen those."""

from django.db.models import Q, QuerySet

from accounts.models import AuditRecord, Role, User
from accounts.roles import is_official
from tournaments.models import Board, Pairing, Player, Round, Tournament
from tournaments.selectors.pairings import unfinished


def boards_of(tournament: Tournament, round_number: int) -> QuerySet[Board]:
    """With their secrets. Empty until the round starts or its hand records are printed."""
    return tournament.boards.filter(round_number=round_number, number__lte=tournament.board_count)


def sealed_rounds() -> QuerySet[Round]:
    """Of every tournament, those that `Round.is_sealed` holds for."""
    return Round.objects.filter(tournament__is_duplicate=True, completed_at=None)


def boards_finished(round: Round) -> int:
    """How many of the round's boards, from the first on, every table has finished."""
    if not round.has_started:
        return 0
    summaries = unfinished(round).values_list("match__summary", flat=True)
    closed = [summary["deals_closed"] if summary else 0 for summary in summaries]
    return min(closed, default=round.tournament.board_count)


def secret_boards(round: Round) -> range:
    """The numbers of those that a table has yet to finish. None outside duplicate."""
    if not round.is_sealed:
        return range(0)
    return range(boards_finished(round) + 1, round.tournament.board_count + 1)


def has_seen_hand_records(user: User, tournament: Tournament) -> bool:
    """Those of a round that is still to be played, or to be finished."""
    over = tournament.rounds.exclude(completed_at=None).values_list("number", flat=True)
    rounds = _looks(user).filter(detail__tournament=tournament.pk).values_list("detail__round", flat=True)
    return bool(set(rounds) - set(over))


def has_seen_boards(user: User, outgoing: Player, pairing: Pairing) -> bool:
    """Whether, as a referee or from another seat, they know a board that this table has yet to finish."""
    round = pairing.round
    if not round.is_sealed:
        return False
    done = _boards_done(pairing)
    keys = list(round.pairings.exclude(match=None).values_list("match__key", flat=True))
    looks = _looks(user).filter(detail__deal__gt=done).values_list("detail", flat=True)
    if any(look["match"] in keys for look in looks):
        return True
    if round.pairings.filter(results__author=user, results__boards__gt="").exists():
        return True
    changes = round.tournament.decisions.filter(kind="substituted", at__gte=round.started_at)
    replaced = [detail["outgoing"] for detail in changes.values_list("detail", flat=True)]
    seated = Q(seats__pairing__round=round, seats__pairing__table__isnull=False)
    places = Player.objects.filter(seated | Q(pk__in=replaced), user=user)
    return places.exclude(entry=outgoing.entry_id, position=outgoing.position).exists()


def could_read_scores(user: User, pairing: Pairing) -> bool:
    """Whether, as an official, they could know another table's score on a board that this one has ahead.

    The results, the rulings and their previews all give scores, and reading those leaves no trace.
    """
    round, done = pairing.round, _boards_done(pairing)
    if not (round.is_sealed and _has_been_official(user, round)):
        return False
    is_ahead = Q(results__boards__gt="") | Q(match__summary__deals_closed__gt=done)
    return round.pairings.exclude(pk=pairing.pk).filter(is_ahead).exists()


def _has_been_official(user: User, round: Round) -> bool:
    club = round.tournament.club
    demotions = club.audit_records.filter(
        action=AuditRecord.Action.ROLE_CHANGED,
        subject=user,
        at__gte=round.started_at,
        detail__from__in=[Role.REFEREE, Role.ORGANISER],
    )
    return is_official(user, club.pk) or demotions.exists()


def _boards_done(pairing: Pairing) -> int:
    return pairing.match.summary["deals_closed"] if pairing.match else 0


def _looks(user: User) -> QuerySet[AuditRecord]:
    return AuditRecord.objects.filter(action=AuditRecord.Action.LIVE_CARDS_SEEN, actor=user)
