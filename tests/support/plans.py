"""Random plans, and a day of random events on one."""

from collections import Counter

from accounts.actors import SYSTEM
from core.errors import Refused
from tournaments.formats.advancement import cuts_needed
from tournaments.formats.errors import PlanError
from tournaments.formats.plan_checks import check_plan, forecast
from tournaments.formats.plan_json import read_plan
from tournaments.formats.results import LEVELS, Outcome, Result
from tournaments.selectors.pairings import pairings_of
from tournaments.selectors.progress import level_meetings
from tournaments.selectors.results import competition_of
from tournaments.services.draws import REPEATS, draw_round
from tournaments.services.results import decide_tie, record_result
from tournaments.services.stages import record_cut

_ORDERS = [
    ["match_points", "head_to_head_all", "level_difference", "cut"],
    ["level_points", "wins", "best_scores", "shared"],
    ["meetings_won", "opponent_match_points", "progressive"],
]


def random_plan(chance, entries):
    """Stages that so many entries can play."""
    while True:
        individual = chance.random() < 0.1
        stages = [_stage(chance, number, individual) for number in range(1, chance.randint(1, 4) + 1)]
        try:
            plan = read_plan(stages)
            check_plan(plan)
            expected = forecast(plan, {"": entries})
        except PlanError:
            continue
        if max(each.first_round + len(each.meetings) for each in expected) <= 13:
            return stages


def _stage(chance, number, individual):
    def maybe(share, **keys):
        return keys if chance.random() < share else {}

    systems = ["swiss", "swiss", "round_robin", "knockout", "knockout", "double_knockout"]
    system = "individual" if individual else chance.choice(systems)
    stage = {"system": system, **maybe(0.3, scoring={"tie_breaks": chance.choice(_ORDERS)})}
    if chance.random() < 0.35:
        stage |= chance.choice([{"groups": 2}, {"groups": 3}, {"group_size": 5}])
        stage |= {"deal": chance.choice(["seed", "lot", "pots"]), **maybe(0.2, in_turn=True)}
    if system in ("swiss", "individual"):
        stage |= {"rounds": chance.randint(1, 3), **maybe(0.25, draw="lot", in_advance=True)}
    if system == "swiss":
        stage = {"draw": chance.choice(["score", "lot", "lot_within_score"])} | stage
    if system == "round_robin":
        stage |= maybe(0.2, double=True)
    if system == "knockout":
        stage |= {"draw": chance.choice(["bracket", "lot"]), **maybe(0.3, third_place=True)}
    if "knockout" in system:
        stage |= {"part_by": chance.choice(["shared", "last_match", "tie_breaks", "seed"])}
        stage |= maybe(0.15, survivors=chance.randint(2, 4))
    if not individual:
        stage |= maybe(0.3, first_round="drawn") | maybe(0.3, apart="prefer")
    if number > 1:
        first = chance.choice([1, 1, 1, 3, 5])
        places = [first, chance.choice([first + 1, first + 3, first + 5, None])]
        take = {"stage": chance.randint(1, number - 1), "places": places}
        stage["takes"] = take | maybe(0.3, per_group=True) | maybe(0.2, carry=0.5)
    return stage


def draw_anyhow(tournament, **options):
    """Enters any cut that is due, and allows repeats if it must."""
    for stage, level in list(cuts_needed(competition_of(tournament))):
        record_cut(tournament, stage.number, list(tournament.entries.filter(pk__in=level)), by=SYSTEM)
    try:
        return draw_round(tournament, by=SYSTEM, **options)
    except Refused as refusal:
        if refusal.code not in REPEATS:
            raise
    return draw_round(tournament, by=SYSTEM, allow_repeats=True, **options)


def random_result(chance):
    if chance.random() < 0.05:
        return chance.choice(
            [Result(Outcome.BOTH_ABSENT), Result(Outcome.FORFEIT, winner=chance.randrange(2))]
        )
    first, second = chance.choices(LEVELS[:4], k=2)
    return Result(levels=(first, second), winner=chance.randrange(2) if first == second else None)


def enter_random_results(round, chance):
    for pairing in pairings_of(round):
        if pairing.result is None:
            record_result(pairing, random_result(chance), by=SYSTEM)
    for pairing in level_meetings(round):
        decide_tie(pairing, chance.randrange(2), by=SYSTEM)


def check_seating(round):
    """Nobody is in two meetings, and no table holds two."""
    pairings = pairings_of(round)
    seated = Counter(entry for each in pairings if each.slot == 0 for side in each.side_ids for entry in side)
    assert max(seated.values()) == 1, seated
    tables = [each.table for each in pairings if each.table]
    assert len(tables) == len(set(tables))
