"""A club's members and workplaces. Only its own tokens reach them."""

from collections.abc import Mapping, Sequence
from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework.exceptions import ValidationError
from rest_framework.response import Response

from accounts import anonymising, clubs, details, workplaces
from accounts.models import Membership, Role, User, Workplace
from accounts.people import with_id
from accounts.selectors import members_of
from tournaments.api.replies import Reply
from tournaments.api.serializers import members as shapes
from tournaments.api.serializers.common import PageQuery
from tournaments.api.views.base import reads, routed, writes
from tournaments.api.views.clubs import OwnClubEndpoint
from tournaments.api.views.standings import CSV_FILE, XLSX_FILE
from tournaments.exports import download
from tournaments.members import selectors, services
from tournaments.selectors.people import KnownPerson, guests_of, load_last_appearances
from tournaments.series.selectors import past_places


@extend_schema(tags=["members"])
class Members(OwnClubEndpoint):
    """An id that was merged away stands for the member who was kept, except in `unmerge`."""

    lookup_field = "id"
    lookup_value_converter = "uuid"

    @reads(
        "The members, whose ids an entry can be made of",
        shapes.PrivateMemberSerializer(many=True),
        shapes.MemberQuery,
        token=True,
    )
    def list(self, search: str = "", private: bool = False) -> Response:
        # The API never tells a masked name, so its search goes by the name shown.
        rows = members_of(self.club, search, masked=True).order_by("pk")
        return self.show_page(
            shapes.PrivateMemberSerializer if private else shapes.ListedMemberSerializer, rows
        )

    @reads("A member, with their private details", shapes.PrivateMemberSerializer, token=True)
    def retrieve(self) -> Response:
        return self.show(shapes.PrivateMemberSerializer, self._member())

    @writes("Add a member", shapes.NewMemberInput, shapes.PrivateMemberSerializer, 201)
    def create(self, **given: Any) -> Membership:
        return self.club.memberships.get(user=clubs.add_player(self.club, actor=self.organiser, **given))

    @writes("Change a member", shapes.MemberChangeInput, shapes.PrivateMemberSerializer)
    def partial_update(self, name: str = "", role: str = "", **given: str) -> Membership:
        person = self._member().user
        details.change(self.club, person, given, actor=self.organiser)
        if name not in ("", person.public_name):
            clubs.rename_player(self.club, person, name, actor=self.organiser)
        if role:
            clubs.change_role(self.club, person, Role(role), actor=self.organiser)
        return self._member()

    @writes("Remove a member. Their results stay", None, None)
    def destroy(self) -> None:
        clubs.remove_member(self.club, self._member().user, actor=self.organiser)

    @writes("Erase a member's name and details for good", None, None)
    @routed("post")
    def anonymise(self) -> None:
        anonymising.anonymise_member(self.club, self._member().user, actor=self.organiser)

    @reads(
        "The events that a member has entered", shapes.PlayedEventSerializer(many=True), PageQuery, token=True
    )
    @routed("get")
    def history(self) -> Response:
        history = selectors.history_of(self.club, self._member().user, self.organiser)
        return self.show_page(shapes.PlayedEventSerializer, history.events)

    @reads("A member's imported final places", shapes.PastPlaceSerializer(many=True), PageQuery, token=True)
    @routed("get")
    def places(self) -> Response:
        return self.show_page(shapes.PastPlaceSerializer, past_places(self.club, self._member().user))

    @reads(
        "Members who may be one person", shapes.LikelyDuplicateSerializer(many=True), PageQuery, token=True
    )
    @routed("get", detail=False)
    def duplicates(self) -> Response:
        def load(page: Sequence[selectors.LikelyDuplicate]) -> Sequence[selectors.LikelyDuplicate]:
            load_last_appearances(
                self.club.pk, [each for pair in page for each in (pair.duplicate, pair.kept)]
            )
            return page

        return self.show_page(shapes.LikelyDuplicateSerializer, selectors.likely_duplicates(self.club), load)

    @writes("Merge a member into another", shapes.MergeInput, shapes.PrivateMemberSerializer)
    @routed("post")
    def merge(self, into: UUID) -> Membership:
        services.merge(self.club, self._member().user, self._named(into, "into"), by=self.organiser)
        return self._member()

    @writes("Undo the merge of this id into another", None, shapes.PrivateMemberSerializer)
    @routed("post")
    def unmerge(self) -> Membership:
        services.undo_merge(
            self.club, get_object_or_404(User, public_id=self.kwargs["id"]), by=self.organiser
        )
        return self._member()

    @reads("The merges that stand", shapes.MergeSerializer(many=True), PageQuery, token=True)
    @routed("get", detail=False)
    def merges(self) -> Response:
        return self.show_page(shapes.MergeSerializer, selectors.merges_in(self.club))

    @writes("Stop offering two members as duplicates", shapes.KeepApartInput, None)
    @routed("post")
    def keep_apart(self, other: UUID) -> None:
        services.keep_apart(self.club, self._member().user, self._named(other, "other"), by=self.organiser)

    @reads(
        "Those who have entered, and are not members",
        shapes.KnownPersonSerializer(many=True),
        PageQuery,
        token=True,
    )
    @routed("get", detail=False)
    def guests(self) -> Response:
        def load(page: Sequence[User]) -> Sequence[KnownPerson]:
            guests = [KnownPerson(user, is_member=False) for user in page]
            load_last_appearances(self.club.pk, guests)
            return guests

        return self.show_page(shapes.KnownPersonSerializer, guests_of(self.club.pk), load)

    @writes("Make a guest a member", None, shapes.PrivateMemberSerializer)
    @routed("post")
    def admit(self) -> Membership:
        services.admit_guest(self.club, get_object_or_404(with_id(self.kwargs["id"])), by=self.organiser)
        return self._member()

    def _member(self) -> Membership:
        return get_object_or_404(self._with_id(self.kwargs["id"]))

    def _named(self, public_id: UUID, field: str) -> User:
        if member := self._with_id(public_id).first():
            return member.user
        raise ValidationError({field: _("No member of this club has that id.")})

    def _with_id(self, public_id: UUID) -> QuerySet[Membership]:
        return self.club.memberships.filter(user__in=with_id(public_id))


@extend_schema(tags=["members"])
class MemberFiles(OwnClubEndpoint):
    @writes("Add and update members from a list", shapes.MemberImportInput, shapes.MemberImportSerializer)
    def import_list(self, file: bytes, answers: Mapping[str, str], dry_run: bool) -> services.ImportPlan:
        if dry_run:
            return services.plan_import(self.club, file, answers)
        return services.import_members(self.club, file, answers, by=self.organiser)

    @reads("The members as CSV", CSV_FILE, token=True)
    def csv(self) -> Reply:
        return self._file("csv")

    @reads("The members as a workbook", XLSX_FILE, token=True)
    def xlsx(self) -> Reply:
        return self._file("xlsx")

    def _file(self, extension: str) -> Reply:
        table = services.export_members(self.club, by=self.organiser, masked=True)
        return Reply(download([table], f"{self.club} {table.title}", extension))


@extend_schema(tags=["members"])
class Workplaces(OwnClubEndpoint):
    @reads(
        "The workplaces, with their other spellings",
        shapes.WorkplaceSerializer(many=True),
        PageQuery,
        token=True,
    )
    def list(self) -> Response:
        return self.show_page(shapes.WorkplaceSerializer, selectors.workplaces_of(self.club).order_by("pk"))

    @writes("Add a workplace", shapes.WorkplaceInput, shapes.WorkplaceSerializer, 201)
    def create(self, name: str, spellings: Sequence[str] = ()) -> Workplace:
        place = workplaces.add(self.club, name, actor=self.organiser)
        return workplaces.edit(place, actor=self.organiser, spellings=spellings)

    @writes("Rename a workplace, or set its spellings", shapes.WorkplaceInput, shapes.WorkplaceSerializer)
    def partial_update(self, **changes: Any) -> Workplace:
        return workplaces.edit(self._place(), actor=self.organiser, **changes)

    @writes("Take a workplace off the list", None, None)
    def destroy(self) -> None:
        workplaces.remove(self._place(), actor=self.organiser)

    @writes("Make a workplace another spelling of a second", shapes.JoinInput, shapes.WorkplaceSerializer)
    @routed("post")
    def join(self, into: int) -> Workplace:
        if (kept := self.club.workplaces.filter(pk=into).first()) is None:
            raise ValidationError({"into": _("That workplace is no longer on the list.")})
        return workplaces.join(self._place(), kept, actor=self.organiser)

    def _place(self) -> Workplace:
        return get_object_or_404(self.club.workplaces, pk=self.kwargs["pk"])
