from django.contrib.auth.models import AnonymousUser
from django.db.models import Q, QuerySet
from django.shortcuts import get_object_or_404
from django.utils.functional import cached_property
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework.exceptions import PermissionDenied
from rest_framework.response import Response

from accounts.actors import Visitor
from accounts.models import Club
from tournaments.api.models import Token
from tournaments.api.serializers.tournaments import (
    ClubQuery,
    ClubSerializer,
    TokenSerializer,
)
from tournaments.api.views.base import Endpoint, reads
from tournaments.models import Tournament


class ClubEndpoint(Endpoint):
    """A club that has no public tournament exists only for its own tokens."""

    def known_clubs(self) -> QuerySet[Club]:
        public = Tournament.objects.filter(visibility=Tournament.Visibility.PUBLIC)
        return Club.objects.filter(Q(pk__in=public.values("club")) | Q(pk=self.own_club_id))

    @cached_property
    def named_club(self) -> Club:
        return get_object_or_404(self.known_clubs(), slug=self.kwargs["slug"])

    @cached_property
    def visitor(self) -> Visitor:
        return self.organiser if self.named_club.pk == self.own_club_id else AnonymousUser()


class OwnClubEndpoint(ClubEndpoint):
    """Takes only the tokens of the club in the address."""

    def require_token(self) -> Token:
        token = self.token
        if self.named_club != self.club:
            raise PermissionDenied(_("This token belongs to another club."), "forbidden")
        return token


@extend_schema(tags=["clubs"])
class Clubs(ClubEndpoint):
    lookup_field = "slug"
    lookup_value_converter = "slug"

    @reads("The clubs that have a public tournament", ClubSerializer(many=True), ClubQuery)
    def list(self, search: str = "") -> Response:
        return self.show_page(
            ClubSerializer, self.known_clubs().filter(name__icontains=search).order_by("slug")
        )

    @reads("A club", ClubSerializer)
    def retrieve(self) -> Response:
        return self.show(ClubSerializer, self.named_club)


@extend_schema(tags=["clubs"])
class OwnToken(Endpoint):
    @reads("Whose token this is", TokenSerializer, token=True)
    def retrieve(self) -> Response:
        return self.show(TokenSerializer, self.token)
