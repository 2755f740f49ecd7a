"""An organiser's changes to entries."""

from collections.abc import Collection, Mapping
from typing import Any

from django.db.models import Max
from django.utils.translation import gettext as _

from accounts.actors import Actor
from accounts.links import unclaimed_players
from accounts.models import User
from accounts.names import comparable
from accounts.people import update_profile
from core.errors import Refused
from tournaments.models import Entry, Player, Tournament
from tournaments.rosters import importing
from tournaments.rosters.matching import kind_of
from tournaments.rosters.reading import COLUMNS, Choices, read_roster
from tournaments.rosters.selectors import fingerprint
from tournaments.rosters.services._names import UNSAID, Who, resolve_members
from tournaments.services import entries, lineups
from tournaments.services.changes import fresh_entry, locked_tournament, require_organiser, stale
from tournaments.services.entries import NewEntry
from tournaments.services.people import Bot, Person


def add_by_hand(tournament: Tournament, new: NewEntry, *, by: User, who: Who = UNSAID) -> Entry:
    with locked_tournament(tournament.pk) as tournament:
        require_organiser(tournament, by)
        known = resolve_members(tournament, new, who)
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
        (person,) = resolve_members(tournament, new, who).players
    return lineups.substitute(outgoing, person, by=by, reason=reason)


def add_to_team(entry: Entry, name: str, *, by: User, who: Who) -> Player:
    with locked_tournament(entry.tournament_id) as tournament:
        (person,) = resolve_members(tournament, NewEntry([name], club=entry.club), who).players
        return lineups.add_to_team(entry, person, by=by)
