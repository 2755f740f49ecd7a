"""Online tournaments of signed-in people, made through the real services. Import after Django is set up."""

from typing import Any

from django.contrib.auth import BACKEND_SESSION_KEY, HASH_SESSION_KEY, SESSION_KEY
from django.contrib.sessions.backends.db import SessionStore
from django.db import transaction

from accounts.models import Club, User
from accounts.people import create_players
from benchmarks._rig.players import Seating
from games.models import Seat
from games.selectors import LIVE
from tournaments.models import Tournament
from tournaments.services.entries import NewEntry, add_entries
from tournaments.services.tournaments import create_tournament


@transaction.atomic
def signed_in_people(count: int) -> dict[User, str]:
    """Each with the key of a session."""
    return {person: _session_for(person) for person in create_players(f"Player {n}" for n in range(count))}


def _session_for(person: User) -> str:
    session = SessionStore()
    session[SESSION_KEY], session[HASH_SESSION_KEY] = str(person.pk), person.get_session_auth_hash()
    session[BACKEND_SESSION_KEY] = "django.contrib.auth.backends.ModelBackend"
    session.create()
    return str(session.session_key)


def tournament_of(players: list[Any], **options: Any) -> Tournament:
    club, _ = Club.objects.get_or_create(slug="trial", defaults={"name": "Trial"})
    tournament = create_tournament(club, by=None, **{"name": "Trial", "is_online": True, **options})
    add_entries(tournament, [NewEntry(players[n : n + 2]) for n in range(0, len(players), 2)], by=None)
    return tournament


def live_tables(sessions: dict[User, str]) -> dict[str, list[Seating]]:
    tables: dict[str, list[Seating]] = {}
    seats = Seat.objects.filter(match__status__in=LIVE, user__isnull=False).select_related("match", "user")
    for seat in seats:
        if seat.user in sessions:
            seating = Seating(seat.match.key, seat.user.public_id.hex, sessions[seat.user])
            tables.setdefault(seat.match.key, []).append(seating)
    return tables
