from collections.abc import Sequence
from typing import Any

from django.http import Http404
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework.exceptions import ValidationError
from rest_framework.response import Response

from accounts.models import User
from accounts.names import is_found_by
from tournaments.api.serializers.common import PageQuery
from tournaments.api.serializers.entries import PaidInput
from tournaments.api.serializers.nights import (
    PartneredSerializer,
    PartnersInput,
    RegularQuery,
    RegularSerializer,
    RepeatInput,
    SignedUpSerializer,
    SignUpQuery,
    SingleInput,
    SingleSerializer,
)
from tournaments.api.views.base import TournamentEndpoint, reads, routed, writes
from tournaments.clubs.selectors import Attendee, Night
from tournaments.clubs.services import fill
from tournaments.formats.partners import Method, Partnered
from tournaments.rosters import services
from tournaments.rosters.models import Single
from tournaments.rosters.selectors import private_details, waiting_singles
from tournaments.selectors.entries import entries_of
from tournaments.selectors.people import KnownPerson, known_members
from tournaments.services.people import Bot, Person, matched


@extend_schema(tags=["entries"])
class Nights(TournamentEndpoint):
    @reads(
        "Who could come to a repeat, regulars first", RegularSerializer(many=True), RegularQuery, token=True
    )
    def regulars(self, search: str = "") -> Response:
        everyone = Night(self.tournament, is_repeat=True).regulars
        found = [each for each in everyone if is_found_by(each.known.user.public_name, search)]
        return self.show_page(RegularSerializer, found)

    @writes("Hold the tournament again, with these people", RepeatInput, PartneredSerializer, 201)
    def repeat(self, **body: Any) -> dict[str, Any]:
        return self._fill(Night(self.tournament, is_repeat=True), **body)

    @writes("Give these people partners, and enter them", PartnersInput, PartneredSerializer, 201)
    def partners(self, **body: Any) -> dict[str, Any]:
        return self._fill(Night(self.tournament), **body)

    @reads(
        "Everybody who has signed up, and who has paid",
        SignedUpSerializer(many=True),
        SignUpQuery,
        token=True,
    )
    def sign_ups(self, private: bool = False) -> Response:
        places = [
            (player.user, entry.pk, player.has_paid)
            for entry in entries_of(self.tournament).values()
            for player in entry.members
            if player.user
        ]
        singles = [(each.person, None, each.has_paid) for each in waiting_singles(self.tournament)]
        ids = [person.pk for person, _entry, _paid in (*places, *singles)]
        details = private_details(self.tournament.club_id, ids) if private else {}
        rows = [
            {"person": person, "entry": entry, "has_paid": paid, **details.get(person.pk, {})}
            for person, entry, paid in (*places, *singles)
        ]
        return self.show_page(SignedUpSerializer, rows)

    def _fill(
        self,
        night: Night,
        players: Sequence[Person],
        pairing: str,
        check_in: bool,
        dry_run: bool,
        groups: list[list[int]] | None = None,
        **settings: Any,
    ) -> dict[str, Any]:
        people = self._attendees(night, players)
        if groups is None:
            paired = night.pair(people, Method(pairing), self.organiser)
        else:
            paired = Partnered(groups, sorted(set(range(len(people))).difference(*groups)))
        if dry_run:
            return {"tournament": None, "entries": [], **paired._asdict()}
        filled = fill(night, people, paired, by=self.organiser, check_in=check_in, **settings)
        return {"tournament": filled.tournament.slug, "entries": filled.entries, **paired._asdict()}

    def _attendees(self, night: Night, players: Sequence[Person]) -> list[Attendee]:
        members = {known.user.pk: known for known in known_members(self.tournament.club_id)}
        people = []
        for person in matched(self.tournament, players):
            if isinstance(person, Bot):
                raise ValidationError({"players": _("Give a player as a name or an id.")})
            if isinstance(person, User):
                people.append(night.attendee(members.get(person.pk) or KnownPerson(person)))
            else:
                people.append(Attendee(person, person))
        return people


@extend_schema(tags=["entries"])
class Singles(TournamentEndpoint):
    @reads("Those who wait for a partner", SingleSerializer(many=True), PageQuery, token=True)
    def list(self) -> Response:
        return self.show_page(SingleSerializer, waiting_singles(self.tournament))

    @writes("Put somebody down as waiting for a partner", SingleInput, SingleSerializer, 201)
    def create(self, player: Person, club: str, division: str) -> Single:
        return services.wait_for_partner(
            self.tournament, player, by=self.organiser, club=club, division=division
        )

    @writes("Take somebody off that list", None, None)
    def destroy(self) -> None:
        services.remove_single(self._single(), by=self.organiser)

    @writes("Mark that they have paid", PaidInput, SingleSerializer)
    @routed("post")
    def pay(self, paid: bool) -> Single:
        return services.mark_single_paid(self._single(), by=self.organiser, paid=paid)

    def _single(self) -> Single:
        for single in waiting_singles(self.tournament):
            if single.pk == self.kwargs["pk"]:
                return single
        raise Http404
