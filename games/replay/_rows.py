"""Reading some of a match's streams."""

from collections.abc import Iterable
from functools import lru_cache

from django.db.models import Q, QuerySet

from games.flow.records import MATCH_STREAM, Record, parse
from games.models import Event, Match

_Row = tuple[int, int, int, str, str]

# They show nothing in a replay, and the first holds a secret.
_NOT_REPLAYED = ("DealCommitted", "EntropyAdded", "Readied")

# Every page of a match reads its own stream and each hand's deal. Keyed by the text, so it cannot go stale.
_parse_once = lru_cache(maxsize=2048)(parse)


def outline_records(match: Match) -> list[Record]:
    """The match's own, and each hand's deal."""
    return _parsed(_rows(match.pk, Q(stream=MATCH_STREAM) | Q(seq=1)))


def hand_records(match: Match, deal: int) -> list[Record]:
    """The match's own, and all of one hand's."""
    return _parsed(_rows(match.pk, Q(stream__in=(MATCH_STREAM, deal))))


def _rows(match_id: int, condition: Q) -> "QuerySet[Event, _Row]":
    events = Event.objects.filter(condition, match=match_id).exclude(type__in=_NOT_REPLAYED)
    return events.values_list("number", "stream", "seq", "body", "hash")


def _parsed(rows: Iterable[_Row]) -> list[Record]:
    # Sorted here: asked to sort, SQLite goes through all the match's events instead of the streams' index.
    return [
        (_parse_once if stream == MATCH_STREAM or seq == 1 else parse)(body, stored_hash)
        for _, stream, seq, body, stored_hash in sorted(rows)
    ]
