"""Announcements and penalties."""

from decimal import Decimal

from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework.exceptions import ValidationError
from rest_framework.response import Response

from tournaments.api.serializers.common import PageQuery, ReasonInput
from tournaments.api.serializers.matches import PenaltyInput, PenaltySerializer
from tournaments.api.serializers.rounds import AnnouncementInput, AnnouncementSerializer
from tournaments.api.views.base import TournamentEndpoint, reads, routed, writes
from tournaments.models import Announcement, Penalty
from tournaments.selectors.pairings import published_pairings
from tournaments.selectors.tournaments import announcements_of, penalties_of
from tournaments.services.announcements import announce, withdraw_announcement
from tournaments.services.penalties import lift_penalty, penalise


@extend_schema(tags=["announcements"])
class Announcements(TournamentEndpoint):
    @reads("The announcements, newest first", AnnouncementSerializer(many=True), PageQuery, cached=True)
    def list(self) -> Response:
        return self.show_page(AnnouncementSerializer, announcements_of(self.tournament))

    @writes("Announce something", AnnouncementInput, AnnouncementSerializer, 201)
    def create(self, text: str) -> Announcement:
        return announce(self.tournament, text, by=self.organiser)

    @writes("Withdraw an announcement", None, None)
    def destroy(self) -> None:
        announcement = get_object_or_404(announcements_of(self.tournament), pk=self.kwargs["pk"])
        withdraw_announcement(announcement, by=self.organiser)


@extend_schema(tags=["penalties"])
class Penalties(TournamentEndpoint):
    @reads("The warnings and penalties in force", PenaltySerializer(many=True), PageQuery, token=True)
    def list(self) -> Response:
        return self.show_page(PenaltySerializer, penalties_of(self.tournament))

    @writes("Take points off an entry, or with none warn it", PenaltyInput, PenaltySerializer, 201)
    def create(self, entry: int, reason: str, match: int | None = None, **points: Decimal) -> Penalty:
        offender = self.tournament.entries.filter(pk=entry).first()
        pairing = published_pairings(self.tournament).filter(pk=match).first() if match else None
        if offender is None or (match and pairing is None):
            field = "match" if offender else "entry"
            raise ValidationError({field: _("This tournament has nothing with that id.")})
        return penalise(offender, by=self.organiser, reason=reason, pairing=pairing, **points)

    @writes("Undo a penalty or a warning", ReasonInput, None)
    @routed("post")
    def lift(self, reason: str) -> None:
        penalty = get_object_or_404(penalties_of(self.tournament), pk=self.kwargs["pk"])
        lift_penalty(penalty, by=self.organiser, reason=reason)
