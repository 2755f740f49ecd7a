"""Changes to entries that start from typed names."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any
from uuid import UUID, uuid4

from django.db.models import Max
from django.utils.translation import gettext as _

from accounts import details
from accounts.actors import Actor
from accounts.links import passwordless_players, unclaimed_players
from accounts.models import User
from accounts.names import comparable
from accounts.people import update_profile
from core.errors import Refused
from core.text import checked_text
from tournaments.models import Entry, Player, Tournament
from tournaments.rosters import importing
from tournaments.rosters.matching import entered_people, kind_of
from tournaments.rosters.models import GivenDetails, SignUp, Single
from tournaments.rosters.reading import COLUMNS, PHONE, Choices, holds_several_names, read_roster
from tournaments.rosters.selectors import fingerprint, takes_sign_ups, waiting_singles
from tournaments.selectors.identities import Mention, WhichMember, identify, questions_among
from tournaments.selectors.people import guests_of, load_last_appearances
from tournaments.services import attendance, entries, lineups
from tournaments.services.changes import (
    fresh_entry,
    locked_tournament,
    log,
    require_organiser,
    require_unfinished,
    stale,
)
from tournaments.services.entries import NewEntry
from tournaments.services.people import Bot, Person, listed_workplaces, unsaved_players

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
    tournament: Tournament,
    new: NewEntry,
    token: UUID,
    *,
    by: Actor,
    who: Who = _UNSAID,
    private: Sequence[details.Details] = (),
) -> SignUp:
    """Idempotent for each token. A typed name is never matched to an account with a password.

    `private` has a sex and a contact for each player, as far as they were asked.
    """
    with locked_tournament(tournament.pk) as tournament:
        if earlier := SignUp.objects.filter(token=token).first():
            return earlier
        is_full = SignUp.objects.filter(tournament=tournament).count() >= _MAX_SIGN_UPS
        if is_full or not takes_sign_ups(tournament):
            raise Refused("signup_closed", _("Sign-up is closed."))
        resolved = _resolve_members(tournament, new, who, public=True)
        entry = entries.sign_up(tournament, resolved, by=by)
        people = [player.user_id for player in entry.members]
        given = {pk: each for pk, each in zip(people, private, strict=False) if pk}
        _keep_details(tournament, given, _found_by_name(new, resolved.players))
        return SignUp.objects.create(token=token, tournament=tournament, entry=entry)


def sign_up_alone(
    tournament: Tournament,
    new: NewEntry,
    token: UUID,
    *,
    by: Actor,
    who: Who = _UNSAID,
    private: Sequence[details.Details] = (),
) -> Single:
    """As `sign_up_once`, for one person who is to be given a partner."""
    with locked_tournament(tournament.pk) as tournament:
        if earlier := Single.objects.filter(token=token).first():
            return earlier
        is_full = Single.objects.filter(tournament=tournament).count() >= _MAX_SIGN_UPS
        if is_full or not (takes_sign_ups(tournament) and tournament.signup_alone):
            raise Refused("signup_closed", _("Sign-up is closed."))
        waiting = [single.person for single in waiting_singles(tournament)]
        (person,) = _resolve_members(tournament, new, who, public=True, others=waiting).players
        single = _add_single(
            tournament, person, by, new.details["club"], new.details.get("division", ""), token
        )
        _keep_details(
            tournament, dict(zip([single.user_id], private, strict=False)), _found_by_name(new, [person])
        )
        return single


def wait_for_partner(
    tournament: Tournament, person: Person, *, by: Actor, club: str = "", division: str = ""
) -> Single:
    with locked_tournament(tournament.pk) as tournament:
        require_organiser(tournament, by)
        require_unfinished(tournament)
        return _add_single(tournament, person, by, club, division, uuid4())


def mark_single_paid(single: Single, *, by: Actor, paid: bool = True) -> Single:
    with locked_tournament(single.tournament_id) as tournament:
        require_organiser(tournament, by)
        if not Single.objects.filter(pk=single.pk, entry=None).update(has_paid=paid):
            raise stale()
        log(tournament, "single_paid", by)
        return Single.objects.get(pk=single.pk)


def remove_single(single: Single, *, by: Actor) -> None:
    """Also for the system, on behalf of the holder of its token. Any partners wait for another."""
    with locked_tournament(single.tournament_id) as tournament:
        require_organiser(tournament, by)
        if (found := Single.objects.filter(pk=single.pk).first()) is None:
            raise stale()
        entry, person = found.entry, found.person
        found.delete()
        log(tournament, "single_removed", by)
        if entry and entry.status != Entry.Status.WITHDRAWN and any(p.user == person for p in entry.members):
            for player in entry.members:
                if player.user is None or player.user == person:
                    continue
                values = {"entry": None, "has_paid": player.has_paid}
                if not Single.objects.filter(entry=entry, user=player.user).update(**values):
                    Single.objects.create(
                        tournament=tournament, user=player.user, division=entry.division, **values
                    )
            cancel_sign_up(entry, by=by)


def check_typed_name(name: str) -> None:
    if not name:
        raise Refused("name_required", _("Every player needs a name."))
    if holds_several_names(name):
        raise Refused("several_names", _("Write one name in each box."))
    if PHONE.search(name):
        raise Refused("phone_in_name", _("Write only the name here, with no phone number. Names are public."))


def _add_single(
    tournament: Tournament, person: Person, by: Actor, club: str, division: str, token: UUID
) -> Single:
    if tournament.players_per_entry == 1 or isinstance(person, Bot):
        raise Refused(
            "no_partners", _("Only a person, in an event for pairs or teams, can wait for a partner.")
        )
    user = unsaved_players(tournament, [person])[0].user
    assert user
    if any(single.person == user for single in waiting_singles(tournament)):
        raise Refused("already_entered", _("%(name)s has already entered.") % {"name": user.public_name})
    (club,) = listed_workplaces(tournament, [checked_text(club, 100)])
    details.store(tournament.club_id, {user.pk: {"workplace": club}}, only_blanks=True)
    log(tournament, "single_added", by)
    return Single.objects.create(
        token=token, tournament=tournament, user=user, club=club, division=checked_text(division, 50)
    )


def _found_by_name(typed: NewEntry, resolved: Sequence[Person]) -> set[int]:
    return {each.pk for each in resolved if isinstance(each, User) and each not in typed.players}


def _keep_details(tournament: Tournament, by_person: Mapping[int, details.Details], named: set[int]) -> None:
    """Anyone can type a member's name, so what is said of the `named` stays out of the club's record."""
    own = {pk: given for pk, given in by_person.items() if pk not in named}
    details.store(tournament.club_id, own, only_blanks=True)
    for pk, given in by_person.items():
        if given:
            if tournament.club.memberships.filter(user=pk, **given).exists():
                GivenDetails.objects.filter(club=tournament.club_id, user=pk).delete()
            else:
                GivenDetails.objects.update_or_create(club_id=tournament.club_id, user_id=pk, defaults=given)


def cancel_sign_up(entry: Entry, *, by: Actor) -> None:
    """For the entry's own player, or the system on behalf of the holder of its token."""
    with locked_tournament(entry.tournament_id) as tournament:
        if tournament.status != Tournament.Status.UPCOMING:
            raise Refused("started", _("Play has begun. To withdraw, tell the organiser."))
        attendance.withdraw(entry, by=by)


def _resolve_members(
    tournament: Tournament, new: NewEntry, who: Who, *, public: bool = False, others: Sequence[User] = ()
) -> NewEntry:
    """Replaces names with the people whom they stand for, or raises `WhichMember` to ask.

    The `others` count as entered already.
    """
    names = {str(place): name for place, name in enumerate(new.players, 1) if isinstance(name, str)}
    taken = entered_people(tournament) | {
        each.pk: each.name for each in (*new.players, *others) if isinstance(each, User)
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
