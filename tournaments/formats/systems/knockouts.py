"""The systems in which a loss puts an entry out."""

from collections import Counter
from dataclasses import replace
from typing import ClassVar

from tournaments.formats.brackets import (
    Bracket,
    LoserOf,
    Section,
    Seeded,
    double_knockout,
    node_id,
    seed_lines,
    single_knockout,
)
from tournaments.formats.drawn_knockout import DrawnKnockout
from tournaments.formats.draws import Entrant, History, Pairing, Reason, ReasonCode
from tournaments.formats.errors import DrawError
from tournaments.formats.knockout import Knockout
from tournaments.formats.lots import in_drawn_order
from tournaments.formats.plan import Apart, Draw, StagePlan, System
from tournaments.formats.results import EntryId
from tournaments.formats.swiss import draw_swiss
from tournaments.formats.systems.base import DrawingSystem, Given, GroupRound, on_paper

_THIRD_PLACE = node_id(Section.THIRD_PLACE, 1, 1)


def bracket_for(stage: StagePlan, size: int) -> Bracket:
    if stage.system == System.DOUBLE_KNOCKOUT:
        return double_knockout(size)
    return single_knockout(size, third_place=stage.third_place)


class DoubleKnockout(DrawingSystem):
    draws: ClassVar[tuple[Draw, ...]] = (Draw.BRACKET,)
    options = frozenset({"first_round", "survivors", "part_by"})
    most_entries = 4096

    def tables_by_round(self, stage: StagePlan, size: int, survivors: int = 1) -> list[int]:
        """A second grand final, which may not be needed, is left out."""
        nodes = [node for node in bracket_for(stage, size).nodes if node.section != Section.RESET]
        second_chances = {source for node in nodes for source in node.sources}
        tables = Counter(node.round for node in nodes)
        exits = Counter(node.round for node in nodes if LoserOf(node.id) not in second_chances)
        rounds = []
        for number in sorted(tables):
            if 1 < survivors >= size:
                break
            rounds.append(tables[number])
            size -= exits[number]
        return rounds[: stage.rounds]

    def draw(self, group: GroupRound) -> list[Pairing]:
        assert group.knockout is not None
        pairings = _due(group.knockout)
        known = {pairing.entries for pairing in pairings}
        playing = {entry for entries in known for entry in entries}
        for table in group.given:
            if table.entries not in known and (table.sides[1] or table.entries <= playing):
                raise DrawError("not_in_bracket", **table.at_fault)
        return pairings

    def first_lineup(self, group: GroupRound) -> list[EntryId]:
        """Table 1 of a paper draw is the top match of the bracket, and its byes take the top seeds' lines."""
        size = len(group.members)
        first_matches = [node for node in bracket_for(group.stage, size).nodes if node.round == 1]
        matches = [[each.seed for each in node.sources if isinstance(each, Seeded)] for node in first_matches]
        playing = {seed for seeds in matches for seed in seeds}
        byes = [[seed] for seed in seed_lines(size) if seed <= size and seed not in playing]
        given = group.given or _apart_by_lot(group, [seeds[0] for seeds in byes])
        tables = sorted((table for table in given if table.sides[1]), key=lambda table: table.table or 0)
        resting = [table for table in given if not table.sides[1]]
        if len(tables) > len(matches) or len(resting) > len(byes):
            raise DrawError("bracket_shape", count=size, matches=len(matches), byes=len(byes))
        if all(table.table and table.table <= len(matches) for table in tables):
            matches = [matches[(table.table or 0) - 1] for table in tables]
        placed = {
            seed: entry
            for table, seeds in [*zip(tables, matches, strict=False), *zip(resting, byes, strict=False)]
            for seed, entry in zip(seeds, table.sides[0] + table.sides[1], strict=True)
        }
        seated = set(placed.values())
        others = (entry for entry in group.members if entry not in seated)
        return [placed[seed] if seed in placed else next(others) for seed in range(1, size + 1)]


class SingleKnockout(DoubleKnockout):
    draws = (Draw.BRACKET, Draw.LOT)
    options = DoubleKnockout.options | {"third_place"}

    def tables_by_round(self, stage: StagePlan, size: int, survivors: int = 1) -> list[int]:
        if stage.draw == Draw.BRACKET:
            return super().tables_by_round(stage, size, survivors)
        rounds: list[int] = []
        while size > survivors:
            matches = min(size // 2, size - survivors)
            rounds.append(matches + (stage.third_place and size == 2 and rounds[-1:] == [2]))
            size -= matches
        return rounds[: stage.rounds]

    def first_lineup(self, group: GroupRound) -> list[EntryId]:
        return super().first_lineup(group) if group.stage.draw == Draw.BRACKET else list(group.members)

    def draw(self, group: GroupRound) -> list[Pairing]:
        knockout = group.knockout
        if not isinstance(knockout, DrawnKnockout) or knockout.playable():
            return super().draw(group)
        survivors, losers = knockout.survivors(), knockout.last_losers()
        third = []
        is_final = len(survivors) == len(losers) == 2
        if group.stage.third_place and is_final and _THIRD_PLACE not in knockout.matches:
            third = [Pairing(((losers[0],), (losers[1],)), (Reason(ReasonCode.BRACKET),), _THIRD_PLACE)]
            group = replace(group, given=[each for each in group.given if each.entries != set(losers)])
        drawn = _by_lot(group, survivors, f"{group.seed}/{knockout.columns}")
        tables = [pairing for pairing in drawn if pairing.sides[1]]
        return [
            *(
                replace(pairing, node=node_id(Section.MAIN, knockout.columns + 1, row))
                for row, pairing in enumerate(tables, 1)
            ),
            *third,
            *(pairing for pairing in drawn if not pairing.sides[1]),
        ]


def _due(knockout: Knockout) -> list[Pairing]:
    playable = knockout.playable()
    pairings = [
        Pairing(((first,), (second,)), (Reason(ReasonCode.BRACKET),), match.node.id)
        for match in playable
        for first, second in [match.entries]
        if first is not None and second is not None and match.node.round == playable[0].node.round
    ]
    # The final, which is last in the bracket, goes on table 1.
    return sorted(pairings, key=lambda pairing: pairing.node == _THIRD_PLACE)


def _by_lot(group: GroupRound, survivors: list[EntryId], seed: str) -> list[Pairing]:
    """No more matches than are needed to leave the stage's survivors. Byes go to those who had fewest."""
    given = on_paper(group, ())
    seated = {entry for pairing in given for entry in pairing.entries}
    if out := seated.difference(survivors):
        raise DrawError("not_in_round", entry=min(out), seated=min(out))
    matches = min(len(survivors) // 2, len(survivors) - group.survivors)
    to_seat = 2 * (matches - sum(bool(pairing.sides[1]) for pairing in given))
    rest = in_drawn_order((entry for entry in survivors if entry not in seated), seed, "byes")
    if not 0 <= to_seat <= len(rest):
        count = len(survivors)
        raise DrawError("bracket_shape", count=count, matches=matches, byes=count - 2 * matches)
    byes = History(group.fixtures).byes
    rest.sort(key=lambda entry: -byes[entry])
    resting = [Pairing(((entry,), ()), (Reason(ReasonCode.DRAWN),)) for entry in rest[to_seat:]]
    return given + _paired(group, rest[:to_seat], seed) + resting


def _paired(group: GroupRound, entries: list[EntryId], seed: int | str) -> list[Pairing]:
    if not entries:
        return []
    entrants = [Entrant(entry, club=group.clubs[entry]) for entry in entries]
    apart = group.stage.apart
    return draw_swiss(entrants, seed=seed, draw=Draw.LOT, apart=apart, allow_rematches=group.allow_repeats)


def _apart_by_lot(group: GroupRound, bye_seeds: list[int]) -> list[Given]:
    """A first round in which club-mates do not meet, for a bracket whose places are drawn."""
    if group.stage.apart == Apart.NO:
        return []
    resting = set(bye_seeds)
    playing = [entry for seed, entry in enumerate(group.members, 1) if seed not in resting]
    return [Given(table, each.sides) for table, each in enumerate(_paired(group, playing, group.seed), 1)]
