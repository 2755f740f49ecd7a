"""The systems that draw each round from what has happened so far: the Swiss and the individual event."""

from math import ceil, log2

from tournaments.formats import lookahead
from tournaments.formats.draws import Pairing, Reason, ReasonCode
from tournaments.formats.individual import draw_individual, most_individual_rounds
from tournaments.formats.plan import Apart, Draw, StagePlan
from tournaments.formats.round_robin import cycle_length
from tournaments.formats.swiss import draw_swiss
from tournaments.formats.systems.base import DrawingSystem, GroupRound, on_paper

_FEWEST_SUGGESTED_ROUNDS = 3


class _OpenEnded(DrawingSystem):
    is_open_ended = True

    def tables_by_round(self, stage: StagePlan, size: int, survivors: int = 1) -> list[int]:
        return [size // self.entries_a_table] * (stage.rounds or self._suggested_rounds(stage, size))

    def draw(self, group: GroupRound) -> list[Pairing]:
        given = on_paper(group)
        seated = {entry for pairing in given for entry in pairing.entries}
        rest = [entrant.id for entrant in group.entrants if entrant.id not in seated]
        if len(rest) >= self.entries_a_table:
            return given + self._draw_the_rest(group, rest)
        return given + [Pairing(((entry,), ()), (Reason(ReasonCode.NO_OPPONENT),)) for entry in rest]

    def _draw_the_rest(self, group: GroupRound, rest: list[int]) -> list[Pairing]:
        raise NotImplementedError

    def _suggested_rounds(self, stage: StagePlan, size: int) -> int:
        """Enough to leave one entry unbeaten, and no more than the field allows."""
        enough = max(_FEWEST_SUGGESTED_ROUNDS, ceil(log2(max(size, 2))))
        return max(1, min(enough, size - 1, self.most_rounds(stage, size) or 0))


class Swiss(_OpenEnded):
    draws = (Draw.SCORE, Draw.LOT, Draw.LOT_WITHIN_SCORE)
    options = frozenset({"first_round", "in_advance"})
    most_entries = 2048

    def most_rounds(self, stage: StagePlan, size: int) -> int:
        return cycle_length(size)

    def is_slow(self, group: GroupRound) -> bool:
        size = len(group.entrants)
        is_tight = group.stage.apart != Apart.NO or 2 * group.length > size
        return size >= lookahead.MAX_ENTRANTS or (is_tight and size > 40)

    def _draw_the_rest(self, group: GroupRound, rest: list[int]) -> list[Pairing]:
        return draw_swiss(
            group.entrants,
            group.fixtures,
            seed=group.seed,
            draw=group.stage.draw,
            first_round=group.stage.first_round,
            apart=group.stage.apart,
            later_rounds=group.length - group.index - 1,
            given=[table.sides for table in group.given],
            allow_rematches=group.allow_repeats,
        )


class Individual(_OpenEnded):
    draws = (Draw.LOT,)
    options = frozenset({"in_advance"})
    most_entries = 2048
    entries_a_table = 4

    def most_rounds(self, stage: StagePlan, size: int) -> int:
        return most_individual_rounds(size)

    def is_slow(self, group: GroupRound) -> bool:
        return len(group.entrants) >= 16

    def _draw_the_rest(self, group: GroupRound, rest: list[int]) -> list[Pairing]:
        return draw_individual(
            rest,
            group.fixtures,
            seed=group.seed,
            rounds_left=0 if group.given else group.length - group.index - 1,
            allow_repeats=group.allow_repeats,
        )
