"""A club's pages for its organisers."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.forms import CheckboxInput
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts import clubs, invitations, selectors
from accounts.forms import ClubForm, InvitationForm, NewPlayerForm
from accounts.models import AuditRecord, Club
from accounts.roles import may_create_club
from accounts.views.shortcuts import organiser_page, person_of, posted, refusal_as_message, refusal_on
from core.errors import Refused

_PAGE_SIZE = 50


@login_required
def create(request: HttpRequest) -> HttpResponse:
    if not may_create_club(request.user):
        raise PermissionDenied
    form = ClubForm(posted(request))
    if form.is_valid():
        with refusal_on(form):
            club = clubs.create_club(form.cleaned_data["club_name"], actor=person_of(request))
            return redirect("accounts:members", club.slug)
    return render(request, "accounts/new_club.html", {"form": form})


@organiser_page
def rename(request: HttpRequest, club: Club) -> HttpResponse:
    form = ClubForm(posted(request), initial={"club_name": club.name})
    if form.is_valid():
        with refusal_on(form):
            clubs.rename_club(club, form.cleaned_data["club_name"], actor=person_of(request))
            messages.success(request, _("Saved."))
            return redirect("accounts:members", club.slug)
    return render(request, "accounts/rename_club.html", {"club": club, "form": form})


@organiser_page
def members(request: HttpRequest, club: Club) -> HttpResponse:
    form = NewPlayerForm(posted(request))
    if form.is_valid():
        try:
            person = clubs.add_player(club, actor=person_of(request), **form.cleaned_data)
        except Refused as refusal:
            form.add_error(None, str(refusal))
            if refusal.code == "same_name":
                form.fields["is_namesake"].widget = CheckboxInput()
        else:
            return redirect("accounts:member", club.slug, person.public_id)
    search = request.GET.get("q", "").strip()[:60]
    found = selectors.in_pinyin_order(selectors.members_of(club, search))
    page = Paginator(found, _PAGE_SIZE).get_page(request.GET.get("page"))
    context = {"club": club, "form": form, "page": page, "search": search}
    return render(request, "accounts/members.html", context)


@organiser_page
def invite(request: HttpRequest, club: Club) -> HttpResponse:
    form = InvitationForm(posted(request))
    if form.is_valid():
        with refusal_on(form):
            invitations.invite(club, form.cleaned_data["role"], actor=person_of(request))
            return redirect("accounts:invitations", club.slug)
    context = {"club": club, "form": form, "invitations": invitations.pending(club)}
    return render(request, "accounts/invitations.html", context)


@organiser_page
@require_POST
def withdraw_invitation(request: HttpRequest, club: Club, invitation_id: int) -> HttpResponse:
    with refusal_as_message(request):
        invitations.withdraw(club, invitation_id, actor=person_of(request))
    return redirect("accounts:invitations", club.slug)


@organiser_page
def audit_log(request: HttpRequest, club: Club) -> HttpResponse:
    action = request.GET.get("action", "")
    page = Paginator(selectors.audit_log(club, action), _PAGE_SIZE).get_page(request.GET.get("page"))
    context = {"club": club, "page": page, "action": action, "actions": AuditRecord.Action.choices}
    return render(request, "accounts/audit_log.html", context)
