"""The rounds whose pairings are known before they are drawn: a schedule's, and those drawn in advance."""

from dataclasses import dataclass
from datetime import date

from tournaments.formats.competition import Competition
from tournaments.formats.fixtures import coming_rounds
from tournaments.formats.phases import Phase
from tournaments.formats.plan import Deal, StagePlan
from tournaments.formats.results import Fixture
from tournaments.models import Entry, Pairing, Round, Tournament
from tournaments.selectors.entries import entries_of
from tournaments.selectors.results import competition_of
from tournaments.wording.labels import group_name
from tournaments.wording.rounds import phase_title, round_title

MOST_FIXTURES = 2000
"""A stage's rounds are listed until they hold so many, since a large round robin has millions."""


@dataclass(frozen=True, slots=True)
class ComingMatch:
    """`label` is its group in words. The second side is empty for a bye, or for a rest."""

    group: int | None
    label: str
    sides: list[list[Entry]]
    is_rest: bool


@dataclass(frozen=True, slots=True)
class FixtureRound:
    """`nth` counts the stage's own rounds. With `has_more`, later rounds of the stage are not listed."""

    stage: StagePlan
    nth: int
    title: str
    day: date | None
    matches: list[ComingMatch]
    has_more: bool


def has_fixtures(stage: StagePlan) -> bool:
    return stage.has_fixed_schedule and not stage.is_knockout


def fixtures_of(tournament: Tournament) -> list[FixtureRound]:
    """Stage by stage, the rounds after the last that was published."""
    if tournament.status == Tournament.Status.FINISHED or not any(map(has_fixtures, tournament.stage_plans)):
        return []
    competition, entries = _with_published(tournament), entries_of(tournament)
    found = []
    for stage in competition.stages:
        plan, listed = stage.plan, 0
        if not stage.rounds:
            continue
        for coming in coming_rounds(competition, stage):
            matches = []
            for index, pairings in coming.groups.items():
                for pairing in pairings:
                    sides = [[entries[pk] for pk in side] for side in pairing.sides]
                    group = index + 1 if plan.has_groups else None
                    label = (
                        sides[0][0].division if plan.deal == Deal.DIVISION else group and group_name(group)
                    )
                    matches.append(ComingMatch(group, label or "", sides, pairing.is_rest))
            listed += len(matches)
            has_more = listed >= MOST_FIXTURES and coming.number < competition.length(stage)
            title = _title(competition, plan, coming.number, min(coming.groups))
            found.append(FixtureRound(plan, coming.number, title, coming.day, matches, has_more))
            if has_more:
                break
    return found


def _with_published(tournament: Tournament) -> Competition:
    """As if a round that is published had started: a paper draw may have taken it out of turn."""
    competition = competition_of(tournament)
    waiting = Pairing.objects.filter(
        round__tournament=tournament, round__status=Round.Status.PUBLISHED, slot=0
    )
    for pairing in waiting.select_related("round"):
        stage, number = competition.stage(pairing.stage_number), pairing.round.number
        stage.rounds += [] if number in stage.rounds else [number]
        stage.fixtures.append(Fixture(number, pairing.side_ids))
    return competition


def _title(competition: Competition, stage: StagePlan, nth: int, group: int) -> str:
    phase = Phase(stage.number, nth)
    if stage.in_turn:
        state = competition.stage(stage.number)
        before = enumerate(state.settled.lineup[:group])
        nth -= sum(competition.group_length(state, index, len(entries)) for index, entries in before)
        phase = Phase(stage.number, nth, group=group + 1)
    if len(competition.plan) > 1:
        return phase_title(competition.plan, phase)
    return round_title(competition.plan, nth, [phase])
