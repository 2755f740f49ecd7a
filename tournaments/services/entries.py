"""The list of entries: adding, signing up, the waiting list, seeds."""

from collections.abc import Collection, Mapping, Sequence
from itertools import compress
from typing import Any

from django.core.exceptions import ValidationError
from django.db.models import CharField, Field
from django.utils.translation import gettext as _

from accounts.actors import SYSTEM, Actor
from core.errors import Refused
from core.text import checked_text, clean_name
from tournaments.formats.lineups import has_room
from tournaments.formats.plan import Apart, System
from tournaments.formats.plan_checks import most_entries
from tournaments.models import Entry, Format, Pairing, Player, Tournament
from tournaments.selectors.entries import admitted, places_left
from tournaments.selectors.pairings import involving
from tournaments.selectors.results import competition_of
from tournaments.services.changes import (
    fresh_entry,
    locked_tournament,
    log,
    outdate_draw,
    require_organiser,
    require_unfinished,
    stale,
)
from tournaments.services.people import Person, listed_workplaces, record_workplaces, unsaved_players

HIGHEST_ENTRY_NUMBER = 1_000_000
_LARGEST_TEAM = 40
# Details that people who sign up cannot choose for themselves.
_ORGANISER_ONLY = ("number", "seed", "fixed_table", "carried_match_points", "carried_level_points")


class NewEntry:
    """An entry to add: its players, and values for any of `Entry.detail_fields()`.

    `club` is the 单位, as free text. Without a `number` the entry gets the next one.
    """

    def __init__(self, players: Sequence[Person], name: str = "", club: str = "", **details: Any) -> None:
        self.players = players
        self.details: dict[str, Any] = {"name": name, "club": club, **details}

    def with_players(self, players: Sequence[Person]) -> "NewEntry":
        return NewEntry(players, **self.details)


def add_entry(tournament: Tournament, new: NewEntry, *, by: Actor) -> Entry:
    """Also late, once play has begun. Beyond the capacity or a quota, it goes on the waiting list."""
    return add_entries(tournament, [new], by=by)[0]


def add_entries(
    tournament: Tournament, new: Sequence[NewEntry], *, by: Actor, waiting: bool = False
) -> list[Entry]:
    """All of them or none. With `waiting`, they go on the waiting list even if places are free."""
    with locked_tournament(tournament.pk) as tournament:
        require_organiser(tournament, by)
        is_running = tournament.status == Tournament.Status.RUNNING
        return _add(tournament, new, by, checked_in=is_running, waiting=waiting)


def sign_up(tournament: Tournament, new: NewEntry, *, by: Actor) -> Entry:
    """For anyone, while sign-up is open. The entry's status says whether it has to wait."""
    with locked_tournament(tournament.pk) as tournament:
        if not tournament.signup_open or tournament.status != Tournament.Status.UPCOMING:
            raise Refused("signup_closed", _("Sign-up is closed."))
        details = {name: value for name, value in new.details.items() if name not in _ORGANISER_ONLY}
        return _add(tournament, [NewEntry(new.players, **details)], by, checked_in=False)[0]


def update_entry(entry: Entry, *, by: Actor, **changes: Any) -> Entry:
    """Changes any of `Entry.detail_fields()`. Those that are not given keep their stored values."""
    with locked_tournament(entry.tournament_id) as tournament:
        require_organiser(tournament, by)
        entry = fresh_entry(tournament, entry)
        changes = _checked_details(changes)
        if changes.get("club"):
            [changes["club"]] = listed_workplaces(tournament, [changes["club"]])
        changes["number"] = changes.get("number") or entry.number
        changed = {name for name, value in changes.items() if value != getattr(entry, name)}
        if "number" in changed:
            _free_number(changes["number"], set(tournament.entries.values_list("number", flat=True)))
        if "division" in changed and _is_drawn(tournament, entry):
            raise Refused("has_played", _("An entry that has been drawn cannot change its division."))
        heeds_clubs = any(
            s.apart != Apart.NO or s.system == System.CLUB_MATCH for s in tournament.stage_plans
        )
        if changed - {"name", "number", "category", *(() if heeds_clubs else ("club",))}:
            outdate_draw(tournament)
        for name in changed:
            setattr(entry, name, changes[name])
        entry.save()
        log(tournament, "entry_changed", by, entry=entry.pk)
        return entry


def set_seeds(tournament: Tournament, strongest_first: Sequence[Entry], *, by: Actor) -> None:
    """Seeds these entries from 1, and leaves all others unseeded."""
    with locked_tournament(tournament.pk) as tournament:
        require_organiser(tournament, by)
        seeds = {entry.pk: seed for seed, entry in enumerate(strongest_first, 1)}
        entries = list(tournament.entries.all())
        if not seeds.keys() <= {entry.pk for entry in entries}:
            raise stale()
        for entry in entries:
            entry.seed = seeds.get(entry.pk)
        Entry.objects.bulk_update(entries, ["seed"])
        log(tournament, "seeded", by)
        outdate_draw(tournament)


def delete_entry(entry: Entry, *, by: Actor) -> None:
    """Only an entry that no draw has taken in. Any other can withdraw."""
    with locked_tournament(entry.tournament_id) as tournament:
        require_organiser(tournament, by)
        entry = fresh_entry(tournament, entry)
        if _is_drawn(tournament, entry) or entry.penalties.exists():
            raise Refused(
                "has_played", _("An entry that has been drawn cannot be deleted. Withdraw it instead.")
            )
        log(tournament, "entry_deleted", by, number=entry.number)
        entry.delete()
        fill_from_waiting_list(tournament, freed=int(entry.is_active))


def promote(entry: Entry, *, by: Actor) -> Entry:
    """Gives a waiting entry a place, out of turn and even beyond the capacity."""
    with locked_tournament(entry.tournament_id) as tournament:
        require_organiser(tournament, by)
        entry = fresh_entry(tournament, entry)
        if entry.status != Entry.Status.WAITING:
            raise Refused("not_waiting", _("This entry is not on the waiting list."))
        _require_room(tournament, [entry.division])
        _promote(tournament, entry, by)
        return entry


def mark_paid(
    entry: Entry, *, by: Actor, paid: bool = True, players: Sequence[Player] | None = None
) -> Entry:
    """For the whole entry, or only these of its players."""
    with locked_tournament(entry.tournament_id) as tournament:
        require_organiser(tournament, by)
        entry = fresh_entry(tournament, entry)
        ids = [player.pk for player in (entry.members if players is None else players)]
        if entry.players.filter(pk__in=ids, has_paid=not paid).update(has_paid=paid):
            log(tournament, "paid" if paid else "unpaid", by, entry=entry.pk)
        return fresh_entry(tournament, entry)


def fill_from_waiting_list(
    tournament: Tournament, freed: int | None = None, *, workplaces: Collection[str] | None = None
) -> None:
    """Under the tournament's lock, gives free places to those who have waited longest, until play begins.

    An imported list can have entries waiting with no capacity set. Then only the `freed` places are given.
    An entry is passed over if its workplace has used its quota, or is not among the `workplaces`.
    """
    if tournament.status == Tournament.Status.UPCOMING:
        free = freed if tournament.capacity is None else places_left(tournament)
        waiting = tournament.entries.filter(status=Entry.Status.WAITING).order_by("pk")
        queue = list(waiting if workplaces is None else waiting.filter(club__in=workplaces))
        for entry in compress(queue, admitted(tournament, [entry.club for entry in queue], free)):
            _promote(tournament, entry, SYSTEM)


def _is_drawn(tournament: Tournament, entry: Entry) -> bool:
    lineups = tournament.stages.values_list("lineup", flat=True)
    is_scheduled = any(entry.pk in group for lineup in lineups for group in lineup)
    return is_scheduled or Pairing.objects.filter(involving(entry.pk)).exists()


def _promote(tournament: Tournament, entry: Entry, by: Actor) -> None:
    entry.status = Entry.Status.ACTIVE
    entry.save(update_fields=["status"])
    log(tournament, "entry_promoted", by, entry=entry.pk)
    outdate_draw(tournament)


def _add(
    tournament: Tournament, new: Sequence[NewEntry], by: Actor, *, checked_in: bool, waiting: bool = False
) -> list[Entry]:
    require_within_limit(tournament, tournament.entries.count() + len(new))
    _require_room(tournament, [each.details.get("division", "").strip() for each in new])
    for each in new:
        check_size(tournament, len(each.players))
    players = iter(unsaved_players(tournament, [person for each in new for person in each.players]))
    free = 0 if waiting else places_left(tournament)
    clubs = listed_workplaces(tournament, [_checked_details(each.details)["club"] for each in new])
    has_place = admitted(tournament, clubs, free)
    entries = Entry.objects.bulk_create(
        Entry(
            tournament=tournament,
            **_checked_details(each.details) | {"number": number, "club": clubs[index]},
            checked_in=checked_in,
            status=Entry.Status.ACTIVE if has_place[index] else Entry.Status.WAITING,
        )
        for index, (each, number) in enumerate(zip(new, _numbers(tournament, new), strict=True))
    )
    for entry, each in zip(entries, new, strict=True):
        entry.hold_players([next(players) for _person in each.players])
        for position, player in enumerate(entry.members):
            player.entry, player.position = entry, position
    Player.objects.bulk_create(player for entry in entries for player in entry.members)
    record_workplaces(tournament, entries)
    if len(entries) == 1:
        log(tournament, "entry_added" if entries[0].is_active else "entry_waiting", by, entry=entries[0].pk)
    elif entries:
        log(tournament, "entries_added", by, count=len(entries))
    if any(entry.is_active for entry in entries):
        outdate_draw(tournament)
    return entries


def check_size(tournament: Tournament, count: int) -> None:
    if tournament.format == Format.TEAM:
        if not 2 <= count <= _LARGEST_TEAM:
            raise Refused("wrong_size", _("A team has from 2 to %(most)s players.") % {"most": _LARGEST_TEAM})
    elif count != tournament.players_per_entry:
        message = _("Players in each entry: %(needed)s are needed, and %(count)s were given.")
        raise Refused("wrong_size", message % {"needed": tournament.players_per_entry, "count": count})


def require_within_limit(tournament: Tournament, count: int) -> None:
    if count > (most := most_entries(tournament.stage_plans)):
        message = _("This kind of tournament takes at most %(most)s entries, and this would make %(count)s.")
        raise Refused("too_many_entries", message % {"most": most, "count": count})


def _require_room(tournament: Tournament, divisions: Sequence[str]) -> None:
    """Once play has begun, for an entry of each of these divisions."""
    require_unfinished(tournament)
    if tournament.rounds.exclude(started_at=None).exists() and not has_room(
        competition_of(tournament), divisions
    ):
        raise Refused("schedule_full", _("Play has begun, and the schedule has no place for another entry."))


def _numbers(tournament: Tournament, new: Sequence[NewEntry]) -> list[int]:
    taken = set(tournament.entries.values_list("number", flat=True))
    wanted = [each.details.get("number") for each in new]
    for number in wanted:
        if number is not None:
            taken.add(_free_number(number, taken))
    following = iter(range(max(taken, default=0) + 1, 2**31))
    return [number or next(following) for number in wanted]


def _checked_details(details: Mapping[str, Any]) -> dict[str, Any]:
    if unknown := details.keys() - Entry.detail_fields():
        raise TypeError(f"Not details of an entry: {', '.join(sorted(unknown))}")
    checked = dict(details)
    for name, value in details.items():
        field = Entry._meta.get_field(name)
        if name in ("number", "seed"):
            _checked_number(value)
        elif isinstance(field, CharField) and field.max_length:
            checked[name] = checked_text(clean_name(value), field.max_length)
        elif isinstance(field, Field):
            try:
                checked[name] = field.clean(field.get_default() if value is None else value, None)
            except ValidationError as error:
                raise Refused("bad_number", f"{field.verbose_name}: {' '.join(error.messages)}") from error
    return checked


def _free_number(number: int, taken: set[int]) -> int:
    _checked_number(number)
    if number in taken:
        raise Refused("number_taken", _("Another entry has the number %(number)s.") % {"number": number})
    return number


def _checked_number(number: int | None) -> int | None:
    if number is not None and not 1 <= number <= HIGHEST_ENTRY_NUMBER:
        raise Refused(
            "bad_number", _("Numbers and seeds run from 1 to %(most)s.") % {"most": HIGHEST_ENTRY_NUMBER}
        )
    return number
