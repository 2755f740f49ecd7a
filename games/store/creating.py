"""Storing new matches. Any number of them take a few statements, since a round opens hundreds."""

from collections.abc import Sequence
from uuid import UUID

from django.db import transaction

from accounts.models import Club, User
from games.flow.pending import PendingEvents
from games.flow.summary import summarise
from games.flow.timers import next_deadline
from games.models import Event, Match, Seat
from games.store.reading import cache_state


@transaction.atomic
def store_new(openings: Sequence[PendingEvents], *, host: str, club: Club | None) -> list[Match]:
    states = [opening.state for opening in openings]
    matches = Match.objects.bulk_create(
        Match(
            host=host,
            club=club,
            seq=state.seq,
            last_hash=state.hash,
            status=state.status,
            deadline=next_deadline(state),
            summary=summarise(state),
        )
        for state in states
    )
    people = {UUID(seat.player) for state in states for seat in state.seats if seat.is_person}
    found = User.objects.filter(public_id__in=people).values_list("public_id", "pk")
    user_ids: dict[str | None, int] = {public_id.hex: pk for public_id, pk in found}
    Seat.objects.bulk_create(
        Seat(match_id=match.pk, index=index, user_id=user_ids.get(player))
        for match, state in zip(matches, states, strict=True)
        for index, player in enumerate(state.players)
    )
    Event.objects.bulk_create(
        Event(
            match_id=match.pk,
            number=record.number,
            stream=record.stream,
            seq=record.seq,
            type=record.type,
            body=record.body,
            hash=record.hash,
        )
        for match, opening in zip(matches, openings, strict=True)
        for record in opening.records
    )
    for match, state in zip(matches, states, strict=True):
        cache_state(match.pk, state)
    return matches
