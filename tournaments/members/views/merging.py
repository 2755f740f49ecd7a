"""Finding duplicates, merging them, and taking a merge back."""

from uuid import UUID

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.details import details_of
from accounts.models import Club, User
from accounts.people import with_id
from accounts.selectors import in_pinyin_order, members_of
from accounts.views.shortcuts import organiser_page, person_of, refusal_as_message
from tournaments.members import selectors, services
from tournaments.selectors.people import KnownPerson, guests_of, load_last_appearances

_PAGE_SIZE = 30


@organiser_page
def duplicates(request: HttpRequest, club: Club) -> HttpResponse:
    page = Paginator(selectors.likely_duplicates(club), _PAGE_SIZE).get_page(request.GET.get("page"))
    guests = [KnownPerson(user, is_member=False) for user in guests_of(club.pk).reverse()[:_PAGE_SIZE]]
    load_last_appearances(
        club.pk, [*guests, *(each for pair in page for each in (pair.duplicate, pair.kept))]
    )
    context = {"club": club, "page": page, "guests": guests, "merges": selectors.merges_in(club)[:_PAGE_SIZE]}
    return render(request, "members/duplicates.html", context)


@organiser_page
def merge(request: HttpRequest, club: Club, public_id: UUID) -> HttpResponse:
    """Without `into` it offers members to choose from, and with it shows what the merge would do."""
    duplicate = _member(club, public_id)
    if not (chosen := request.POST.get("into") or request.GET.get("into")):
        search = request.GET.get("q", duplicate.user.name[:1]).strip()[:60]
        found = in_pinyin_order(members_of(club, search).exclude(user=duplicate.user))[:_PAGE_SIZE]
        others = [KnownPerson(member.user, details=details_of(member)) for member in found]
        load_last_appearances(club.pk, [duplicate, *others])
        context = {"club": club, "duplicate": duplicate, "others": others, "search": search}
        return render(request, "members/choose.html", context)
    try:
        kept = _member(club, forms.UUIDField().clean(chosen))
    except forms.ValidationError:
        raise Http404 from None
    if request.method == "POST":
        with refusal_as_message(request):
            if "apart" in request.POST:
                services.keep_apart(club, duplicate.user, kept.user, by=person_of(request))
            else:
                services.merge(club, duplicate.user, kept.user, by=person_of(request))
                messages.success(request, _("They are one member now: %(name)s.") % {"name": kept.user})
        return redirect("members:duplicates", club.slug)
    load_last_appearances(club.pk, [duplicate, kept])
    obstacle = selectors.obstacle_to_merging(club, duplicate.user, kept.user)
    return render(
        request,
        "members/merge.html",
        {"club": club, "duplicate": duplicate, "kept": kept, "obstacle": obstacle},
    )


@organiser_page
@require_POST
def undo(request: HttpRequest, club: Club, public_id: UUID) -> HttpResponse:
    duplicate = get_object_or_404(User, public_id=public_id)
    with refusal_as_message(request):
        services.undo_merge(club, duplicate, by=person_of(request))
        messages.success(request, _("The merge is undone, and they are two members again."))
        return redirect("accounts:member", club.slug, public_id)
    return redirect("members:duplicates", club.slug)


def _member(club: Club, public_id: UUID) -> KnownPerson:
    membership = get_object_or_404(club.memberships, user__in=with_id(public_id))
    return KnownPerson(membership.user, details=details_of(membership))
