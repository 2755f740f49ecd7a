"""How far a tournament has got, and the next thing for its organiser to do."""

from dataclasses import dataclass
from enum import StrEnum
from math import ceil, log2

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tournaments.formats.individual import most_individual_rounds
from tournaments.models import Entry, Format, Pairing, Round, Stage, Tournament
from tournaments.selectors.entries import entries_to_draw
from tournaments.selectors.pairings import unfinished
from tournaments.selectors.results import StageResults, TournamentResults
from tournaments.selectors.tournaments import current_round


class Step(StrEnum):
    ADD_ENTRIES = "add_entries"
    CHECK_IN = "check_in"
    DRAW = "draw"
    REDRAW = "redraw"
    PUBLISH = "publish"
    START = "start"
    RESUME = "resume"
    RESULTS = "results"
    DECIDE_TIE = "decide_tie"
    CLOSE = "close"
    FINISH = "finish"
    DONE = "done"


@dataclass(frozen=True, slots=True)
class NextStep:
    """`round` is the latest, be it a draft, and `text` says the step in the reader's language."""

    step: Step
    text: str
    round: Round | None = None


def next_step(tournament: Tournament) -> NextStep:
    round = current_round(tournament, drafts=True)
    if tournament.is_cancelled:
        return NextStep(Step.DONE, _("The tournament has been cancelled."), round)
    if tournament.status == Tournament.Status.FINISHED:
        return NextStep(Step.DONE, _("The tournament is over."), round)
    if round is None:
        return _before_the_first_draw(tournament)
    if round.completed_at and level_meetings(round):
        return NextStep(Step.DECIDE_TIE, _("Two teams are level: say who won the deciding hand."), round)
    if round.status != Round.Status.CLOSED:
        return NextStep(*_during(round), round)
    if stage_to_draw(TournamentResults(tournament)) is None:
        return NextStep(Step.FINISH, _("Finish the tournament."), round)
    return NextStep(Step.DRAW, _("Draw round %(number)s.") % {"number": round.number + 1}, round)


def suggested_rounds(tournament: Tournament, entry_count: int) -> int:
    """Enough Swiss rounds to leave one entry unbeaten, and no more than the field allows."""
    enough = max(3, ceil(log2(max(entry_count, 2))))
    most = most_individual_rounds(entry_count) if tournament.format == Format.INDIVIDUAL else entry_count - 1
    return max(1, min(enough, most))


def planned_rounds(tournament: Tournament, stage: Stage) -> int | None:
    """A stage's length. None for a knockout, and where it depends on a first draw not yet made."""
    if not stage.has_fixed_schedule:
        return stage.round_count or tournament.round_count
    if stage.is_knockout or not stage.lineup:
        return None
    size = max(map(len, stage.lineup))
    return stage.round_count or (size + size % 2 - 1) * (2 if tournament.double_round_robin else 1)


def stage_to_draw(ledger: TournamentResults) -> StageResults | None:
    """The stage of the round after those that have started, or None when they were the last."""
    for part in ledger.stages:
        if not part.rounds:
            return part
        if part.stage.is_knockout:
            if not ledger.knockout(part).finished:
                return part
        elif len(part.rounds) < (planned_rounds(ledger.tournament, part.stage) or 0):
            return part
    return None


def level_meetings(round: Round) -> list[Pairing]:
    """The first table of each meeting of teams that ended level in a knockout, and needs a deciding hand."""
    if not round.stage.is_knockout or round.tournament.tables_per_meeting == 1:
        return []
    ledger = TournamentResults(round.tournament)
    level = [
        node
        for node, fixture in ledger.part(round.stage_id).nodes.items()
        if len(fixture.results) == round.tournament.tables_per_meeting and not ledger.is_decided(fixture)
    ]
    return list(Pairing.objects.filter(round__stage=round.stage, node__in=level, slot=0, is_void=False))


def _before_the_first_draw(tournament: Tournament) -> NextStep:
    needed = 4 if tournament.format == Format.INDIVIDUAL else 2
    entered = tournament.entries.filter(status=Entry.Status.ACTIVE).count()
    if entered < needed:
        return NextStep(Step.ADD_ENTRIES, _("Add the entries."))
    if missing := entered - entries_to_draw(tournament).count():
        text = ngettext(
            "%(count)s entry has not checked in.", "%(count)s entries have not checked in.", missing
        )
        return NextStep(Step.CHECK_IN, text % {"count": missing})
    return NextStep(Step.DRAW, _("Draw round %(number)s.") % {"number": 1})


def _during(round: Round) -> tuple[Step, str]:
    number = {"number": round.number}
    if not round.has_started and round.is_outdated:
        return Step.REDRAW, _(
            "Results or entries have changed. Draw round %(number)s again, or keep its draw."
        ) % number
    if round.status == Round.Status.DRAFT:
        return Step.PUBLISH, _("Check the draw of round %(number)s and publish it.") % number
    if round.status == Round.Status.PUBLISHED:
        return Step.START, _("Start round %(number)s.") % number
    if missing := unfinished(round).count():
        if round.paused_at:
            return Step.RESUME, _("Round %(number)s is paused.") % number
        text = ngettext("%(count)s table has no result yet.", "%(count)s tables have no result yet.", missing)
        return Step.RESULTS, text % {"count": missing}
    return Step.CLOSE, _("All results are in. Close round %(number)s.") % number
