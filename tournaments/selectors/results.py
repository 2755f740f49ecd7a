"""A tournament's results as the plain values that `formats` works on, read in five queries."""

from collections import defaultdict
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import groupby
from operator import attrgetter, itemgetter

from tournaments.formats import results
from tournaments.formats.brackets import double_knockout, single_knockout
from tournaments.formats.duplicate import from_the_open_room, score_pairs, score_teams
from tournaments.formats.knockout import Knockout
from tournaments.formats.results import EntryId, Fixture, Result
from tournaments.formats.scoring import fixture_winner, score_fixture
from tournaments.formats.standings import Row, ranks_by_round, standings
from tournaments.models import Entry, Pairing, ResultRecord, Round, Stage, Tournament
from tournaments.selectors.entries import SEED_ORDER
from tournaments.selectors.tournaments import penalties_of


@dataclass(slots=True)
class StageResults:
    """`rounds` are the numbers of those that have started, and `nodes` a knockout's fixtures by node."""

    stage: Stage
    rounds: list[int] = field(default_factory=list)
    fixtures: list[Fixture] = field(default_factory=list)
    nodes: dict[str, Fixture] = field(default_factory=dict)
    penalties: list[results.Penalty] = field(default_factory=list)
    is_published: bool = False


class TournamentResults:
    """What has happened in the rounds that have started. Nothing here is cached, so services may use it."""

    def __init__(self, tournament: Tournament) -> None:
        self.tournament = tournament
        self.scheme = tournament.scheme
        self.stages = [StageResults(stage) for stage in Stage.objects.filter(tournament=tournament)]
        entries = tournament.entries.exclude(status=Entry.Status.WAITING).order_by(*SEED_ORDER)
        self.statuses: dict[EntryId, str] = dict(entries.values_list("pk", "status"))
        """Every entry that has a place, in seed order."""
        by_id = {part.stage.pk: part for part in self.stages}
        rounds, in_play = {}, set()
        published = tournament.rounds.exclude(status=Round.Status.DRAFT)
        for pk, stage, number, status, completed_at in published.values_list(
            "pk", "stage", "number", "status", "completed_at"
        ):
            if by_id[stage].stage.has_fixed_schedule and not by_id[stage].stage.lineup:
                continue  # Drawn since the stages were read, a moment ago.
            by_id[stage].is_published = True
            if status != Round.Status.PUBLISHED:
                by_id[stage].rounds.append(number)
                rounds[pk] = (number, by_id[stage])
                if completed_at is None:
                    in_play.add(number)
        self._read_fixtures(rounds)
        if tournament.is_duplicate:
            self._score_boards(in_play)
        columns = ("stage", "entry", "round_number", "match_points", "level_points")
        for stage, entry, number, match_points, level_points in penalties_of(tournament).values_list(
            *columns
        ):
            by_id[stage].penalties.append(results.Penalty(entry, number, match_points, level_points))

    def part(self, stage_id: int) -> StageResults:
        return next(part for part in self.stages if part.stage.pk == stage_id)

    def groups(self, part: StageResults) -> list[list[EntryId]]:
        """The entries of each of the stage's tables of standings: just one, except in a group stage."""
        if part.stage.lineup and part.is_published:
            return list(part.stage.lineup)
        return [list(self.statuses)]

    def tables(self, part: StageResults, after_round: int | None = None) -> list[list[Row]]:
        return [
            standings(
                self.scheme,
                entries,
                fixtures,
                penalties=part.penalties,
                seed=self.tournament.seed,
                after_round=after_round,
                round_robin=part.stage.is_round_robin,
            )
            for entries, fixtures in self._by_group(part)
        ]

    def ranks(self, part: StageResults) -> dict[int, dict[EntryId, int]]:
        """By round, each entry's rank in its own table."""
        ranks: defaultdict[int, dict[EntryId, int]] = defaultdict(dict)
        for entries, fixtures in self._by_group(part):
            for number, found in ranks_by_round(
                self.scheme,
                entries,
                fixtures,
                penalties=part.penalties,
                seed=self.tournament.seed,
                round_robin=part.stage.is_round_robin,
            ).items():
                ranks[number].update(found)
        return dict(ranks)

    def knockout(
        self, part: StageResults, after_round: int | None = None, *, entries: list[EntryId] | None = None
    ) -> Knockout:
        """The state of a knockout stage that has been drawn, or that would be with these `entries`."""
        seeded = entries or part.stage.lineup[0]
        if part.stage.kind == Stage.Kind.DOUBLE_KNOCKOUT:
            bracket = double_knockout(len(seeded))
        else:
            bracket = single_knockout(len(seeded), third_place=self.tournament.third_place)
        winners = {
            node: self.winner(fixture)
            for node, fixture in part.nodes.items()
            if self.is_decided(fixture) and (after_round is None or fixture.round <= after_round)
        }
        if after_round is None:
            return Knockout(bracket, seeded, winners)
        # Looking back, a match can stand before one that feeds it has been decided again.
        known: dict[str, EntryId | None] = {}
        while fresh := {m.node.id for m in Knockout(bracket, seeded, known).playable()} & winners.keys():
            known |= {node: winners[node] for node in fresh}
        return Knockout(bracket, seeded, known)

    def winner(self, fixture: Fixture) -> EntryId | None:
        side = fixture_winner(self.scheme, fixture)
        return None if side is None else fixture.sides[side][0]

    def is_decided(self, fixture: Fixture) -> bool:
        """Whether a knockout fixture is over: somebody won it, or nobody came."""
        if len(fixture.results) < self.tournament.tables_per_meeting:
            return False
        most = 1 if self.tournament.has_rooms else len(fixture.results)
        absent = all(score.forfeits == most for score in score_fixture(self.scheme, fixture))
        return absent or self.winner(fixture) is not None

    def with_result(self, fixture: Fixture, slot: int, result: Result) -> Fixture:
        """A knockout's finished fixture as it would be with this result at one of its tables."""
        tables = list(fixture.results)
        tables[slot] = from_the_open_room(result, slot) if self.tournament.has_rooms else result
        changed = replace(fixture, results=tuple(tables))
        return score_teams(self.scheme, changed) if self.tournament.has_rooms else changed

    def _score_boards(self, in_play: set[int]) -> None:
        """A round in play has no results here, so nothing worked out from a ledger can give a board away."""
        for part in self.stages:
            scored: list[Fixture] = []
            for number, grouped in groupby(part.fixtures, attrgetter("round")):
                if number in in_play:
                    scored += [replace(fixture, results=()) for fixture in grouped]
                elif self.tournament.has_rooms:
                    scored += map(self._score_rooms, grouped)
                else:
                    scored += score_pairs(list(grouped), self.tournament.board_count)
            by_sides = {(fixture.round, fixture.sides): fixture for fixture in scored}
            part.fixtures = scored
            part.nodes = {node: by_sides[old.round, old.sides] for node, old in part.nodes.items()}

    def _score_rooms(self, fixture: Fixture) -> Fixture:
        return self.with_result(fixture, 1, fixture.results[1])

    def _by_group(self, part: StageResults) -> list[tuple[list[EntryId], list[Fixture]]]:
        groups = self.groups(part)
        if len(groups) == 1:
            return [(groups[0], part.fixtures)]
        split: list[tuple[list[EntryId], list[Fixture]]] = [(entries, []) for entries in groups]
        home = {entry: fixtures for entries, fixtures in split for entry in entries}
        for fixture in part.fixtures:
            home[fixture.sides[0][0]].append(fixture)
        return split

    def _read_fixtures(self, rounds: dict[int, tuple[int, StageResults]]) -> None:
        read = cache(ResultRecord.read)
        rows = Pairing.objects.filter(round__in=list(rounds), is_void=False).values_list(
            "round",
            "meeting",
            "node",
            "decider",
            "first",
            "first_partner",
            "second",
            "second_partner",
            *(f"result__{column}" for column in ResultRecord.COLUMNS),
        )
        for _, grouped in groupby(rows, itemgetter(0, 1)):
            tables = list(grouped)
            round_id, _, node, decider, first, first_partner, second, second_partner = tables[0][:8]
            number, part = rounds[round_id]
            sides = (
                (first, first_partner) if first_partner else (first,),
                (second, second_partner) if second_partner else (second,) if second else (),
            )
            fixture = Fixture(number, sides, tuple([read(*row[8:]) for row in tables if row[8]]), decider)
            part.fixtures.append(fixture)
            if node:
                part.nodes[node] = fixture
