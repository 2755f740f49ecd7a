"""A knockout, ready to be drawn on a page."""

from collections import Counter
from dataclasses import dataclass, field

from tournaments.formats.brackets import Node, Section, Seeded, node_id, node_position
from tournaments.formats.competition import Competition
from tournaments.formats.drawn_knockout import DrawnKnockout
from tournaments.formats.knockout import Knockout, Status
from tournaments.formats.plan import Deal, Draw, StagePlan
from tournaments.formats.state import StageState
from tournaments.models import Entry, Pairing, Tournament
from tournaments.selectors.entries import entries_of
from tournaments.selectors.pairings import published_pairings, with_people
from tournaments.selectors.results import competition_of
from tournaments.wording.labels import group_name
from tournaments.wording.plans import stage_name


@dataclass(frozen=True, slots=True)
class BracketMatch:
    """`node` says where it stands in the drawing and what feeds it. An entry is None until it is known."""

    node: Node
    status: Status
    entries: tuple[Entry | None, Entry | None]
    winner: Entry | None
    pairings: list[Pairing]


@dataclass(frozen=True, slots=True)
class BracketView:
    """`seeded` are the entries from seed 1 down, and `matches` are in order of play.

    `group` counts from 1, and is None in a stage without groups. One that stops at several survivors
    has no matches beyond that. One that is drawn afresh each round has those drawn so far, and `byes`.
    """

    stage: StagePlan
    group: int | None
    seeded: list[Entry]
    matches: list[BracketMatch]
    byes: list[BracketMatch] = field(default_factory=list)

    @property
    def title(self) -> str:
        if self.group is None:
            return stage_name(self.stage)
        group = self.seeded[0].division if self.stage.deal == Deal.DIVISION else group_name(self.group)
        return f"{stage_name(self.stage)} · {group}"


def brackets_of(tournament: Tournament) -> list[BracketView]:
    """One for each group of each knockout whose first round has been published."""
    competition = competition_of(tournament)
    stages = [stage for stage in competition.stages if stage.plan.is_knockout and stage.is_published]
    if not stages:
        return []
    entries = entries_of(tournament)
    tables: dict[tuple[int, int, str], list[Pairing]] = {}
    by_group: dict[tuple[int, int], list[Pairing]] = {}
    for pairing in with_people(
        published_pairings(tournament).filter(stage_number__in=[each.number for each in stages])
    ):
        tables.setdefault((pairing.stage_number, *pairing.node_key), []).append(pairing)
        by_group.setdefault((pairing.stage_number, pairing.node_key[0]), []).append(pairing)

    def entry(pk: int | None) -> Entry | None:
        return entries[pk] if pk else None

    def view(stage: StageState, group: int) -> BracketView:
        pairings = [each for each in by_group.get((stage.number, group), []) if not each.slot]
        last_round = _last_round(competition, stage, group)
        matches = [
            BracketMatch(
                match.node,
                match.status,
                (entry(match.entries[0]), entry(match.entries[1])),
                entry(match.winner),
                tables.get((stage.number, group, name), []),
            )
            for name, match in _with_published(competition, stage, group, pairings).matches.items()
            if last_round is None or match.node.round <= last_round or (stage.number, group, name) in tables
        ]
        seeded = [entries[pk] for pk in stage.settled.lineup[group]]
        number = group + 1 if stage.plan.has_groups else None
        return BracketView(stage.plan, number, seeded, matches, _byes(pairings, matches))

    return [view(stage, group) for stage in stages for group in range(len(stage.settled.lineup))]


def bracket_of(tournament: Tournament) -> BracketView | None:
    """The first bracket of the latest knockout that has one."""
    return max(brackets_of(tournament), key=lambda bracket: bracket.stage.number, default=None)


def _last_round(competition: Competition, stage: StageState, group: int) -> int | None:
    """The round at which it stops short of its final, if it does."""
    if competition.survivors(stage) == 1 and not (stage.plan.rounds or stage.settled.round_count):
        return None
    return competition.group_length(stage, group, len(stage.settled.lineup[group]))


def _with_published(
    competition: Competition, stage: StageState, group: int, pairings: list[Pairing]
) -> Knockout:
    """A knockout that is drawn afresh grows when a round is published, before it starts."""
    knockout = competition.knockout(stage, group)
    if stage.plan.draw != Draw.LOT:
        return knockout
    waiting = [
        (each.node, each.first_id, each.second_id)
        for each in pairings
        if each.second_id and not each.round.has_started
    ]
    winners = {name: each.winner for name, each in knockout.matches.items() if each.status == Status.DECIDED}
    return DrawnKnockout(stage.settled.lineup[group], [*stage.drawn.get(group, ()), *waiting], winners)


def _byes(pairings: list[Pairing], matches: list[BracketMatch]) -> list[BracketMatch]:
    """Each stands under the matches of its round, as if it were one."""
    columns = {
        each.round_id: node_position(each.node)[1] for each in pairings if each.node.startswith(Section.MAIN)
    }
    rows = Counter(match.node.column for match in matches if match.node.section == Section.MAIN)
    byes = []
    for pairing in pairings:
        if pairing.is_bye and (column := columns.get(pairing.round_id)):
            rows[column] += 1
            name, nowhere = node_id(Section.MAIN, column, rows[column]), (Seeded(0), Seeded(0))
            node = Node(name, Section.MAIN, column, rows[column], column, nowhere)
            byes.append(BracketMatch(node, Status.SKIPPED, (pairing.first, None), pairing.first, []))
    return byes
