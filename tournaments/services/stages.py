"""What officials settle about a stage by hand: its groups, and a cut of the cards between level entries."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from accounts.actors import Actor
from core.errors import Refused
from tournaments.formats.advancement import qualifiers
from tournaments.models import Entry, Tournament
from tournaments.selectors.results import competition_of
from tournaments.selectors.stages import level_with, numbered_stage, stage_to_deal
from tournaments.services import _course
from tournaments.services.changes import (
    locked_tournament,
    log,
    outdate_draw,
    require_organiser,
    require_referee,
    require_uncancelled,
    require_unfinished,
    waiting_round,
)


def set_groups(tournament: Tournament, number: int, groups: Sequence[Sequence[Entry]], *, by: Actor) -> None:
    """Puts entries into the groups of a stage that has not started. Its draw deals any that are left out."""
    with locked_tournament(tournament.pk) as tournament:
        require_organiser(tournament, by)
        require_unfinished(tournament)
        competition = competition_of(tournament)
        stage = stage_to_deal(competition, number)
        plan = stage.plan
        if not plan.group_size and len(groups) > plan.groups:
            raise Refused("too_many_groups", _("This stage has %(count)s groups.") % {"count": plan.groups})
        if plan.group_size and any(len(group) > plan.group_size for group in groups):
            message = _("A group of this stage has at most %(count)s entries.")
            raise Refused("group_too_large", message % {"count": plan.group_size})
        if plan.is_opening:
            eligible = {entry.id for entry in competition.field(stage)}
        else:
            eligible = {entry for tier in qualifiers(competition, stage) for entry, _group in tier}
        for entry in (entry for group in groups for entry in group):
            if entry.pk not in eligible:
                message = _("%(entry)s is listed twice, or does not play in this stage.")
                raise Refused("not_in_stage", message % {"entry": entry.numbered_name})
            eligible.remove(entry.pk)
        ids = [[entry.pk for entry in group] for group in groups]
        tournament.stages.filter(number=number).update(hand_groups=ids if any(ids) else [])
        log(tournament, "groups_set", by, stage=number)
        outdate_draw(tournament)


def record_cut(tournament: Tournament, number: int, best_first: Sequence[Entry], *, by: Actor) -> None:
    """The order in which level entries cut the cards. A second cut among the same entries replaces it."""
    with locked_tournament(tournament.pk) as tournament:
        require_referee(tournament, by)
        for entry in best_first:
            require_referee(tournament, by, entry)
        require_uncancelled(tournament)
        competition = competition_of(tournament)
        stage = numbered_stage(competition, number)
        ids = [entry.pk for entry in best_first]
        if len(ids) < 2 or sorted(ids) != level_with(competition, stage, ids[0]):
            raise Refused(
                "not_level", _("A cut is between all the entries that nothing else parts, and no others.")
            )
        tournament.stages.filter(number=number).update(cuts=[*stage.cuts, ids])
        log(tournament, "cut", by, stage=number, entry=ids[0])
        outdate_draw(tournament)
        is_between_rounds = (
            not waiting_round(tournament).exists() and tournament.status == Tournament.Status.RUNNING
        )
        if is_between_rounds and not tournament.rounds.filter(completed_at=None).exists():
            _course.advance_soon(tournament)
