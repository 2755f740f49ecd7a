"""The two pages on which stages are edited: a new tournament, and a tournament's own settings.

A POST with no `action` saves. With one, such as "preview" or "add", it shows the page again.
"""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.models import Club, Membership, Role
from accounts.views.shortcuts import person_of
from core.errors import Refused
from tournaments.console.forms.format import FormatForm
from tournaments.console.forms.group import show_refusal
from tournaments.console.forms.new import NewTournamentForm
from tournaments.console.forms.outline import ExpectedForm, Trial, try_out, unwanted_fields
from tournaments.console.forms.settings import settings_menu
from tournaments.models import Tournament
from tournaments.selectors.forecast import entry_counts
from tournaments.selectors.templates import template_of, templates_for
from tournaments.services.templates import create_from_template
from tournaments.services.tournaments import preview_settings, update_tournament
from tournaments.shortcuts import for_organisers

_BUILT_IN_IN_SIGHT = 6
_USUAL_ENTRIES = 16


@login_required
def new(request: HttpRequest) -> HttpResponse:
    memberships = Membership.objects.filter(user=person_of(request), role=Role.ORGANISER)
    clubs = list(Club.objects.filter(pk__in=memberships.values("club")).order_by("pk"))
    if not clubs:
        raise PermissionDenied
    templates = templates_for(clubs)
    start = {"club": next((club for club in clubs if club.slug == request.GET.get("club")), clubs[0]).slug}
    if slug := request.GET.get("copy"):
        source = get_object_or_404(Tournament, slug=slug, club__in=clubs)
        copy = template_of(source)
        templates = {copy.key: copy} | templates
        start = {"club": source.club.slug, "template": copy.key, "name": source.name}
    action = request.POST.get("action", "")
    is_saving = request.method == "POST" and not action
    form = NewTournamentForm(request.POST or start, clubs, templates, to_create=is_saving)
    stages, trial = form.stages, Trial()
    stages.rearrange(action)
    stages.bind((), form.day, has_divisions=False, is_duplicate=bool(form["is_duplicate"].value()))
    expected = ExpectedForm(request.POST, form.chosen.entries or form.model.capacity or _USUAL_ENTRIES)
    if (plan := stages.plan_json()) and form.is_valid():
        trial = try_out(lambda: form.preview(plan), stages, expected)
        if is_saving and expected.is_valid() and not trial.problem:
            try:
                made = create_from_template(
                    form.chosen_club(), form.chosen, by=person_of(request), **form.changes(plan)
                )
            except Refused as refusal:
                show_refusal(form, refusal)
            else:
                return redirect("console:dashboard", made.slug)
    gallery = list(templates.values())
    in_sight = sum(template.is_own for template in gallery) + _BUILT_IN_IN_SIGHT
    context = {
        "form": form,
        "gallery": gallery[:in_sight],
        "folded": gallery[in_sight:],
        "stages": [(stage, stage.sections(is_brief=stage.key != stages.opened)) for stage in stages.forms],
        "is_brief": True,
    }
    shared = {
        "expected": expected,
        "trial": trial,
        "unwanted": unwanted_fields(form),
        "is_refused": is_saving,
    }
    return render(request, "console/new.html", context | shared)


@for_organisers
def edit(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    form = FormatForm(tournament, request.POST or None)
    stages, trial = form.stages, Trial()
    is_saving = request.method == "POST" and not request.POST.get("action")
    expected = ExpectedForm(request.POST, entry_counts(tournament).total() or tournament.capacity)
    if (plan := stages.plan_json()) and not form.errors.keys() & form.fields.keys():
        trial = try_out(lambda: preview_settings(tournament, **form.changes(plan)), stages, expected)
        if is_saving and form.is_valid() and expected.is_valid() and not trial.problem:
            try:
                update_tournament(
                    tournament, by=person_of(request), revision=tournament.revision, **form.changes(plan)
                )
            except Refused as refusal:
                show_refusal(form, refusal)
            else:
                messages.success(request, _("The settings are saved."))
                return redirect(_next_page(request, tournament))
    context = {
        "tournament": tournament,
        "form": form,
        "group": "format",
        "groups": settings_menu(tournament),
        "stages": [(stage, stage.sections()) for stage in stages.forms],
    }
    shared = {
        "expected": expected,
        "trial": trial,
        "unwanted": unwanted_fields(form),
        "is_refused": is_saving,
    }
    return render(request, form.template, context | shared)


def _next_page(request: HttpRequest, tournament: Tournament) -> str:
    """A stage's button for its scoring saves first, so that nothing typed is lost."""
    if (number := request.POST.get("score_stage", "")).isdecimal():
        return f"{reverse('console:scoring', args=[tournament.slug])}?stage={number}"
    return request.path
