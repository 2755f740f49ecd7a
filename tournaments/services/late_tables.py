"""Seating two entries that have no opponent, in a round that has started."""

from itertools import count

from django.db.models import Max
from django.utils.translation import gettext as _

from accounts.actors import SYSTEM, Actor
from core.errors import Refused
from games.services import control
from games.store import new_secret
from tournaments.formats import draws
from tournaments.formats.competition import Competition
from tournaments.formats.plan_checks import opening_stage
from tournaments.formats.results import Outcome, Result
from tournaments.formats.round_draw import Meeting
from tournaments.formats.state import StageState
from tournaments.models import Entry, Pairing, ResultRecord, Round, Tournament
from tournaments.selectors.boards import boards_of
from tournaments.selectors.entries import entries_of
from tournaments.selectors.pairings import involving, pairings_of, with_people
from tournaments.selectors.results import competition_of
from tournaments.services import _course
from tournaments.services._pairings import create_pairings
from tournaments.services.changes import (
    fresh_entry,
    fresh_round,
    locked_tournament,
    log,
    outdate_draw,
    require_referee,
    revise,
)
from tournaments.services.online_tables import open_tables
from tournaments.services.recording import store_result
from tournaments.services.rounds import require_in_play, walkover
from tournaments.wording.reasons import warnings_among


def seat_sides(round: Round, one: Entry, other: Entry, *, by: Actor, allow_repeats: bool = False) -> Pairing:
    """Each came late, has a bye, or has an opponent that did not come. Returns the first new table.

    Their old tables are voided. An opponent that did not come keeps its forfeit.
    """
    theirs = Pairing.objects.filter(involving(one.pk) | involving(other.pk), round=round, is_void=False)
    with locked_tournament(round.tournament_id, tables=theirs) as tournament:
        round = fresh_round(tournament, round)
        entries = [fresh_entry(tournament, entry) for entry in (one, other)]
        for entry in entries:
            require_referee(tournament, by, entry)
        require_in_play(round)
        if tournament.is_duplicate and round.completed_at:
            raise Refused(
                "boards_known", _("The round's boards are no longer secret, so no table can be added.")
            )
        old = with_people(theirs.select_related("round", "result", "match"))
        _require_free(entries, old)
        competition = competition_of(tournament)
        stage, group = _common_group(tournament, competition, round, entries)
        history = draws.History(fixture for fixture in stage.fixtures if fixture.round != round.number)
        sides = ((one.pk,), (other.pk,))
        reasons = (draws.Reason(draws.ReasonCode.SEATED_LATE), *history.repeats(sides))
        if (warnings := warnings_among(reason.to_json() for reason in reasons)) and not allow_repeats:
            raise Refused("repeat", warnings[0])
        for pairing in old:
            pairing.is_void = True
            pairing.save(update_fields=["is_void"])
            if pairing.match and not pairing.match.is_over:
                control.cancel(pairing.match)
        round.completed_at = None
        round.save(update_fields=["completed_at"])
        _course.advance_soon(tournament, wanted=False)
        outdate_draw(tournament)
        table = min((pairing.table for pairing in old if pairing.table), default=None) or _free_table(round)
        seated = _add(round, Meeting(draws.Pairing(sides, reasons), stage.number, group, table))
        revise(tournament, round)
        log(tournament, "seated", by, round=round.number, entry=one.pk, other=other.pk, table=table)
        for pairing in old:
            if pairing.slot == 0:
                _keep_forfeit(tournament, round, pairing, entries, by)
        begin_play(tournament, round, seated)
        return seated[0]


def without_opponent(round: Round) -> list[tuple[Entry, str]]:
    """Those whom `seat_sides` could seat, by number, each with the reason in words."""
    if round.status != Round.Status.STARTED:
        return []
    stages = {stage.number: stage for stage in round.stages if stage.seats_late}
    free: dict[int, str] = {}
    busy: set[int] = set()
    for pairing in pairings_of(round):
        for side, ids in enumerate(pairing.side_ids):
            if pairing.stage_number not in stages or not _has_no_opponent(pairing, side):
                busy.update(ids)
            elif pairing.second is None or (pairing.result and pairing.result.unsealed.is_forfeited_by(side)):
                free |= dict.fromkeys(ids, _("Bye") if pairing.is_bye else _("Was not there at the start"))
            else:
                why = _("The opponents at table %(table)s did not come") % {"table": pairing.table}
                free |= dict.fromkeys(ids, " · ".join(filter(None, [pairing.label, why])))
    plan = round.tournament.stage_plans
    found = []
    for pk, entry in entries_of(round.tournament).items():
        opening = opening_stage(plan, entry.division)
        if entry.is_active and pk not in busy and (pk in free or (opening and opening.number in stages)):
            found.append((entry, free.get(pk) or _("Not in this round's draw")))
    return found


def _require_free(entries: list[Entry], old: list[Pairing]) -> None:
    if entries[0] == entries[1]:
        raise Refused("not_drawn", _("Choose two different entries that play in this round."))
    for entry in entries:
        if not entry.is_active:
            message = _("%(entry)s is out of the tournament.")
            raise Refused("not_active", message % {"entry": entry.numbered_name})
        for pairing in old:
            sides = [entry in side for side in pairing.sides]
            if any(sides) and not _has_no_opponent(pairing, sides.index(True)):
                message = _(
                    "%(entry)s has an opponent at table %(table)s. "
                    "If that side did not come, enter its forfeit first."
                )
                raise Refused(
                    "has_opponent", message % {"entry": entry.numbered_name, "table": pairing.table}
                )


def _has_no_opponent(pairing: Pairing, side: int) -> bool:
    opponents = pairing.sides[1 - side]
    if not opponents:
        return True
    if pairing.result is None:
        return not opponents[0].is_active
    result = pairing.result.unsealed
    has_begun = result.levels or result.hands or result.hand_points or result.boards
    return result.is_forfeited_by(1 - side) and not has_begun


def _common_group(
    tournament: Tournament, competition: Competition, round: Round, entries: list[Entry]
) -> tuple[StageState, int | None]:
    """A latecomer joins the group of the entry that it is to play."""
    homes: set[tuple[int, int | None]] = set()
    latecomers = []
    for entry in entries:
        places = {
            (stage.number, index + 1 if stage.plan.has_groups else None)
            for stage in map(competition.stage, round.stage_numbers)
            for index, group in enumerate(stage.settled.lineup)
            if entry.pk in group
        }
        opening = opening_stage(competition.plan, entry.division)
        if not places and opening and opening.number in round.stage_numbers and opening.has_groups:
            latecomers.append((entry, opening.number))
        else:
            homes |= places or {(opening.number if opening else 0, None)}
    number, group = next(iter(homes), (0, None))
    if (
        len(homes) != 1
        or number not in round.stage_numbers
        or any(own != number for _entry, own in latecomers)
    ):
        raise Refused("different_groups", _("These two do not play in one group in this round."))
    stage = competition.stage(number)
    if not stage.plan.seats_late:
        message = _(
            "Only a Swiss that is drawn round by round can seat a new table once the round has begun."
        )
        raise Refused("fixed_schedule", message)
    if group and not round.pairings.filter(stage_number=number, group=group).exists():
        raise Refused("different_groups", _("These two do not play in one group in this round."))
    if latecomers and group:
        stage.settled.lineup[group - 1] += [entry.pk for entry, _number in latecomers]
        tournament.stages.filter(number=number).update(lineup=stage.settled.lineup)
    return stage, group


def _free_table(round: Round) -> int:
    used = set(round.pairings.filter(is_void=False).values_list("table", flat=True))
    return next(table for table in count(1, round.tournament.tables_per_meeting) if table not in used)


def _add(round: Round, meeting: Meeting) -> list[Pairing]:
    last = round.pairings.aggregate(last=Max("meeting"))["last"]
    return with_people(create_pairings(round, [meeting], first_number=last + 1))


def _keep_forfeit(tournament: Tournament, round: Round, old: Pairing, seated: list[Entry], by: Actor) -> None:
    is_excused = old.result is None or old.result.source == ResultRecord.Source.AUTOMATIC
    source = ResultRecord.Source.AUTOMATIC if is_excused else ResultRecord.Source.PAPER
    for entry in (entry for side in old.sides for entry in side if entry not in seated):
        alone = draws.Pairing(((entry.pk,), ()), is_rest=True)
        for pairing in _add(round, Meeting(alone, old.stage_number, old.group)):
            store_result(tournament, pairing, Result(Outcome.ABSENT), source, by)


def begin_play(tournament: Tournament, round: Round, pairings: list[Pairing]) -> None:
    """For tables that are seated after their round's start. The caller holds the locks."""
    for pairing in pairings:
        # A team may be short of a pair.
        if result := walkover(pairing, heed_rests=False):
            store_result(tournament, pairing, result, ResultRecord.Source.AUTOMATIC, SYSTEM)
    playing = [pairing for pairing in pairings if not pairing.result]
    if tournament.is_online:
        open_tables(tournament, round, playing, new_secret, list(boards_of(tournament, round.number)))
        for pairing in playing if round.paused_at else ():
            assert pairing.match is not None
            control.pause(pairing.match, "round")
