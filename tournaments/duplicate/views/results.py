"""The grid into which a round's boards are typed. Each row is a form of its own."""

from dataclasses import dataclass, field

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.views.shortcuts import person_of
from core.errors import Refused
from tournaments.duplicate.forms import BoardsForm
from tournaments.duplicate.views._shared import started_rounds
from tournaments.models import Pairing, ResultRecord, Tournament
from tournaments.permissions import is_sealed_from
from tournaments.selectors.pairings import pairings_of, published_pairings, with_people
from tournaments.selectors.voids import stamp_of, voided_by
from tournaments.services.results import VoidsMatches, correct_result, record_result
from tournaments.shortcuts import for_referees
from tournaments.ui.next_step import step_context
from tournaments.wording.labels import ROOMS


@dataclass(slots=True)
class _Row:
    """It `is_hidden` from an official who has the same boards to finish. `voids` is what to confirm."""

    pairing: Pairing
    is_hidden: bool
    form: BoardsForm | None = None
    records: list[ResultRecord] = field(default_factory=list)
    voids: str = ""

    @property
    def room(self) -> str:
        return str(ROOMS[self.pairing.slot]) if self.pairing.round.tournament.has_rooms else ""


@require_safe
@never_cache
@for_referees
def grid(request: HttpRequest, tournament: Tournament, number: int | None = None) -> HttpResponse:
    """`?edit=` opens a table's row for a correction."""
    rounds, round = started_rounds(tournament, number)
    tables = []
    if round:
        tables = [pairing for pairing in pairings_of(round) if pairing.table]
        for pairing in tables:
            pairing.round = round
    is_hidden = bool(tables) and is_sealed_from(request.user, tables[0])
    rows = [
        _row(request, pairing, is_hidden, str(pairing.pk) == request.GET.get("edit")) for pairing in tables
    ]
    numbers = range(1, tournament.board_count + 1)
    context = {"rounds": rounds, "round": round, "rows": rows, "is_hidden": is_hidden, "numbers": numbers}
    return render(request, "duplicate/results.html", step_context(request, tournament, "results") | context)


@never_cache
@for_referees
def row(request: HttpRequest, tournament: Tournament, pk: int) -> HttpResponse:
    """Answers with the row as it now is: saved, open for a correction, or with why it was not saved."""
    pairing = _table(tournament, pk)
    shown = _row(
        request,
        pairing,
        is_sealed_from(request.user, pairing),
        "edit" in request.GET or request.method == "POST",
    )
    if request.method == "POST" and shown.form:
        form = shown.form = BoardsForm(pairing, request.POST)
        if form.is_valid() and _save(request, shown, form):
            pairing = _table(tournament, pk)
            shown = _row(request, pairing, is_sealed_from(request.user, pairing), is_edited=False)
    return render(request, "duplicate/row.html", {"tournament": tournament, "row": shown})


def _table(tournament: Tournament, pk: int) -> Pairing:
    tables = published_pairings(tournament).filter(round__tournament__is_duplicate=True).exclude(table=None)
    [pairing] = with_people([get_object_or_404(tables, pk=pk)])
    pairing.round.tournament = tournament
    return pairing


def _row(request: HttpRequest, pairing: Pairing, is_hidden: bool, is_edited: bool) -> _Row:
    shown = _Row(pairing, is_hidden)
    awaits_slip = pairing.result is None and pairing.match is None
    if is_hidden:
        is_seated = any(player and player.user_id == request.user.pk for player in pairing.seating)
        shown.form = BoardsForm(pairing) if awaits_slip and is_seated else None
    elif awaits_slip or is_edited:
        shown.form = BoardsForm(pairing)
        if pairing.result:
            shown.records = list(pairing.results.select_related("author", "note").order_by("-pk"))
    return shown


def _save(request: HttpRequest, shown: _Row, form: BoardsForm) -> bool:
    pairing, reason, replaces = shown.pairing, form.cleaned_data["reason"], form.cleaned_data["replaces"]
    try:
        if replaces is None:
            record_result(pairing, form.result, by=person_of(request), reason=reason)
        else:
            confirmed = request.POST.get("voids") == stamp_of(voided_by(pairing, form.result))
            correct_result(
                pairing,
                form.result,
                by=person_of(request),
                reason=reason,
                replaces=replaces,
                confirm_voids=confirmed,
            )
    except Refused as refusal:
        form.add_error(None, str(refusal))
        shown.voids = stamp_of(refusal.pairings) if isinstance(refusal, VoidsMatches) else ""
        return False
    return True
