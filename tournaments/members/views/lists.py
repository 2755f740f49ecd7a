"""Keeping the list of members: one member's details, admitting a guest, importing and exporting."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect

from accounts import details
from accounts.forms import DetailsForm
from accounts.models import Club, User
from accounts.people import with_id
from accounts.views.shortcuts import organiser_page, person_of, refusal_as_message, refusal_on
from core.errors import Refused
from tournaments.exports import download
from tournaments.members import services
from tournaments.rosters.reading import ENCODINGS, MAX_BYTES
from tournaments.selectors.identities import answers_in, questions_among

_ROWS_SHOWN = 300
_NOTES_SHOWN = 50


@organiser_page
@require_POST
def change_details(request: HttpRequest, club: Club, public_id: UUID) -> HttpResponse:
    person, form = get_object_or_404(with_id(public_id), memberships__club=club), DetailsForm(request.POST)
    if form.is_valid():
        with refusal_on(form, "number"):
            details.change(club, person, form.cleaned_data, actor=person_of(request))
            messages.success(request, _("Saved."))
            return redirect("accounts:member", club.slug, person.public_id)
    return render(request, "members/details.html", {"club": club, "person": person, "form": form})


@organiser_page
@require_POST
def admit(request: HttpRequest, club: Club, public_id: UUID) -> HttpResponse:
    with refusal_as_message(request):
        services.admit_guest(club, get_object_or_404(User, public_id=public_id), by=person_of(request))
        messages.success(request, _("Saved."))
    return redirect("members:duplicates", club.slug)


@organiser_page
@require_safe
def export_list(request: HttpRequest, club: Club) -> HttpResponse:
    table = services.export_members(club, by=person_of(request))
    return download([table], f"{club} {table.title}", "csv" if request.GET.get("as") == "csv" else "xlsx")


@organiser_page
def import_list(request: HttpRequest, club: Club) -> HttpResponse:
    """The browser uploads the list again with each answer, so the server never keeps it."""
    if request.method != "POST":
        return render(request, "members/import.html", {"club": club, "encodings": ENCODINGS})
    upload = request.FILES.get("list")
    data = upload.read(MAX_BYTES + 1) if upload else request.POST.get("text", "").encode()
    encoding = request.POST.get("encoding", "") if upload else ""
    encoding = encoding if encoding in ENCODINGS else ""
    answers = answers_in(request.POST)
    try:
        plan = services.plan_import(club, data, answers, encoding)
        if "confirm" in request.POST and not (plan.problems or plan.questions):
            plan = services.import_members(club, data, answers, encoding, by=person_of(request))
            counts = {"new": len(plan.new), "changed": len(plan.changed)}
            messages.success(request, _("New members: %(new)d. Changed: %(changed)d.") % counts)
            return HttpResponseClientRedirect(reverse("accounts:members", args=[club.slug]))
    except Refused as refusal:
        return render(request, "members/preview.html", {"refusal": refusal})
    context = {
        "plan": plan,
        "asked": questions_among([row.identity for row in plan.rows]),
        "rows": plan.rows[:_ROWS_SHOWN],
        "problems": plan.problems[:_NOTES_SHOWN],
        "warnings": plan.warnings[:_NOTES_SHOWN],
    }
    return render(request, "members/preview.html", context)
