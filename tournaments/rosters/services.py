"""Changes to entries that start from typed names."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any
from uuid import UUID

from django.db.models import Max
from django.utils.translation import gettext as _

from accounts.actors import Actor
from accounts.links import passwordless_players, unclaimed_players
from accounts.models import User
from accounts.names import comparable
from accounts.people import update_profile
from core.errors import Refused
from tournaments.models import Entry, Player, Tournament
from tournaments.rosters import importing
from tournaments.rosters.matching import entered_people, kind_of
from tournaments.rosters.models import SignUp
from tournaments.rosters.reading import COLUMNS, Choices, read_roster
from tournaments.rosters.selectors import fingerprint, takes_sign_ups
from tournaments.selectors.identities import Mention, WhichMember, identify, questions_among
from tournaments.selectors.people import guests_of, load_last_appearances
from tournaments.services import attendance, entries, lineups
from tournaments.services.changes import fresh_entry, locked_tournament, require_organiser, stale
from tournaments.services.entries import NewEntry
from tournaments.services.people import Bot, Person

# The sign-up link is public, so this limit stops it from filling the database.
_MAX_SIGN_UPS = 5000


@dataclass(frozen=True)
class Who:
    """What a form has said about its names. `answers` are by a name's place in the entry, from "1"."""

    is_namesake: bool = False
    answers: Mapping[str, str] = field(default_factory=dict)


_UNSAID = Who()


def add_by_hand(tournament: Tournament, new: NewEntry, *, by: User, who: Who = _UNSAID) -> Entry:
    with locked_tournament(tournament.pk) as tournament:
        require_organiser(tournament, by)
        known = _resolve_members(tournament, new, who)
        return entries.add_entry(tournament, known, by=by)


def import_file(
    tournament: Tournament,
    file: bytes,
    *,
    by: Actor,
    dry_run: bool,
    answers: Mapping[str, str],
    namesake_rows: Collection[int],
    all_new: bool,
    **choices: Any,
) -> importing.Plan:
    """`choices` are those of the reader's `Choices`."""
    require_organiser(tournament, by)
    if not set(choices.get("roles", {}).values()) <= COLUMNS.keys():
        raise Refused("unknown_role", _("A column holds one of: %(roles)s.") % {"roles": ", ".join(COLUMNS)})
    roster = read_roster(file, Choices(kind_of(tournament), **choices)).roster
    matching: dict[str, Any] = {"answers": answers, "namesake_rows": namesake_rows, "recognise": not all_new}
    if dry_run:
        return importing.plan_import(tournament, roster, **matching)
    return importing.import_roster(tournament, roster, by=by, **matching)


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


def substitute(outgoing: Player, incoming: str | Bot, *, by: User, reason: str, who: Who) -> Player:
    """A name may be one of the team's reserves, a returning member or somebody new."""
    entry, tournament = outgoing.entry, outgoing.entry.tournament
    reserves = entry.members[tournament.players_per_entry :]
    named = {
        comparable(player.user.name): player.user for player in reserves if player.user and player != outgoing
    }
    person: Person | None = named.get(comparable(incoming)) if isinstance(incoming, str) else None
    if person is None:
        new = NewEntry([incoming], club=entry.club)
        (person,) = _resolve_members(tournament, new, who).players
    return lineups.substitute(outgoing, person, by=by, reason=reason)


def add_to_team(entry: Entry, name: str, *, by: User, who: Who) -> Player:
    with locked_tournament(entry.tournament_id) as tournament:
        (person,) = _resolve_members(tournament, NewEntry([name], club=entry.club), who).players
        return lineups.add_to_team(entry, person, by=by)


def sign_up_once(
    tournament: Tournament, new: NewEntry, token: UUID, *, by: Actor, who: Who = _UNSAID
) -> SignUp:
    """Idempotent for each token. A typed name is never matched to an account with a password."""
    with locked_tournament(tournament.pk) as tournament:
        if earlier := SignUp.objects.filter(token=token).first():
            return earlier
        is_full = SignUp.objects.filter(tournament=tournament).count() >= _MAX_SIGN_UPS
        if is_full or not takes_sign_ups(tournament):
            raise Refused("signup_closed", _("Sign-up is closed."))
        entry = entries.sign_up(tournament, _resolve_members(tournament, new, who, public=True), by=by)
        return SignUp.objects.create(token=token, tournament=tournament, entry=entry)


def cancel_sign_up(entry: Entry, *, by: Actor) -> None:
    """For the entry's own player, or the system on behalf of the holder of its token."""
    with locked_tournament(entry.tournament_id) as tournament:
        if tournament.status != Tournament.Status.UPCOMING:
            raise Refused("started", _("Play has begun. To withdraw, tell the organiser."))
        attendance.withdraw(entry, by=by)


def _resolve_members(tournament: Tournament, new: NewEntry, who: Who, *, public: bool = False) -> NewEntry:
    """Replaces names with the people whom they stand for, or raises `WhichMember` to ask."""
    names = {str(place): name for place, name in enumerate(new.players, 1) if isinstance(name, str)}
    taken = entered_people(tournament) | {
        each.pk: each.name for each in new.players if isinstance(each, User)
    }
    if not who.is_namesake:
        _refuse_repeated_names(names.values(), taken.values())
    barred = set(taken)
    if public:
        # A stranger must not enter somebody who could have signed in, least of all an official.
        groups = [User.objects.filter(memberships__club=tournament.club_id), guests_of(tournament.club_id)]
        for known in groups:
            barred.update(known.exclude(pk__in=passwordless_players()).values_list("pk", flat=True))
    mentions = [Mention(key, name, {"workplace": new.details["club"]}) for key, name in names.items()]
    found = identify(tournament.club_id, mentions, who.answers, taken=barred)
    if any(each.is_open for each in found):
        if public:
            options = [option for each in found for option in each.options]
            load_last_appearances(tournament.club_id, options, public=True)
        raise WhichMember(questions_among(found))
    people = iter(each.person.user if each.person else each.mention.name for each in found)
    return new.with_players([next(people) if isinstance(each, str) else each for each in new.players])


def _refuse_repeated_names(names: Iterable[str], entered_names: Iterable[str]) -> None:
    entered, typed = set(map(comparable, entered_names)), set()
    for name in names:
        if comparable(name) in entered:
            message = _(
                "Someone called %(name)s has already entered. If this is another person, tick the box."
            )
            raise Refused("same_name", message % {"name": name})
        if comparable(name) in typed:
            message = _("%(name)s is written twice. If they are two people, tick the box.")
            raise Refused("same_name", message % {"name": name})
        typed.add(comparable(name))
