"""Using a tournament again: as a copy, or as one of its club's templates."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.views.shortcuts import person_of
from core.errors import Refused
from tournaments.console.forms.settings import settings_menu
from tournaments.models import Tournament
from tournaments.selectors.templates import saved_template
from tournaments.services.templates import delete_template, rename_template, save_template
from tournaments.shortcuts import for_organisers


@for_organisers
def templates(request: HttpRequest, tournament: Tournament, pk: int | None = None) -> HttpResponse:
    """A POST saves the tournament as a template, or with `pk` renames that one."""
    name, problem = request.POST.get("name", tournament.name), ""
    if request.method == "POST":
        try:
            if pk is None:
                save_template(tournament, name, by=person_of(request))
            else:
                rename_template(
                    get_object_or_404(tournament.club.templates, pk=pk), name, by=person_of(request)
                )
        except Refused as refusal:
            problem = str(refusal)
        else:
            messages.success(request, _("The template is saved."))
            return redirect("console:templates", tournament.slug)
    context = {
        "tournament": tournament,
        "group": "templates",
        "groups": settings_menu(tournament),
        "problem": problem,
        "name": tournament.name if pk else name,
        "templates": [
            (saved.pk, name if problem and saved.pk == pk else saved.name, saved_template(saved).about)
            for saved in tournament.club.templates.all()
        ],
    }
    return render(request, "console/settings/templates.html", context)


@require_POST
@for_organisers
def delete(request: HttpRequest, tournament: Tournament, pk: int) -> HttpResponse:
    for template in tournament.club.templates.filter(pk=pk):
        delete_template(template, by=person_of(request))
    return redirect("console:templates", tournament.slug)
