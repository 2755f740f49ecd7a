"""How far a tournament has got, and the next thing for its organiser to do."""

from dataclasses import dataclass
from datetime import date
from enum import StrEnum

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tournaments.formats.advancement import cuts_needed, stages_to_draw
from tournaments.formats.lineups import stage_entries
from tournaments.formats.next_round import next_stages
from tournaments.formats.phases import next_phase
from tournaments.formats.plan import Deal, StagePlan
from tournaments.formats.systems import SYSTEMS
from tournaments.models import Entry, Pairing, Round, Tournament
from tournaments.selectors.entries import entries_to_draw
from tournaments.selectors.pairings import unfinished
from tournaments.selectors.results import competition_of
from tournaments.selectors.tournaments import current_round
from tournaments.wording.plans import stage_name
from tournaments.wording.rounds import round_title


class Step(StrEnum):
    ADD_ENTRIES = "add_entries"
    CHECK_IN = "check_in"
    DEAL_GROUPS = "deal_groups"
    DRAW = "draw"
    REDRAW = "redraw"
    PUBLISH = "publish"
    START = "start"
    RESUME = "resume"
    RESULTS = "results"
    DECIDE_TIE = "decide_tie"
    CUT = "cut"
    CLOSE = "close"
    FINISH = "finish"
    DONE = "done"


@dataclass(frozen=True, slots=True)
class RoundToDraw:
    """`title` is for the middle of a sentence. `opening` are the stages whose first round it is."""

    title: str
    day: date | None
    opening: list[StagePlan]
    uses_lots: bool
    # Those that are dealt by hand, and have an entry with no group.
    undealt: list[StagePlan]

    @property
    def to_deal(self) -> list[StagePlan]:
        """Those whose groups can be dealt by hand."""
        return [stage for stage in self.opening if stage.can_be_dealt]


@dataclass(frozen=True, slots=True)
class NextStep:
    """`round` is the latest, be it a draft, and `text` says the step in the reader's language."""

    step: Step
    text: str
    round: Round | None = None
    to_draw: RoundToDraw | None = None

    @property
    def day(self) -> date | None:
        """That of the round which is to be drawn or started, where the plan gives one."""
        if self.to_draw:
            return self.to_draw.day
        return self.round.date if self.round and not self.round.has_started else None


def next_step(tournament: Tournament) -> NextStep:
    round = current_round(tournament, drafts=True)
    if tournament.is_cancelled:
        return NextStep(Step.DONE, _("The tournament has been cancelled."), round)
    if tournament.status == Tournament.Status.FINISHED:
        return NextStep(Step.DONE, _("The tournament is over."), round)
    if round is None:
        return _before_the_first_draw(tournament)
    if round.drawn_from and (playing := current_round(tournament)) and not playing.completed_at:
        return NextStep(*_during(playing), round)
    if round.completed_at and level_meetings(round):
        return NextStep(Step.DECIDE_TIE, _("Two teams are level: say who won the deciding hand."), round)
    if round.completed_at and any(cuts_needed(competition_of(tournament))):
        return NextStep(Step.CUT, _("Some entries are level: enter their cut of the cards."), round)
    if round.status != Round.Status.CLOSED:
        return NextStep(*_during(round), round)
    return _towards_the_draw(tournament, round)


def round_to_draw(tournament: Tournament) -> RoundToDraw | None:
    """The round after those that have started, if the plan has one."""
    competition = competition_of(tournament)
    stages, day = next_stages(competition)
    if not stages:
        return None
    number = competition.next_round_number
    phases = [next_phase(competition, stage) for stage in stages]
    opening = [stage for stage in stages if not stage.rounds]
    return RoundToDraw(
        round_title(competition.plan, number, phases, in_sentence=True),
        day,
        [stage.plan for stage in opening],
        any(stage.plan.uses_lots(is_first=not stage.rounds) for stage in stages),
        [
            stage.plan
            for stage in opening
            if stage.plan.deal == Deal.HAND
            and set(stage_entries(competition, stage)).difference(*stage.hand_groups)
        ],
    )


def has_rounds_left(tournament: Tournament) -> bool:
    """Whether the plan has a round after those that have started."""
    return bool(stages_to_draw(competition_of(tournament)))


def planned_rounds(tournament: Tournament, *, drafts: bool = False) -> dict[int, int | None]:
    """Each stage's length, by its number. None for a knockout, and until a first draw settles it."""
    competition = competition_of(tournament, with_results=False)
    lengths: dict[int, int | None] = {}
    for stage in competition.stages:
        is_drawn = stage.is_published or (drafts and bool(stage.settled.lineup or stage.settled.round_count))
        is_given = SYSTEMS[stage.plan.system].is_open_ended and not stage.plan.in_turn
        length = competition.length(stage) if is_drawn else stage.plan.rounds if is_given else None
        lengths[stage.number] = None if stage.plan.is_knockout else length
    return lengths


def level_meetings(round: Round) -> list[Pairing]:
    """The first table of each meeting of teams that ended level in a knockout, and needs a deciding hand."""
    if round.tournament.tables_per_meeting == 1 or not any(stage.is_knockout for stage in round.stages):
        return []
    competition = competition_of(round.tournament)
    level = {
        (stage.number, key)
        for stage in competition.stages
        for key, fixture in stage.nodes.items()
        if len(fixture.results) == fixture.tables and not competition.is_decided(stage, fixture)
    }
    nodes = {node for _stage, (_group, node) in level}
    tables = Pairing.objects.filter(round__tournament=round.tournament, node__in=nodes, slot=0, is_void=False)
    return [pairing for pairing in tables if (pairing.stage_number, pairing.node_key) in level]


def _before_the_first_draw(tournament: Tournament) -> NextStep:
    needed = SYSTEMS[tournament.stage_plans[0].system].entries_a_table
    entered = tournament.entries.filter(status=Entry.Status.ACTIVE).count()
    if entered < needed:
        return NextStep(Step.ADD_ENTRIES, _("Add the entries."))
    if missing := entered - entries_to_draw(tournament).count():
        text = ngettext(
            "%(count)s entry has not checked in.", "%(count)s entries have not checked in.", missing
        )
        return NextStep(Step.CHECK_IN, text % {"count": missing}, None, round_to_draw(tournament))
    return _towards_the_draw(tournament, None)


def _towards_the_draw(tournament: Tournament, last: Round | None) -> NextStep:
    coming = round_to_draw(tournament)
    if coming is None:
        return NextStep(Step.FINISH, _("Finish the tournament."), last)
    if coming.undealt:
        text = _("%(stage)s: put the entries into groups.") % {"stage": stage_name(coming.undealt[0])}
        return NextStep(Step.DEAL_GROUPS, text, last, coming)
    return NextStep(Step.DRAW, _("Draw %(round)s.") % {"round": coming.title}, last, coming)


def _during(round: Round) -> tuple[Step, str]:
    title = {"round": round.in_sentence}
    if not round.has_started and round.is_outdated:
        return Step.REDRAW, _(
            "Results or entries have changed. Draw %(round)s again, or keep its draw."
        ) % title
    if round.status == Round.Status.DRAFT:
        return Step.PUBLISH, _("Check the draw of %(round)s and publish it.") % title
    if round.status == Round.Status.PUBLISHED:
        return Step.START, _("Start %(round)s.") % title
    if missing := unfinished(round).count():
        if round.paused_at:
            return Step.RESUME, _("Play is paused in %(round)s.") % title
        text = ngettext("%(count)s table has no result yet.", "%(count)s tables have no result yet.", missing)
        return Step.RESULTS, text % {"count": missing}
    return Step.CLOSE, _("All results are in. Close %(round)s.") % title
