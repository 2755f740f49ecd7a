"""Which settings can still change once there are entries, draws and results."""

from collections.abc import Iterator
from dataclasses import fields
from itertools import zip_longest

from django.utils.translation import gettext as _

from core.errors import Refused
from games.models import Match
from games.selectors import LIVE
from tournaments.formats.errors import PlanError, ResultError
from tournaments.formats.plan import StagePlan, takes_from
from tournaments.formats.plan_checks import forecast
from tournaments.formats.slips import check_result
from tournaments.formats.systems import SYSTEMS
from tournaments.models import Format, Player, Stage, Tournament
from tournaments.models.tournament import FORMAT_SETTINGS
from tournaments.selectors.forecast import entry_counts
from tournaments.selectors.results import competition_of
from tournaments.selectors.tournaments import drawn_stages
from tournaments.services._settings_checks import InvalidSettings
from tournaments.services.entries import require_within_limit
from tournaments.wording.errors import error_text, in_stage

SHAPE_EVERY_DRAW = {"is_online", "seed", "team_size", "is_duplicate", "board_count"}
# The keys of a stage that can change after its first draw. So can its length, within limits.
_FREE_KEYS = {
    "name",
    "apart",
    "part_by",
    "overall",
    "dates",
    "minutes",
    "closing_minutes",
    "hands",
    "rules",
    "scoring",
}
_LENGTH_KEYS = {"rounds", "double", "survivors"}


def check_change(before: Tournament, after: Tournament, *, given: set[str]) -> None:
    """`given` are the settings that the caller changed, under which a refusal is reported."""

    def refuse(names: set[str], message: str) -> None:
        if names & given:
            raise InvalidSettings({name: [message] for name in sorted(names & given)})

    plan_settings = {"plan"} if "plan" in given else set(FORMAT_SETTINGS)
    drawn = drawn_stages(before)
    if drawn:
        refuse(SHAPE_EVERY_DRAW, _already_drawn())
    for old, new in zip_longest(before.stage_plans, after.stage_plans):
        for problem in _stage_conflicts(before, old, new, drawn) if old and drawn[old.number] else ():
            refuse(plan_settings, in_stage(old.number, problem) if "plan" in given else problem)
    # Before play more entries may come, and the first draw makes this check.
    if drawn and "plan" in given and (problem := _new_shortfall(before, after)):
        refuse({"plan"}, problem)
    if _entry_kind(before) != _entry_kind(after) and before.entries.exists():
        message = _(
            "Pairs, individuals and teams cannot be turned into each other. Delete the entries first."
        )
        refuse({"format", "plan"}, message)
    if is_reshaped(before, after, "system"):
        try:
            require_within_limit(after, after.entries.count())
        except Refused as refusal:
            refuse(plan_settings, str(refusal))
    bots = Player.objects.filter(entry__tournament=after, user=None, is_replaced=False)
    if "admits_bots" in given and not after.admits_bots and bots.exists():
        refuse({"admits_bots"}, _("Bots have already entered."))
    if before.scoring != after.scoring or is_reshaped(before, after, "scoring"):
        # A table ends by the scoring that it began with, and its result has to fit.
        live = Match.objects.filter(pairing__round__tournament=after, status__in=LIVE)
        playing = set(live.values_list("pairing__stage_number", flat=True))
        if any(_how_decided(before, number) != _how_decided(after, number) for number in playing):
            refuse(
                {"scoring", "plan"},
                _("How a match is decided cannot change while online tables are playing."),
            )
        if drawn and not _can_score_every_result(before, after):
            refuse({"scoring", "plan"}, _("The results already entered lack what this scoring needs."))


def is_reshaped(before: Tournament, after: Tournament, *keys: str) -> bool:
    """Whether a stage has been added or taken away, or differs in one of these keys."""
    old, new = ([[getattr(stage, key) for key in keys] for stage in t.stage_plans] for t in (before, after))
    return old != new


def update_stages(before: Tournament | None, tournament: Tournament) -> None:
    """Gives each stage of the plan its row, and a stage that has been drawn its new length."""
    plan = tournament.stage_plans
    tournament.stages.filter(number__gt=len(plan)).delete()
    drawn = drawn_stages(tournament)
    for new, old in zip_longest(plan, before.stage_plans[: len(plan)] if before else ()):
        stage = Stage.objects.get_or_create(tournament=tournament, number=new.number)[0]
        if drawn[new.number] and new.rounds != old.rounds:
            stage.round_count = new.rounds if SYSTEMS[new.system].is_open_ended else None
        if old and (new.takes, new.has_groups) != (old.takes, old.has_groups):
            stage.hand_groups = []
        stage.save()


def _already_drawn() -> str:
    return _(
        "This cannot change once the stage has been drawn. If no round has started, discard the draw first."
    )


def fixed_keys(tournament: Tournament) -> dict[int, set[str]]:
    """By the number of each stage that has been drawn: the keys that can no longer change."""
    drawn = drawn_stages(tournament)
    begun = (stage for stage in tournament.stage_plans if drawn[stage.number])
    return {stage.number: _fixed_keys(tournament, stage, drawn) for stage in begun}


def _fixed_keys(tournament: Tournament, stage: StagePlan, drawn: dict[int, int]) -> set[str]:
    free = _FREE_KEYS | ({"draw"} if SYSTEMS[stage.system].is_open_ended else set())
    has_handed_on = any(
        drawn[later.number] for later, _take in takes_from(tournament.stage_plans, stage.number)
    )
    if not (has_handed_on or stage.in_advance or stage.in_turn):
        free |= _LENGTH_KEYS - ({"double"} if stage.double else set())
    return {field.name for field in fields(stage)} - free


def _new_shortfall(before: Tournament, after: Tournament) -> str:
    """Why the entries could not play a stage that is still to come, unless that was so already."""
    problems = []
    for tournament in (before, after):
        try:
            forecast(tournament.stage_plans, entry_counts(before), allow_repeats=True)
            problems.append("")
        except PlanError as error:
            problems.append(error_text(error))
    return "" if problems[0] == problems[1] else problems[1]


def _stage_conflicts(
    before: Tournament, old: StagePlan, new: StagePlan | None, drawn: dict[int, int]
) -> Iterator[str]:
    if new is None:
        yield _already_drawn()
        return
    changed = {field.name for field in fields(old) if getattr(old, field.name) != getattr(new, field.name)}
    is_open_ended = SYSTEMS[old.system].is_open_ended
    if changed & _fixed_keys(before, old, drawn):
        yield _already_drawn()
    elif (
        "rounds" in changed
        and (new.rounds or (0 if is_open_ended else drawn[old.number])) < drawn[old.number]
    ):
        yield _("More rounds than that have already been drawn.")


def _how_decided(tournament: Tournament, stage_number: int) -> tuple[object, ...]:
    scheme = tournament.match_settings(stage_number).scheme
    return scheme.basis, scheme.equal_levels, scheme.extra_hand_counts, scheme.hand_count, scheme.hand_values


def _entry_kind(tournament: Tournament) -> str | None:
    return tournament.format if tournament.format in (Format.INDIVIDUAL, Format.TEAM) else None


def _can_score_every_result(before: Tournament, after: Tournament) -> bool:
    """And without changing who went through a knockout."""
    old, new = competition_of(before), competition_of(after)
    try:
        for was, stage in zip(old.stages, new.stages, strict=False):
            needs_winner = after.match_settings(stage.number).needs_winner
            for result in {result for fixture in stage.fixtures for result in fixture.results}:
                check_result(stage.scheme, result, knockout=needs_winner)
            if any(
                old.winner(was, fixture) != new.winner(stage, fixture) for fixture in stage.nodes.values()
            ):
                return False
    except ResultError:
        return False
    return True
