from django.http import Http404
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework.exceptions import PermissionDenied, ValidationError
from rest_framework.response import Response

from accounts.models import Club
from tournaments.api.serializers.common import PageQuery
from tournaments.api.serializers.templates import TemplateInput, TemplateNameInput, TemplateSerializer
from tournaments.api.views.base import reads, writes
from tournaments.api.views.clubs import OwnClubEndpoint
from tournaments.models import ClubTemplate, Tournament
from tournaments.selectors.templates import Template, saved_template, templates_for
from tournaments.services.templates import delete_template, rename_template, save_template


def own_tournament(club: Club, field: str, slug: str) -> Tournament:
    """The one that this field of a body names."""
    if (tournament := club.tournaments.filter(slug=slug).first()) is None:
        raise ValidationError({field: _("This club has no tournament with that short name.")})
    return tournament


@extend_schema(tags=["templates"])
class Templates(OwnClubEndpoint):
    lookup_field = "key"
    lookup_value_converter = "slug"

    @reads(
        "The club's templates, then the built-in ones", TemplateSerializer(many=True), PageQuery, token=True
    )
    def list(self) -> Response:
        return self.show_page(TemplateSerializer, [*templates_for([self.club]).values()])

    @reads("A template", TemplateSerializer, token=True)
    def retrieve(self) -> Response:
        return self.show(TemplateSerializer, self._template())

    @writes("Save a tournament's settings as a template", TemplateInput, TemplateSerializer, 201)
    def create(self, tournament: str, name: str) -> Template:
        source = own_tournament(self.club, "tournament", tournament)
        return saved_template(save_template(source, name, by=self.organiser))

    @writes("Rename one of the club's templates", TemplateNameInput, TemplateSerializer)
    def partial_update(self, name: str = "") -> Template:
        saved = self._saved()
        return saved_template(rename_template(saved, name or saved.name, by=self.organiser))

    @writes("Delete one of the club's templates", None, None)
    def destroy(self) -> None:
        delete_template(self._saved(), by=self.organiser)

    def _template(self) -> Template:
        if (template := templates_for([self.club]).get(self.kwargs["key"])) is None:
            raise Http404
        return template

    def _saved(self) -> ClubTemplate:
        if not (template := self._template()).is_own:
            raise PermissionDenied(_("A built-in template cannot be changed."), "built_in")
        return get_object_or_404(self.club.templates, pk=template.key)
