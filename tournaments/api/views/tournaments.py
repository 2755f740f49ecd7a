from typing import Any

from django.db.models import Q
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework.exceptions import ValidationError
from rest_framework.response import Response

from core.errors import Refused
from tournaments.api.serializers.forecast import ForecastQuery, ForecastSerializer
from tournaments.api.serializers.tournaments import (
    NewTournamentInput,
    TournamentChangeInput,
    TournamentQuery,
    TournamentSerializer,
    TournamentSummarySerializer,
)
from tournaments.api.views.base import TournamentEndpoint, reads, routed, writes
from tournaments.api.views.templates import own_tournament
from tournaments.formats.scheme import Scheme
from tournaments.models import Tournament
from tournaments.selectors.forecast import forecast_of
from tournaments.selectors.templates import templates_for
from tournaments.services import cancelling, rounds
from tournaments.services.changes import locked_tournament
from tournaments.services.templates import copy_tournament, create_from_template
from tournaments.services.tournaments import create_tournament, update_tournament
from tournaments.wording.errors import refusing

_LOOKUPS = {
    "club": "club__slug",
    "status": "status",
    "format": "format",
    "date_from": "date__gte",
    "date_to": "date__lte",
    "search": "name__icontains",
}


@extend_schema(tags=["tournaments"])
class Tournaments(TournamentEndpoint):
    lookup_field = "slug"
    lookup_value_converter = "slug"

    @reads(
        "Public tournaments, and with a token all of its club's",
        TournamentSummarySerializer(many=True),
        TournamentQuery,
    )
    def list(self, ordering: str = "-date", **filters: Any) -> Response:
        listed = Q(visibility=Tournament.Visibility.PUBLIC) | Q(club=self.own_club_id)
        found = Tournament.objects.filter(
            listed, **{_LOOKUPS[name]: value for name, value in filters.items()}
        )
        return self.show_page(
            TournamentSummarySerializer, found.select_related("club").order_by(ordering, "-pk")
        )

    @reads("A tournament with its settings and stages", TournamentSerializer, cached=True)
    def retrieve(self) -> Response:
        return self.show(TournamentSerializer, self.tournament)

    @writes("Create a tournament in the token's club", NewTournamentInput, TournamentSerializer, 201)
    def create(self, copy_of: str = "", template: str = "", **settings: Any) -> Tournament:
        if copy_of:
            return copy_tournament(
                own_tournament(self.club, "copy_of", copy_of), by=self.organiser, **settings
            )
        if template:
            if (chosen := templates_for([self.club]).get(template)) is None:
                raise ValidationError({"template": _("This club has no such template.")})
            return create_from_template(self.club, chosen, by=self.organiser, **settings)
        return create_tournament(self.club, by=self.organiser, **settings)

    @writes("Change the settings that are given", TournamentChangeInput, TournamentSerializer)
    def partial_update(self, **settings: Any) -> Tournament:
        # Read under the lock, or the part of the scoring that is left out could undo somebody else's change.
        with locked_tournament(self.current.pk) as tournament:
            scheme = _scheme_with(tournament, settings.pop("scoring", {}))
            if scheme != tournament.scheme:
                settings["scoring"] = scheme.to_json()
            return update_tournament(tournament, by=self.organiser, **settings)

    @reads("Its rounds, tables and minutes if everybody comes", ForecastSerializer, ForecastQuery, token=True)
    @routed("get")
    def forecast(self, entries: int | None = None) -> Response:
        if (forecast := forecast_of(self.tournament, entries)) is None:
            raise ValidationError({"entries": _("It has no entries yet. Say how many are expected.")})
        return self.show(ForecastSerializer, forecast)

    @writes("Make the last round played the last of its stage", None, TournamentSerializer)
    @routed("post")
    def end_stage(self) -> Tournament:
        return rounds.end_stage(self.tournament, by=self.organiser)

    @writes("End the tournament as it stands", None, TournamentSerializer)
    @routed("post")
    def finish(self) -> Tournament:
        return rounds.finish_tournament(self.tournament, by=self.organiser)

    @writes(
        "Call the tournament off, which makes it private and keeps its results", None, TournamentSerializer
    )
    @routed("post")
    def cancel(self) -> Tournament:
        return cancelling.cancel_tournament(self.tournament, by=self.organiser)

    @writes("Bring back a tournament that was called off", None, TournamentSerializer)
    @routed("post")
    def restore(self) -> Tournament:
        return cancelling.restore_tournament(self.tournament, by=self.organiser)


def _scheme_with(tournament: Tournament, changes: dict[str, Any]) -> Scheme:
    try:
        with refusing():
            return tournament.scheme.changed(changes)
    except Refused as refusal:
        raise ValidationError({"scoring": str(refusal)}) from refusal
