"""A club's series. The public's table counts public tournaments alone, and that of the club's token all."""

from decimal import Decimal
from functools import partial
from typing import Any

from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.functional import cached_property
from drf_spectacular.utils import extend_schema
from rest_framework.response import Response

from accounts.models import Club
from tournaments.api.serializers import series as shapes
from tournaments.api.serializers.common import PageQuery
from tournaments.api.views.base import reads, writes
from tournaments.api.views.clubs import OwnClubEndpoint
from tournaments.api.views.standings import CSV_FILE, XLSX_FILE
from tournaments.api.views.templates import own_tournament
from tournaments.exports import download
from tournaments.series import selectors, services
from tournaments.series.models import Adjustment, Series


class _SeriesEndpoint(OwnClubEndpoint):
    def known_clubs(self) -> QuerySet[Club]:
        """A club may have nothing to show but its imported history."""
        past = Series.objects.filter(is_public=True, legs__date__isnull=False)
        return super().known_clubs() | Club.objects.filter(pk__in=past.values("club"))

    @cached_property
    def series(self) -> Series:
        visible = selectors.visible_series(self.named_club, self.visitor)
        return get_object_or_404(visible, slug=self.kwargs["series"])


@extend_schema(tags=["series"])
class SeriesSet(_SeriesEndpoint):
    lookup_field = "series"
    lookup_value_converter = "slug"

    @reads("The club's series", shapes.SeriesSerializer(many=True), PageQuery)
    def list(self) -> Response:
        return self.show_page(
            shapes.SeriesSerializer, selectors.visible_series(self.named_club, self.visitor)
        )

    @reads("A series", shapes.SeriesSerializer)
    def retrieve(self) -> Response:
        return self.show(shapes.SeriesSerializer, self.series)

    @writes("Create a series", shapes.SeriesInput, shapes.SeriesSerializer, 201)
    def create(self, **given: Any) -> Series:
        return services.create_series(self.club, by=self.organiser, **self._with_tournaments(given))

    @writes("Change a series", shapes.SeriesInput, shapes.SeriesSerializer)
    def partial_update(self, **given: Any) -> Series:
        return services.update_series(self.series, by=self.organiser, **self._with_tournaments(given))

    @writes("Delete a series. Its tournaments stay", None, None)
    def destroy(self) -> None:
        services.delete_series(self.series, by=self.organiser)

    def _with_tournaments(self, given: dict[str, Any]) -> dict[str, Any]:
        if "tournaments" not in given:
            return given
        found = [own_tournament(self.club, "tournaments", slug) for slug in given["tournaments"]]
        return given | {"tournaments": found}


@extend_schema(tags=["series"])
class SeriesParts(_SeriesEndpoint):
    @reads("The table of a series, and who has qualified", shapes.SeriesRowSerializer(many=True), PageQuery)
    def table(self) -> Response:
        return self.show_page(shapes.SeriesRowSerializer, self._table())

    @reads("The table of a series as CSV", CSV_FILE)
    def csv(self) -> HttpResponse:
        return download([selectors.table_file(self._table())], self.series.name, "csv")

    @reads("The table of a series as a workbook", XLSX_FILE)
    def xlsx(self) -> HttpResponse:
        return download([selectors.table_file(self._table())], self.series.name, "xlsx")

    @writes(
        "Add points to a row, or take some away", shapes.AdjustmentInput, shapes.AdjustmentSerializer, 201
    )
    def adjust(self, row: str, points: Decimal, reason: str) -> Adjustment:
        return services.adjust(self.series, row, points, reason, by=self.organiser)

    @writes("Remove an adjustment", None, None)
    def remove_adjustment(self) -> None:
        adjustment = get_object_or_404(self.series.adjustments, pk=self.kwargs["pk"])
        services.remove_adjustment(self.series, adjustment.pk, by=self.organiser)

    @writes("Remove a past event that was imported as final places", None, None)
    def remove_event(self) -> None:
        leg = get_object_or_404(self.series.legs, pk=self.kwargs["pk"], tournament=None)
        services.remove_past_event(self.series, leg.pk, by=self.organiser)

    @writes(
        "Enter the qualifiers in a final, or update their points", shapes.FinalInput, shapes.SeriesSerializer
    )
    def final(self, tournament: str = "", **given: Any) -> Series:
        final = own_tournament(self.club, "tournament", tournament) if tournament else None
        self.series.final = services.start_final(self.series, by=self.organiser, tournament=final, **given)
        return self.series

    @writes(
        "Import past events: final places, or matches", shapes.PastEventsInput, shapes.PastEventsSerializer
    )
    def import_events(self, file: bytes, dry_run: bool, **given: Any) -> dict[str, Any]:
        read = partial(services.import_history, by=self.organiser)
        plan = (services.plan_history if dry_run else read)(
            self.series, file, given["answers"], given["name"], given.get("date")
        )
        return {
            "events": [each.name for each in plan.history.events],
            "new_members": [each.mention.name for each in plan.new],
            "questions": plan.questions,
            "problems": plan.history.problems,
            "warnings": plan.history.warnings,
        }

    def _table(self) -> selectors.SeriesTable:
        return selectors.table_of(self.series, self.visitor, masked=True)
