"""The club's list of workplaces."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from accounts import workplaces
from accounts.models import Club
from accounts.names import is_found_by
from accounts.views.shortcuts import organiser_page, person_of, posted, refusal_as_message, refusal_on
from tournaments.members import selectors
from tournaments.members.forms import JoinForm, NewWorkplaceForm, WorkplaceForm

_PAGE_SIZE = 100


@organiser_page
def listing(request: HttpRequest, club: Club) -> HttpResponse:
    form = NewWorkplaceForm(posted(request))
    if form.is_valid():
        with refusal_on(form, "name"):
            place = workplaces.add(club, form.cleaned_data["name"], actor=person_of(request))
            return redirect("members:workplace", club.slug, place.pk)
    search = request.GET.get("q", "").strip()[:60]
    places = list(selectors.workplaces_of(club))
    similar = selectors.similar_workplaces(places)
    rows = [
        (place, similar.get(place.pk))
        for place in places
        if any(is_found_by(str(name), search) for name in (place, *place.spellings.all()))
    ]
    page = Paginator(rows, _PAGE_SIZE).get_page(request.GET.get("page"))
    return render(
        request, "members/workplaces.html", {"club": club, "form": form, "page": page, "search": search}
    )


@organiser_page
def workplace(request: HttpRequest, club: Club, pk: int) -> HttpResponse:
    place, actor = get_object_or_404(club.workplaces, pk=pk), person_of(request)
    initial = {"name": place.name, "spellings": "\n".join(map(str, place.spellings.all()))}
    form = WorkplaceForm(request.POST if "name" in request.POST else None, initial=initial)
    join_form = JoinForm(place, request.POST if "into" in request.POST else None)
    if form.is_valid():
        with refusal_on(form):
            workplaces.edit(place, actor=actor, **form.cleaned_data)
            return _saved(request, club)
    if join_form.is_valid():
        with refusal_on(join_form):
            workplaces.join(place, join_form.cleaned_data["into"], actor=actor)
            return _saved(request, club)
    if "remove" in request.POST:
        with refusal_as_message(request):
            workplaces.remove(place, actor=actor)
            return _saved(request, club)
    context = {"club": club, "place": place, "form": form, "join_form": join_form}
    return render(request, "members/workplace.html", context)


def _saved(request: HttpRequest, club: Club) -> HttpResponse:
    messages.success(request, _("Saved."))
    return redirect("members:workplaces", club.slug)
