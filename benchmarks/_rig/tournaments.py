"""Online tournaments of signed-in people, made through the real services. Import after Django is set up."""

import itertools
from typing import Any

from django.contrib.sessions.backends.db import SessionStore
from django.db import transaction
from django.http import HttpRequest

from accounts.actors import SYSTEM
from accounts.links import issue_links
from accounts.models import Club, Membership, PersonalLink, Role, User
from accounts.people import create_players
from accounts.sessions import sign_in_by_link
from benchmarks._rig.players import Seating
from games.models import Seat
from games.selectors import LIVE
from tournaments.api.tokens import issue_token
from tournaments.formats.results import Result
from tournaments.models import Tournament
from tournaments.selectors.pairings import pairings_of
from tournaments.services.draws import draw_round
from tournaments.services.entries import NewEntry, add_entries
from tournaments.services.results import record_result
from tournaments.services.rounds import close_round, publish_round, start_round
from tournaments.services.tournaments import create_tournament


def _club() -> Club:
    return Club.objects.get_or_create(slug="trial", defaults={"name": "Trial"})[0]


def _new_organiser() -> User:
    [organiser] = create_players(["Organiser"])
    Membership.objects.create(club=_club(), user=organiser, role=Role.ORGANISER)
    return organiser


def api_token() -> str:
    return issue_token(_club(), "Trial", by=_new_organiser())


@transaction.atomic
def people_with_links(count: int) -> dict[User, PersonalLink]:
    club = _club()
    people = create_players((f"Player {n}" for n in range(count)), club)
    links = issue_links(club, people, actor=_new_organiser())
    return {person: links[person.pk] for person in people}


@transaction.atomic
def signed_in_people(count: int) -> dict[User, str]:
    """Each with the key of a session, made from a personal link as a player's is."""
    return {person: _session_from(link) for person, link in people_with_links(count).items()}


def _session_from(link: PersonalLink) -> str:
    request = HttpRequest()
    request.session = SessionStore()
    sign_in_by_link(request, link)
    request.session.save()
    return str(request.session.session_key)


def tournament_of(players: list[Any], **options: Any) -> Tournament:
    tournament = create_tournament(_club(), by=SYSTEM, **{"name": "Trial", "is_online": True, **options})
    add_entries(tournament, [NewEntry(players[n : n + 2]) for n in range(0, len(players), 2)], by=SYSTEM)
    return tournament


def play_a_round(tournament: Tournament) -> None:
    """By slips, so that there are standings. The next round is then drawn and shown, but not started."""
    round = start_round(draw_round(tournament, by=SYSTEM), by=SYSTEM)
    for pairing, level in zip(pairings_of(round), itertools.cycle("23456789")):
        record_result(pairing, Result(levels=("K", level)), by=SYSTEM)
    close_round(round, by=SYSTEM)
    publish_round(draw_round(tournament, by=SYSTEM), by=SYSTEM)


def live_tables(sessions: dict[User, str]) -> dict[str, list[Seating]]:
    tables: dict[str, list[Seating]] = {}
    seats = Seat.objects.filter(match__status__in=LIVE, user__isnull=False).select_related("match", "user")
    for seat in seats:
        if seat.user in sessions:
            seating = Seating(seat.match.key, seat.user.public_id.hex, sessions[seat.user])
            tables.setdefault(seat.match.key, []).append(seating)
    return tables
