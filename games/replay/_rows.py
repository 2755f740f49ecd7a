"""Reading some of a match's streams."""

from functools import lru_cache

from django.db.models import Q

from games.flow.records import MATCH_STREAM, Record, parse
from games.models import Match

# They show nothing in a replay, and the first holds a secret.
_NOT_REPLAYED = ("DealCommitted", "EntropyAdded", "Readied")

# Every page of a match reads its own stream and each hand's deal. The text is the key, so nothing goes stale.
_parse_once = lru_cache(maxsize=2048)(parse)


def records_where(match: Match, condition: Q) -> list[Record]:
    rows = match.events.filter(condition).exclude(type__in=_NOT_REPLAYED)
    # Sorted here: asked to sort, SQLite goes through all the match's events instead of the streams' index.
    return [
        (_parse_once if stream == MATCH_STREAM or seq == 1 else parse)(body, stored_hash)
        for _, stream, seq, body, stored_hash in sorted(
            rows.values_list("number", "stream", "seq", "body", "hash")
        )
    ]
