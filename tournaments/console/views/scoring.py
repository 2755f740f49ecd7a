"""The Scoring page, for the tournament or with `?stage=N` for one stage, and its worked examples."""

from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET

from accounts.views.shortcuts import person_of
from core.errors import Refused
from tournaments.console.forms.group import show_refusal
from tournaments.console.forms.scoring import ScoringForm
from tournaments.console.forms.settings import GROUPS
from tournaments.formats.errors import SchemeError
from tournaments.formats.plan import StagePlan
from tournaments.formats.presets import PRESETS
from tournaments.formats.scheme import check_effect
from tournaments.models import Tournament
from tournaments.services.tournaments import update_tournament
from tournaments.shortcuts import for_organisers
from tournaments.wording.errors import error_text
from tournaments.wording.labels import SCHEMES, TIE_BREAKS
from tournaments.wording.plans import stage_name
from tournaments.wording.scoring_examples import examples_of


@for_organisers
def scoring(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    stage = _chosen_stage(request, tournament)
    form = ScoringForm(tournament, request.POST or None, stage)
    presets = {key: (str(SCHEMES[key]), scheme) for key, scheme in PRESETS.items()}
    if stage:
        presets = {"tournament": (_("The same as the whole tournament"), tournament.scheme), **presets}
    if form.is_valid():
        try:
            update_tournament(
                tournament, by=person_of(request), revision=tournament.revision, **form.settings()
            )
        except Refused as refusal:
            show_refusal(form, refusal)
        else:
            messages.success(request, _("The settings are saved."))
            return redirect(f"{request.path}?stage={stage.number}" if stage else request.path)
    elif not form.is_bound and request.GET.get("preset") in presets:
        form.fill_from(presets[request.GET["preset"]][1])
        messages.info(request, _("The scheme is filled in below. Press Save to use it."))
    context = _examples(form) | {
        "tournament": tournament,
        "group": "scoring",
        "groups": {key: each.title for key, each in GROUPS.items()},
        "presets": {key: name for key, (name, _scheme) in presets.items()},
        "preset": next((name for name, each in presets.values() if form.as_played(each) == form.scheme), ""),
        "stages": [(each, stage_name(each)) for each in tournament.stage_plans],
    }
    return render(request, form.template, context)


@require_GET
@for_organisers
def examples(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    """For what has been typed so far. Nothing is stored, so a colleague's changes do not matter."""
    stage = _chosen_stage(request, tournament)
    typed = request.GET.dict() | {"seen": ScoringForm(tournament, stage=stage).seen}
    form = ScoringForm(tournament, typed, stage)
    form.full_clean()
    return render(request, "console/settings/scoring_examples.html", _examples(form))


def _chosen_stage(request: HttpRequest, tournament: Tournament) -> StagePlan | None:
    number = request.POST.get("stage") or request.GET.get("stage")
    stages = {str(stage.number): stage for stage in tournament.stage_plans}
    # Duplicate has its own scoring.
    if tournament.is_duplicate or (number and number not in stages):
        raise Http404
    return stages[number] if number else None


def _examples(form: ScoringForm) -> dict[str, Any]:
    if form.scheme is None:
        problems = [f"{field.label}: {error}" for field in form for error in field.errors]
        return {"form": form, "problems": problems}
    problems = []
    try:
        check_effect(form.scheme)
    except SchemeError as error:
        problems = [str(each) for each in form[str(error.values["setting"])].errors] or [error_text(error)]
    return {
        "form": form,
        "problems": problems,
        "examples": examples_of(form.scheme),
        "order": [TIE_BREAKS[each] for each in form.scheme.tie_breaks],
        "round_robin_order": [TIE_BREAKS[each] for each in form.scheme.round_robin_tie_breaks],
    }
