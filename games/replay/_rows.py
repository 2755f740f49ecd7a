"""Reading some of a match's streams."""

from django.db.models import Q

from games.flow.records import Record, parse
from games.models import Match

# They show nothing in a replay, and the first holds a secret.
_NOT_REPLAYED = ("DealCommitted", "EntropyAdded", "Readied")


def records_where(match: Match, condition: Q) -> list[Record]:
    rows = match.events.filter(condition).exclude(type__in=_NOT_REPLAYED)
    # Sorted here: asked to sort, SQLite goes through all the match's events instead of the streams' index.
    return [
        parse(body, stored_hash)
        for _, body, stored_hash in sorted(rows.values_list("number", "body", "hash"))
    ]
