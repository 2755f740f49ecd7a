"""The organiser's pages for one member: role, name, personal link and removal."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts import anonymising, clubs, details, links, people, selectors
from accounts.forms import DetailsForm, RenamePlayerForm, RoleForm
from accounts.models import Club, User
from accounts.roles import is_organiser
from accounts.views.shortcuts import organiser_page, person_of, posted, refusal_as_message, refusal_on


@organiser_page
def member(request: HttpRequest, club: Club, public_id: UUID) -> HttpResponse:
    membership = get_object_or_404(selectors.members_of(club), user__in=people.with_id(public_id))
    person = membership.user
    if person.public_id != public_id:
        return redirect("accounts:member", club.slug, person.public_id)
    form = RoleForm(posted(request), initial={"role": membership.role})
    if form.is_valid():
        with refusal_on(form, "role"):
            clubs.change_role(club, person, form.cleaned_data["role"], actor=person_of(request))
            messages.success(request, _("Saved."))
            return _back_to_members(request, club)
    context = {
        "club": club,
        "membership": membership,
        "person": person,
        "form": form,
        "may_have_link": links.link_eligible_players(club).filter(pk=person.pk).exists(),
        "details_form": DetailsForm(initial=details.details_of(membership)),
        "name_form": RenamePlayerForm(initial={"name": person.name}),
        "is_managed": links.managed_players(club).filter(pk=person.pk).exists(),
    }
    return render(request, "accounts/member.html", context)


@organiser_page
@require_POST
def rename(request: HttpRequest, club: Club, public_id: UUID) -> HttpResponse:
    person, form = _member(club, public_id), RenamePlayerForm(request.POST)
    if form.is_valid():
        with refusal_as_message(request):
            clubs.rename_player(club, person, form.cleaned_data["name"], actor=person_of(request))
            messages.success(request, _("Saved."))
    else:
        messages.error(request, _("A name has 1 to 60 characters."))
    return redirect("accounts:member", club.slug, public_id)


@organiser_page
def show_link(request: HttpRequest, club: Club, public_id: UUID) -> HttpResponse:
    """A POST, since seeing a link is logged."""
    person = _member(club, public_id)
    if request.method == "POST":
        with refusal_as_message(request):
            link = links.issue_link(club, person, actor=person_of(request))
            return render(request, "accounts/card.html", {"club": club, "link": link})
    return redirect("accounts:member", club.slug, public_id)


@organiser_page
@require_POST
def revoke_link(request: HttpRequest, club: Club, public_id: UUID) -> HttpResponse:
    with refusal_as_message(request):
        links.revoke_link(club, _member(club, public_id), actor=person_of(request))
        messages.success(
            request, _("The link and the code no longer work, and their devices are signed out.")
        )
    return redirect("accounts:member", club.slug, public_id)


@organiser_page
@require_POST
def remove(request: HttpRequest, club: Club, public_id: UUID) -> HttpResponse:
    person = _member(club, public_id)
    with refusal_as_message(request):
        clubs.remove_member(club, person, actor=person_of(request))
        messages.success(request, _("%(name)s is no longer a member.") % {"name": person})
    return _back_to_members(request, club)


@organiser_page
def anonymise(request: HttpRequest, club: Club, public_id: UUID) -> HttpResponse:
    person = _member(club, public_id)
    if request.method == "POST":
        with refusal_as_message(request):
            anonymising.anonymise_member(club, person, actor=person_of(request))
            messages.success(request, _("The name and the account are gone. The results remain."))
            return _back_to_members(request, club)
    return render(request, "accounts/anonymise.html", {"person": person, "club": club})


def _member(club: Club, public_id: UUID) -> User:
    return get_object_or_404(people.with_id(public_id), memberships__club=club)


def _back_to_members(request: HttpRequest, club: Club) -> HttpResponse:
    """An organiser who has just stepped down may no longer see the list."""
    if is_organiser(request.user, club.pk):
        return redirect("accounts:members", club.slug)
    return redirect("accounts:profile")
