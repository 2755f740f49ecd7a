"""Changes to entries that start from typed names."""

from collections.abc import Mapping, Sequence
from typing import Any
from uuid import UUID

from django.db.models import Max
from django.utils.translation import gettext as _

from accounts.actors import Actor
from accounts.links import unclaimed_players
from accounts.models import User
from accounts.people import update_profile
from core.errors import Refused
from tournaments.models import Entry, Player, Tournament
from tournaments.rosters.matching import club_members, recognise
from tournaments.rosters.models import SignUp
from tournaments.rosters.reading import ListedEntry, comparable
from tournaments.rosters.selectors import fingerprint
from tournaments.services import attendance, entries, lineups
from tournaments.services.changes import fresh_entry, locked_tournament, require_organiser, stale
from tournaments.services.entries import NewEntry
from tournaments.services.people import Bot, Person

# The sign-up link is public, so this limit stops it from filling the database.
_MAX_SIGN_UPS = 5000


def add_by_hand(tournament: Tournament, new: NewEntry, *, by: User, is_namesake: bool = False) -> Entry:
    with locked_tournament(tournament.pk) as tournament:
        require_organiser(tournament, by)
        known = _resolve_members(tournament, new, is_namesake=is_namesake)
        return entries.add_entry(tournament, known, by=by)


def add_bots(tournament: Tournament, bot: Bot, count: int, *, by: User) -> list[Entry]:
    with locked_tournament(tournament.pk) as tournament:
        last = tournament.entries.aggregate(last=Max("number"))["last"] or 0
        new = [
            NewEntry([bot] * tournament.players_per_entry, _("Bot %(number)d") % {"number": number})
            for number in range(last + 1, last + 1 + count)
        ]
        return entries.add_entries(tournament, new, by=by)


def edit_entry(entry: Entry, *, by: User, seen: str, spellings: Mapping[int, str], **details: Any) -> None:
    """`seen` is the entry's fingerprint on the form. `spellings` corrects names, by the person's id."""
    with locked_tournament(entry.tournament_id) as tournament:
        entry = fresh_entry(tournament, entry)
        if fingerprint(entry) != seen:
            raise stale()
        entries.update_entry(entry, by=by, **details)
        for person in unclaimed_players(tournament.club).filter(pk__in=spellings, places__entry=entry):
            if person.name != spellings[person.pk]:
                update_profile(person, name=spellings[person.pk], is_masked=person.is_masked)


def change_seed(entry: Entry, seed: int | None, *, seen: int | None, by: User) -> None:
    with locked_tournament(entry.tournament_id) as tournament:
        entry = fresh_entry(tournament, entry)
        if entry.seed not in (seen, seed):
            raise stale()
        entries.update_entry(entry, by=by, seed=seed)


def substitute(outgoing: Player, incoming: str | Bot, *, by: User, reason: str, is_namesake: bool) -> Player:
    """A name may be one of the team's reserves, a returning member or somebody new."""
    entry, tournament = outgoing.entry, outgoing.entry.tournament
    reserves = entry.members[tournament.players_per_entry :]
    named = {
        comparable(player.user.name): player.user for player in reserves if player.user and player != outgoing
    }
    person: Person | None = named.get(comparable(incoming)) if isinstance(incoming, str) else None
    if person is None:
        new = NewEntry([incoming], club=entry.club)
        (person,) = _resolve_members(tournament, new, is_namesake=is_namesake).players
    return lineups.substitute(outgoing, person, by=by, reason=reason)


def add_to_team(entry: Entry, name: str, *, by: User, is_namesake: bool) -> Player:
    with locked_tournament(entry.tournament_id) as tournament:
        (person,) = _resolve_members(
            tournament, NewEntry([name], club=entry.club), is_namesake=is_namesake
        ).players
        return lineups.add_to_team(entry, person, by=by)


def sign_up_once(
    tournament: Tournament, new: NewEntry, token: UUID, *, by: Actor, is_namesake: bool = False
) -> SignUp:
    """Idempotent for each token. A typed name is never matched to an account with a password."""
    with locked_tournament(tournament.pk) as tournament:
        if earlier := SignUp.objects.filter(token=token).first():
            return earlier
        if SignUp.objects.filter(tournament=tournament).count() >= _MAX_SIGN_UPS:
            raise Refused("signup_closed", _("Sign-up is closed."))
        known = _resolve_members(tournament, new, is_namesake=is_namesake)
        without_password = unclaimed_players(tournament.club)
        people = [
            found if not isinstance(found, User) or without_password.filter(pk=found.pk).exists() else typed
            for typed, found in zip(new.players, known.players, strict=True)
        ]
        entry = entries.sign_up(tournament, new.with_players(people), by=by)
        return SignUp.objects.create(token=token, tournament=tournament, entry=entry)


def cancel_sign_up(entry: Entry, *, by: Actor) -> None:
    """For the entry's own player, or the system on behalf of the holder of its token."""
    with locked_tournament(entry.tournament_id) as tournament:
        if tournament.status != Tournament.Status.UPCOMING:
            raise Refused("started", _("Play has begun. To withdraw, tell the organiser."))
        attendance.withdraw(entry, by=by)


def _resolve_members(tournament: Tournament, new: NewEntry, *, is_namesake: bool) -> NewEntry:
    """Replaces names with matching members. Refuses a name that has entered, unless `is_namesake`."""
    names = [person for person in new.players if isinstance(person, str)]
    if not is_namesake:
        _refuse_entered_names(tournament, names)
    listed = ListedEntry(0, names, club=new.details["club"])
    found = iter(recognise(tournament, [listed], club_members(tournament))[0])
    people = [next(found) if isinstance(person, str) else person for person in new.players]
    return new.with_players(people)


def _refuse_entered_names(tournament: Tournament, names: Sequence[str]) -> None:
    players = Player.objects.filter(entry__tournament=tournament, is_replaced=False, user__isnull=False)
    present = players.exclude(entry__status=Entry.Status.WITHDRAWN).values_list("user__name", flat=True)
    entered = set(map(comparable, present))
    for name in names:
        if comparable(name) in entered:
            message = _(
                "Someone called %(name)s has already entered. If this is another person, tick the box."
            )
            raise Refused("same_name", message % {"name": name})
