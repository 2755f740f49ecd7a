"""The rounds, tables and hours that a tournament will take if everybody comes."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

from tournaments.formats.plan import Deal, StagePlan
from tournaments.formats.plan_checks import forecast
from tournaments.models import Entry, Tournament
from tournaments.wording.errors import refusing

MOST_EXPECTED = 10_000
# What is reckoned with where the settings give no time.
MINUTES_A_MATCH = 70
MINUTES_A_HAND = 12
MINUTES_A_BREAK = 10


@dataclass(frozen=True, slots=True)
class StageSize:
    """`tables` has a number for each round, and `minutes` includes the breaks within a day."""

    stage: StagePlan
    groups: list[int]
    first_round: int
    tables: list[int]
    match_minutes: int
    is_timed: bool
    minutes: int

    @property
    def entries(self) -> int:
        return sum(self.groups)

    @property
    def last_round(self) -> int:
        return self.first_round + len(self.tables) - 1


@dataclass(frozen=True, slots=True)
class Forecast:
    """Stages that are played side by side share their rounds. `tables` is the most that a round has."""

    stages: list[StageSize]
    entries: int
    rounds: int
    tables: int
    minutes: int
    break_minutes: int


def entry_counts(tournament: Tournament) -> Counter[str]:
    """By division: the entries that will play, or once play has begun, all that have had a place."""
    if tournament.pk is None:
        return Counter()
    entries = tournament.entries.exclude(status=Entry.Status.WAITING)
    if tournament.status == Tournament.Status.UPCOMING:
        entries = entries.filter(status=Entry.Status.ACTIVE)
    return Counter(entries.values_list("division", flat=True))


def forecast_of(tournament: Tournament, expected: int | None = None) -> Forecast | None:
    """For so many entries, or else for those that it has. None with neither.

    The tournament need not be saved. Raises `Refused` if they cannot play its plan.
    """
    counts: Mapping[str, int] = entry_counts(tournament)
    if expected and expected != sum(counts.values()):
        counts = _shared_out(tournament, expected, [division for division in counts if division])
    if not counts:
        return None
    with refusing():
        has_begun = tournament.status != Tournament.Status.UPCOMING
        expectations = forecast(tournament.stage_plans, counts, allow_repeats=has_begun)
    pause = MINUTES_A_BREAK if tournament.break_seconds is None else round(tournament.break_seconds / 60)
    stages = []
    tables: Counter[int] = Counter()
    lengths: Counter[int] = Counter()
    for each in expectations:
        settings = tournament.match_settings(each.stage.number)
        length = settings.minutes or (settings.hand_limit or 0) * MINUTES_A_HAND or MINUTES_A_MATCH
        by_round = [meetings * tournament.tables_per_meeting for meetings in each.meetings]
        for number, count in enumerate(by_round, each.first_round):
            tables[number] += count
            lengths[number] = max(lengths[number], length)
        minutes = _with_breaks(len(by_round) * length, len(by_round), len(set(each.stage.dates)), pause)
        stages.append(
            StageSize(
                each.stage, each.groups, each.first_round, by_round, length, bool(settings.minutes), minutes
            )
        )
    days = len({day for stage in tournament.stage_plans for day in stage.dates})
    minutes = _with_breaks(lengths.total(), len(lengths), days, pause)
    return Forecast(stages, sum(counts.values()), len(tables), max(tables.values()), minutes, pause)


def _with_breaks(minutes: int, rounds: int, days: int, pause: int) -> int:
    return minutes + pause * max(0, rounds - max(1, days))


def _shared_out(tournament: Tournament, entries: int, known: list[str]) -> dict[str, int]:
    """In divisions of one size: those that the plan names, or those that have entries, or else two."""
    openings = [stage for stage in tournament.stage_plans if stage.is_opening]
    divisions = [stage.division for stage in openings]
    if divisions == [""]:
        later = [*dict.fromkeys(stage.division for stage in tournament.stage_plans if stage.division)]
        is_dealt = any(stage.deal == Deal.DIVISION for stage in tournament.stage_plans)
        divisions = later or (known if len(known) > 1 else ["1", "2"] if is_dealt else [""])
    return {name: len(range(place, entries, len(divisions))) for place, name in enumerate(divisions)}
