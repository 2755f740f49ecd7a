"""The matches that count for ratings, read once for each version of a tournament."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from datetime import datetime
from functools import lru_cache
from typing import Any

from django.db.models import QuerySet

from core.caching import VersionedCache
from tournaments.formats.results import Outcome, Result
from tournaments.formats.scheme import Basis, Scheme
from tournaments.formats.scoring import progress, score_result
from tournaments.ladder._ratings import RatedMatch
from tournaments.models import Decision, Pairing, Player, ResultRecord, Round, Seat, Tournament

_Matches = tuple[RatedMatch, ...]
_cache: VersionedCache[int, _Matches] = VersionedCache(maxsize=4096)


def matches_in(versions: Mapping[int, int]) -> list[_Matches]:
    """Each tournament's matches in order of round and table. `versions` maps ids to current versions."""
    return _cache.get_many(versions, _read)


def _read(tournaments: Sequence[int]) -> dict[int, _Matches]:
    schemes = {
        (tournament.pk, stage.number): tournament.match_settings(stage.number).scheme
        for tournament in Tournament.objects.filter(pk__in=tournaments)
        for stage in tournament.stage_plans
    }
    played = Pairing.objects.filter(
        round__tournament__in=tournaments, is_void=False, result__outcome=Outcome.PLAYED
    ).exclude(round__tournament__is_duplicate=True)  # There the deal, more than skill, decides who is ahead.
    columns = (f"result__{column}" for column in ResultRecord.COLUMNS)
    rows = list(
        played.order_by("round__number", "meeting", "slot").values_list(
            "pk", "round__tournament", "round", "round__number", "stage_number", *columns
        )
    )
    seating, replaced = _seating(played), _replaced_in_play(tournaments)
    matches: dict[int, list[RatedMatch]] = defaultdict(list)
    for pk, tournament, round_id, number, stage, *stored in rows:
        seats = seating[pk]
        were_bots = {seat: replaced.get((round_id, player)) for seat, (player, _user) in enumerate(seats)}
        if len(seats) == 4 and not any(were_bots.values()):
            scheme, result = schemes[tournament, stage], _result(*stored)
            substitutes = tuple(seat for seat, was_bot in were_bots.items() if was_bot is not None)
            people = tuple(user for _player, user in seats)
            matches[tournament].append(
                RatedMatch(
                    number, people, _winner(scheme, result), _score(scheme, result), result.hands, substitutes
                )
            )
    return {pk: tuple(matches[pk]) for pk in tournaments}


def _seating(pairings: QuerySet[Pairing]) -> dict[int, list[tuple[int, int]]]:
    """Each pairing's people in seat order, as ids of player and user. A bot's seat is left out."""
    seating = defaultdict(list)
    seats = Seat.objects.filter(pairing__in=pairings, player__user__isnull=False).order_by("position")
    for pairing, player, user in seats.values_list("pairing", "player", "player__user"):
        seating[pairing].append((player, user))
    return seating


def _replaced_in_play(tournaments: Sequence[int]) -> dict[tuple[int, int], bool]:
    """By round and substitute, for those who came in during a round: whether a bot had had the seat."""
    changes = Decision.objects.filter(tournament__in=tournaments, kind="substituted").order_by("pk")
    bots = set(
        Player.objects.filter(entry__tournament__in=tournaments, user=None).values_list("pk", flat=True)
    )
    starts: dict[int, list[tuple[int, datetime, datetime | None]]] = defaultdict(list)
    rounds = Round.objects.filter(tournament__in=changes.values("tournament"))
    for tournament, pk, start, end in rounds.values_list("tournament", "pk", "started_at", "completed_at"):
        if start:
            starts[tournament].append((pk, start, end))
    replaced: dict[tuple[int, int], bool] = {}
    for tournament, at, detail in changes.values_list("tournament", "at", "detail"):
        for pk, start, end in starts[tournament]:
            if start <= at <= (end or at):
                outgoing = detail["outgoing"]
                replaced[pk, detail["incoming"]] = outgoing in bots or replaced.get((pk, outgoing), False)
    return replaced


# Paper slips repeat the same few scores.
@lru_cache(maxsize=1024)
def _result(*stored: Any) -> Result:
    return ResultRecord.read(*stored)


def _winner(scheme: Scheme, result: Result) -> int | None:
    first, second = score_result(scheme, result)
    return None if first.draws else second.wins


def _score(scheme: Scheme, result: Result) -> tuple[str, str]:
    both = result.levels if scheme.basis == Basis.LEVELS else progress(scheme, result)
    assert both is not None, "a played match is stored only with its score"
    return str(both[0]), str(both[1])
