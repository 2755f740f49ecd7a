"""Signing up, with partners or alone."""

from collections.abc import Mapping, Sequence
from uuid import UUID, uuid4

from django.utils.translation import gettext as _

from accounts import details
from accounts.actors import Actor
from accounts.models import User
from core.errors import Refused
from tournaments.models import Entry, Tournament
from tournaments.rosters.models import GivenDetails, SignUp, Single
from tournaments.rosters.selectors import takes_sign_ups, waiting_singles
from tournaments.rosters.services._names import UNSAID, Who, resolve_members
from tournaments.rosters.singles import store_singles
from tournaments.services import attendance, entries
from tournaments.services.changes import locked_tournament, log, require_organiser, require_unfinished, stale
from tournaments.services.entries import NewEntry
from tournaments.services.people import Bot, Person, unsaved_players

# The sign-up link is public, so this limit stops it from filling the database.
_MAX_SIGN_UPS = 5000


def sign_up_once(
    tournament: Tournament,
    new: NewEntry,
    token: UUID,
    *,
    by: Actor,
    who: Who = UNSAID,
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
        resolved = resolve_members(tournament, new, who, public=True)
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
    who: Who = UNSAID,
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
        (person,) = resolve_members(tournament, new, who, public=True, others=waiting).players
        single = _add_single(
            tournament, person, by, new.details["club"], new.details.get("division", ""), token
        )
        _keep_details(
            tournament, dict(zip([single.user_id], private, strict=False)), _found_by_name(new, [person])
        )
        return single


def cancel_sign_up(entry: Entry, *, by: Actor) -> None:
    """For the entry's own player, or the system on behalf of the holder of its token."""
    with locked_tournament(entry.tournament_id) as tournament:
        if tournament.status != Tournament.Status.UPCOMING:
            raise Refused("started", _("Play has begun. To withdraw, tell the organiser."))
        attendance.withdraw(entry, by=by)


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
    single = Single(token=token, user=user, club=club, division=division)
    store_singles(tournament, [(single, {})], by)
    return single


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
