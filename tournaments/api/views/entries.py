from collections.abc import Callable, Sequence
from typing import Any
from uuid import UUID

from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework.exceptions import ValidationError
from rest_framework.response import Response

from accounts.models import User
from accounts.people import with_id
from tournaments.api.serializers.common import ReasonInput
from tournaments.api.serializers.entries import (
    CheckInInput,
    EntryBatchInput,
    EntryBatchSerializer,
    EntryChangeInput,
    EntryInput,
    EntryPaidInput,
    EntryQuery,
    EntrySerializer,
    LineupInput,
    PairedByLotSerializer,
    RemarkInput,
    SeedsInput,
    SinglesInput,
    SitOutInput,
    SubstitutionInput,
)
from tournaments.api.serializers.rosters import EntryImportInput, EntryImportSerializer
from tournaments.api.views.base import TournamentEndpoint, reads, routed, writes
from tournaments.models import Entry, Player
from tournaments.rosters.services import import_file
from tournaments.selectors.entries import entries_of
from tournaments.services import attendance, lineups
from tournaments.services import entries as services
from tournaments.services.partners import PairedByLot, pair_by_lot
from tournaments.services.people import Person

# Searched and sorted in Python by public name. The database would use, and so reveal, masked names.
_ORDERS: dict[str, Callable[[Entry], Any]] = {
    "number": lambda entry: entry.number,
    "seed": lambda entry: (entry.seed is None, entry.seed or 0),
    "name": lambda entry: entry.public_name.casefold(),
}


def _mentions(entry: Entry, search: str) -> bool:
    names = [entry.public_name, entry.club, *(player.public_name for player in entry.members)]
    return any(search.casefold() in name.casefold() for name in names)


def _has_player(entry: Entry, person: User | None) -> bool:
    return person is not None and any(player.user_id == person.pk for player in entry.members)


@extend_schema(tags=["entries"])
class Entries(TournamentEndpoint):
    @reads("The entries, with the waiting list", EntrySerializer(many=True), EntryQuery, cached=True)
    def list(
        self, ordering: str = "number", search: str = "", player: UUID | None = None, **equal: str
    ) -> Response:
        person = with_id(player).first() if player else None
        found = [
            entry
            for entry in entries_of(self.tournament).values()
            if all(getattr(entry, name) == value for name, value in equal.items())
            and (not search or _mentions(entry, search))
            and (not player or _has_player(entry, person))
        ]
        found.sort(key=_ORDERS[ordering.lstrip("-")], reverse=ordering.startswith("-"))
        return self.show_page(EntrySerializer, found)

    @reads("An entry", EntrySerializer, cached=True)
    def retrieve(self) -> Response:
        return self.show(EntrySerializer, self._entry())

    @writes("Add an entry", EntryInput, EntrySerializer, 201)
    def create(self, **entry: Any) -> Entry:
        return services.add_entry(self.tournament, services.NewEntry(**entry), by=self.organiser)

    @writes("Add many entries: all of them or none", EntryBatchInput, EntryBatchSerializer, 201)
    @routed("post", detail=False)
    def batch(self, entries: Sequence[dict[str, Any]]) -> dict[str, Sequence[Entry]]:
        new = [services.NewEntry(**entry) for entry in entries]
        return {"results": services.add_entries(self.tournament, new, by=self.organiser)}

    @writes("Enter people who have no partner, paired by lot", SinglesInput, PairedByLotSerializer, 201)
    @routed("post", detail=False)
    def by_lot(self, players: Sequence[Person]) -> PairedByLot:
        return pair_by_lot(self.tournament, players, by=self.organiser)

    @writes("Add the entries of a sign-up list", EntryImportInput, EntryImportSerializer)
    def import_list(self, **request: Any) -> object:
        return import_file(self.tournament, by=self.organiser, **request)

    @writes("Seed the entries", SeedsInput, None)
    @routed("post", detail=False)
    def seeds(self, entries: Sequence[int]) -> None:
        known = {entry.pk: entry for entry in self.tournament.entries.all()}
        if len(known.keys() & entries) != len(entries):
            raise ValidationError({"entries": _("Name only entries of this tournament, each once.")})
        services.set_seeds(self.tournament, [known[pk] for pk in entries], by=self.organiser)

    @writes("Change an entry", EntryChangeInput, EntrySerializer)
    def partial_update(self, **changes: Any) -> Entry:
        return services.update_entry(self._entry(), by=self.organiser, **changes)

    @writes("Delete an entry that has not been drawn", None, None)
    def destroy(self) -> None:
        services.delete_entry(self._entry(), by=self.organiser)

    @writes("Check an entry in", CheckInInput, EntrySerializer)
    @routed("post")
    def check_in(self, present: bool) -> Entry:
        return attendance.check_in(self._entry(), by=self.organiser, present=present)

    @writes("Mark who has paid. `sign-ups/` shows it", EntryPaidInput, None)
    @routed("post")
    def pay(self, paid: bool, positions: Sequence[int] | None = None) -> None:
        entry = self._entry()
        players = None if positions is None else _players_at(entry, positions, "positions")
        services.mark_paid(entry, by=self.organiser, paid=paid, players=players)

    @writes("Give a waiting entry a place", None, EntrySerializer)
    @routed("post")
    def promote(self) -> Entry:
        return services.promote(self._entry(), by=self.organiser)

    @writes("Let an entry miss a round", SitOutInput, EntrySerializer)
    @routed("post")
    def sit_out(self, round: int, out: bool) -> Entry:
        return attendance.sit_out(self._entry(), round, by=self.organiser, out=out)

    @writes("Withdraw an entry. One on the waiting list is deleted", RemarkInput, None)
    @routed("post")
    def withdraw(self, reason: str) -> None:
        attendance.withdraw(self._entry(), by=self.organiser, reason=reason)

    @writes("Disqualify an entry", ReasonInput, EntrySerializer)
    @routed("post")
    def disqualify(self, reason: str) -> Entry:
        return attendance.disqualify(self._entry(), by=self.organiser, reason=reason)

    @writes("Bring back an entry that has left", RemarkInput, EntrySerializer)
    @routed("post")
    def bring_back(self, reason: str) -> Entry:
        return attendance.bring_back(self._entry(), by=self.organiser, reason=reason)

    @writes("Replace a player", SubstitutionInput, EntrySerializer)
    @routed("post")
    def substitute(self, position: int, player: Person, reason: str) -> Entry:
        (outgoing,) = _players_at(self._entry(), [position], "position")
        lineups.substitute(outgoing, player, by=self.organiser, reason=reason)
        return self._entry()

    @writes("Put an entry's players in a new order", LineupInput, EntrySerializer)
    @routed("post")
    def lineup(self, positions: Sequence[int]) -> Entry:
        entry = self._entry()
        lineups.set_lineup(entry, _players_at(entry, positions, "positions"), by=self.organiser)
        return self._entry()

    def _entry(self) -> Entry:
        return get_object_or_404(self.tournament.entries, pk=self.kwargs["pk"])


def _players_at(entry: Entry, positions: Sequence[int], field: str) -> list[Player]:
    if any(position >= len(entry.members) for position in positions):
        raise ValidationError({field: _("The entry has no player in that place.")})
    return [entry.members[position] for position in positions]
