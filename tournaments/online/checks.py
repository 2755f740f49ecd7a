"""For `verify`: each finished match is in the results once, and agrees unless a person corrected it."""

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
    records = list(_since_last_cleared(pairing).order_by("pk"))
    newest = records[-1] if records else None
    if pairing.result_id != (newest and newest.pk):
        yield "the standings do not use its newest result"
    from_table = sum(record.source == ResultRecord.Source.ONLINE for record in records)
    played = result_of(table, pairing.settings.scheme)
    if played is None:
        if from_table:
            yield "it has not finished, but the tournament has a result from it"
    elif newest is None:
        if not pairing.is_void:
            yield "it has finished, but the tournament has no result for it"
    elif from_table > 1 + match.events.filter(type="ResultRevised").count():
        yield f"it is in the tournament's results {from_table} times"
    elif (
        newest.source == ResultRecord.Source.ONLINE
        and not pairing.is_void
        and not _agree(newest.unsealed, played, table)
    ):
        yield f"the tournament has the result {newest.unsealed}, but its events give {played}"


def _since_last_cleared(pairing: Pairing) -> QuerySet[ResultRecord]:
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
