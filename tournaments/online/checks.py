"""For `verify`: each finished match is in the results once, and agrees with them."""

from collections.abc import Iterator
from operator import attrgetter

from django.db.models import QuerySet

from games.flow.state import MatchState
from games.models import Match
from tournaments.formats.results import Result
from tournaments.models import Pairing, ResultRecord, VoidedMatch
from tournaments.online.results import result_of
from tournaments.selectors.boards import boards_of
from tournaments.services.online_tables import HOST, as_dealt


def check_result_is_stored(match: Match, table: MatchState) -> Iterator[str]:
    if match.host != HOST:
        return
    pairing = Pairing.objects.select_related("round__tournament").filter(match=match).first()
    if pairing is None:
        if not VoidedMatch.objects.filter(match=match).exists():
            yield "no tournament has it among its pairings"
        elif not table.is_over:
            yield "it was voided, but is still open"
        return
    round = pairing.round
    if table.boards != as_dealt(
        boards_of(round.tournament, round.number) if round.tournament.is_duplicate else ()
    ):
        yield f"it did not play the boards of round {round.number}"
    records = list(since_last_cleared(pairing).order_by("pk"))
    newest = records[-1] if records else None
    if pairing.result_id != (newest and newest.pk):
        yield "the standings do not use its newest result"
    from_table = sum(record.source == ResultRecord.Source.ONLINE for record in records)
    played, record = result_of(table, pairing.settings.scheme), pairing.result
    if from_table > match.events.filter(type__in=("MatchEnded", "ResultRevised")).count():
        yield f"it is in the tournament's results {from_table} times"
    elif pairing.is_void:
        return
    elif played is None:
        if record and record.unsealed.outcome.has_opponent:
            yield "it has not finished, but the tournament has a result for it"
    elif record is None:
        yield "it has finished, but the tournament has no result for it"
    else:
        is_online = record.source == ResultRecord.Source.ONLINE
        is_as_played = is_online and _agree(record.unsealed, played, table)
        is_as_given = (table.is_result_given or not is_online) and _states(record.unsealed, table)
        if not (is_as_played or is_as_given):
            yield f"the tournament has the result {record.unsealed}, but its events give {table.result}"


def _states(stored: Result, table: MatchState) -> bool:
    """Whether the table's result says all that an official's does."""
    ended = table.result
    assert ended is not None
    return (
        ended.forfeited == tuple(side for side in (0, 1) if stored.is_forfeited_by(side))
        and stored.levels in (None, ended.levels)
        and stored.winner in (None, ended.winner)
        and (None in (ended.points, stored.hand_points) or ended.points == stored.hand_points)
    )


def since_last_cleared(pairing: Pairing) -> QuerySet[ResultRecord]:
    """Earlier results belong to a match that has been voided."""
    records = pairing.results.all()
    clearings = pairing.round.tournament.decisions.filter(kind="cleared")
    cleared = records.filter(pk__in=list(clearings.values_list("detail__previous", flat=True)))
    return records.filter(pk__gt=max(cleared.values_list("pk", flat=True), default=0))


def _agree(stored: Result, played: Result, table: MatchState) -> bool:
    """Hand points and the settling of a tie depend on the scheme, which may have changed since."""
    play = attrgetter("outcome", "levels", "hands", "boards")
    same_play = play(stored) == play(played)
    return same_play and stored.winner in (played.winner, table.result and table.result.winner)
