"""Who plays in each group of a stage, as its draws settle that."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from tournaments.formats.advancement import qualifiers
from tournaments.formats.competition import Competition
from tournaments.formats.draws import check_entries
from tournaments.formats.errors import DrawError, NoPairingError
from tournaments.formats.groups import Lineup, deal_groups, fill_groups, group_count
from tournaments.formats.lots import Seed, in_drawn_order
from tournaments.formats.plan import Apart, Deal, Draw, FirstRound, System, takes_from
from tournaments.formats.plan_checks import opening_stage
from tournaments.formats.results import EntryId
from tournaments.formats.seeding import bracket_order
from tournaments.formats.state import StageState
from tournaments.formats.systems import SYSTEMS
from tournaments.formats.systems.base import Given


def stage_entries(competition: Competition, stage: StageState) -> list[EntryId]:
    """Those that its first draw would take in now, best first."""
    plan = stage.plan
    if plan.is_opening:
        return [entry.id for entry in competition.field(stage) if entry.is_present]
    tiers = qualifiers(competition, stage)
    if plan.draw == Draw.BRACKET and not plan.has_groups:
        return bracket_order(tiers)
    return [entry for tier in tiers for entry, _ in tier]


def qualified_count(competition: Competition, stage: StageState) -> int:
    """How many `stage_entries` there are, without the work of seeding them."""
    if stage.plan.is_opening:
        return len(stage_entries(competition, stage))
    return sum(map(len, qualifiers(competition, stage)))


def first_lineup(
    competition: Competition, stage: StageState, seed: Seed, given: Sequence[Given], *, allow_repeats: bool
) -> Lineup:
    plan, system = stage.plan, SYSTEMS[stage.plan.system]
    entries = stage_entries(competition, stage)
    check_entries(entries, needed=system.entries_a_table)
    by_lot = plan.first_round == FirstRound.DRAWN and not system.is_open_ended
    if by_lot and plan.deal == Deal.SEED:
        entries = in_drawn_order(entries, seed, "line-up")
    if not plan.has_groups:
        return [entries]
    clubs = {} if plan.apart == Apart.NO else {entry: competition.entries[entry].club for entry in entries}
    lineup = _dealt(competition, stage, entries, seed, clubs)
    if plan.deal in (Deal.SEED, Deal.LOT, Deal.POTS) and not stage.hand_groups:
        lineup = _regrouped(lineup, given)
    for number, group in enumerate(lineup, 1):
        if len(group) < system.entries_a_table:
            raise DrawError("group_too_small", group=number, count=len(group), needed=system.entries_a_table)
    if plan.apart == Apart.STRICT and plan.is_round_robin and not allow_repeats:
        mates = Counter((number, clubs[entry]) for number, group in enumerate(lineup) for entry in group)
        if repeats := sum(count - 1 for (_, club), count in mates.items() if club):
            raise NoPairingError("no_pairing_apart", repeats=repeats)
    if by_lot and plan.deal != Deal.SEED:
        return [in_drawn_order(group, seed, "line-up") for group in lineup]
    return lineup


def with_latecomers(competition: Competition, stage: StageState) -> Lineup:
    """The line-up of a stage that has begun, with the entries that have come since."""
    plan, lineup = stage.plan, stage.settled.lineup
    if not plan.is_opening:
        return lineup
    if not lineup:
        return [competition.groups(stage)[0].entries]
    placed = {entry for each in competition.stages if each.rounds for g in each.settled.lineup for entry in g}
    late = [entry for entry in stage_entries(competition, stage) if entry not in placed]
    groups = [list(group) for group in lineup]
    for entry in late:
        if open_groups := _groups_with_room(competition, stage, groups, competition.entries[entry].division):
            min(open_groups, key=len).append(entry)
    return groups


def has_room(competition: Competition, divisions: Sequence[str]) -> bool:
    """Whether latecomers of these divisions can still play.

    A Swiss has room until its entries have gone on, a round robin only in place of its byes, and a
    knockout or a schedule that was drawn in advance has none.
    """
    lineups: dict[int, Lineup] = {}
    for division in divisions:
        if (plan := opening_stage(competition.plan, division)) is None:
            return False
        stage = competition.stage(plan.number)
        if any(
            competition.stage(later.number).rounds for later, _ in takes_from(competition.plan, plan.number)
        ):
            return False
        if stage.rounds and stage.settled.lineup:
            if plan.number not in lineups:
                lineups[plan.number] = with_latecomers(competition, stage)
            if not (groups := _groups_with_room(competition, stage, lineups[plan.number], division)):
                return False
            min(groups, key=len).append(0)
    return True


def _groups_with_room(competition: Competition, stage: StageState, groups: Lineup, division: str) -> Lineup:
    """Those that could take one more entry of this division, once the stage has begun."""
    plan = stage.plan
    if plan.has_fixed_field and not plan.is_round_robin:
        return []
    over = {group.number for group in competition.groups(stage) if competition.is_group_over(stage, group)}
    return [
        group
        for number, group in enumerate(groups)
        if number not in over
        # In a round robin a latecomer takes the number that stood for the bye, and the schedule stands.
        and (len(group) % 2 or not plan.is_round_robin)
        and (plan.deal != Deal.DIVISION or competition.entries[group[0]].division == division)
    ]


def by_club(competition: Competition, stage: StageState, entries: Sequence[EntryId]) -> Lineup:
    """The sides of a club match."""
    clubs = defaultdict(list)
    for entry in entries:
        clubs[competition.entries[entry].club].append(entry)
    if "" in clubs:
        raise DrawError("club_required", stage=stage.number, entry=clubs[""][0])
    if len(clubs) < 2:
        raise DrawError("one_club", stage=stage.number)
    return list(clubs.values())


def _dealt(
    competition: Competition,
    stage: StageState,
    entries: list[EntryId],
    seed: Seed,
    clubs: Mapping[EntryId, str],
) -> Lineup:
    plan = stage.plan
    if plan.deal == Deal.DIVISION:
        divisions = defaultdict(list)
        for entry in entries:
            divisions[competition.entries[entry].division].append(entry)
        if "" in divisions:
            raise DrawError("entry_without_division", entry=divisions[""][0])
        return [divisions[name] for name in sorted(divisions)]
    count = group_count(plan, len(entries))
    if not plan.is_opening:
        # Withdrawals must not stop a stage that was possible when play began.
        count = min(count, len(entries) // SYSTEMS[plan.system].entries_a_table)
    playing = set(entries)
    by_hand = [[entry for entry in group if entry in playing] for group in stage.hand_groups]
    missing = playing.difference(*by_hand)
    if plan.deal == Deal.HAND and missing:
        raise DrawError("groups_required", stage=stage.number, count=len(missing))
    if not any(by_hand):
        if plan.system == System.CLUB_MATCH:
            clubs = {entry: competition.entries[entry].club for entry in entries}
        return deal_groups(entries, count, plan.deal, seed, clubs)
    rest = entries if plan.deal == Deal.SEED else in_drawn_order(entries, seed, "groups")
    return fill_groups(by_hand + [[] for _ in range(count - len(by_hand))], rest, clubs)


def _regrouped(lineup: Lineup, given: Sequence[Given]) -> Lineup:
    """If a paper draw does not fit the groups as dealt, its tables fill the groups in order."""
    home = {entry: number for number, group in enumerate(lineup) for entry in group}
    given = [table for table in given if table.entries <= home.keys()]
    if all(len({home[entry] for entry in table.entries}) == 1 for table in given):
        return lineup
    groups: Lineup = [[] for _ in lineup]

    def place(entries: Sequence[EntryId], first_choice: int = 0) -> None:
        order = [first_choice, *range(len(lineup))]
        roomy = (n for n in order if len(groups[n]) + len(entries) <= len(lineup[n]))
        groups[next(roomy, len(lineup) - 1)].extend(entries)

    for table in sorted(given, key=lambda table: (table.table is None, table.table or 0)):
        place(table.sides[0] + table.sides[1])
    seated = {entry for group in groups for entry in group}
    for entry in home:
        if entry not in seated:
            place([entry], home[entry])
    return groups
