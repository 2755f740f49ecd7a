"""Drawing the next round while tables still play."""

from dataclasses import dataclass

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from accounts.views.shortcuts import person_of
from core.errors import Refused
from tournaments.formats.results import Result
from tournaments.models import Pairing, Round, Tournament
from tournaments.scorekeeping.selectors import scores_on_phones
from tournaments.selectors.pairings import unfinished, with_people
from tournaments.selectors.slow_tables import needs_score, online_score
from tournaments.selectors.tournaments import current_round
from tournaments.services import draws
from tournaments.services.changes import stale
from tournaments.shortcuts import for_organisers
from tournaments.ui.next_step import round_fingerprint
from tournaments.ui.score_parsing import read_score
from tournaments.wording.errors import refusing
from tournaments.wording.labels import result_text


@dataclass(slots=True)
class _Line:
    """`known` is its score on a phone or online, which counts unless another is `typed`."""

    pairing: Pairing
    needs_score: bool
    known: Result | None
    typed: str
    error: str = ""

    @property
    def known_text(self) -> str:
        return result_text(self.known) if self.known else ""

    def read(self) -> Result | None:
        try:
            with refusing():
                return read_score(self.pairing.settings.scheme, self.typed) if self.typed else self.known
        except Refused as refusal:
            self.error = str(refusal)
            return None


@for_organisers
def draw_early(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    round = current_round(tournament, drafts=True)
    if round is None or round.status != Round.Status.STARTED or round.completed_at:
        if request.method == "POST":
            messages.error(request, str(stale()))
        return redirect("console:rounds", tournament.slug)
    context: dict[str, object] = {"tournament": tournament, "shown": round}
    try:
        draws.require_open_field(round)
        context["lines"] = lines = _lines(request, round)
        if request.method == "POST" and _draw(request, round, lines):
            return redirect("console:rounds", tournament.slug)
    except Refused as refusal:
        context |= {"refusal": refusal, "may_insist": refusal.code in draws.REPEATS}
    return render(request, "console/draw_early.html", context)


def _lines(request: HttpRequest, round: Round) -> list[_Line]:
    phones = scores_on_phones(round)
    return [
        _Line(
            pairing,
            needs_score(pairing),
            phones.get(pairing.pk) or online_score(pairing),
            request.POST.get(f"score-{pairing.pk}", "").strip(),
        )
        for pairing in with_people(unfinished(round).order_by("table"))
    ]


def _draw(request: HttpRequest, round: Round, lines: list[_Line]) -> bool:
    if request.POST.get("seen") != round_fingerprint(round):
        raise stale()
    scores = {line.pairing.pk: line.read() for line in lines}
    if any(line.error for line in lines):
        return False
    draws.draw_round(
        round.tournament, by=person_of(request), so_far=scores, allow_repeats="confirmed" in request.POST
    )
    return True
