from collections.abc import Iterable

from django.db.models import Count, QuerySet

from accounts.models import Club, Workplace

_SHORTEST_STEM = 2


def workplaces_of(club: Club) -> QuerySet[Workplace]:
    """Each has `member_count`."""
    places = club.workplaces.annotate(member_count=Count("members")).prefetch_related("spellings")
    return places.order_by("-member_count", "name", "pk")


def similar_workplaces(places: Iterable[Workplace]) -> dict[int, Workplace]:
    """By a workplace's id, another whose name begins or ends its own, as 水务局 ends 市水务局."""
    by_key = {place.key: place for place in places}
    return {
        place.pk: by_key[stem]
        for key, place in by_key.items()
        for length in range(_SHORTEST_STEM, len(key))
        for stem in (key[:length], key[-length:])
        if stem in by_key
    }
