"""Whether a tournament's settings, and each stage's own, can be played together."""

from collections.abc import Collection, Iterator
from dataclasses import replace

from django.core.exceptions import ValidationError
from django.core.files.storage import default_storage
from django.utils.translation import gettext as _

from core.errors import Refused
from tournaments.formats.awards import Among
from tournaments.formats.errors import SchemeError
from tournaments.formats.plan import StagePlan
from tournaments.formats.presets import DUPLICATE_PAIRS, DUPLICATE_TEAMS, STANDARD
from tournaments.formats.scheme import Basis, EqualLevels, check_effect
from tournaments.formats.tie_breaks import RULES
from tournaments.models import MatchSettings, Tournament
from tournaments.models._validators import validate_rules_options
from tournaments.services.logos import logo_file
from tournaments.wording.errors import error_text, in_stage


class InvalidSettings(Refused):
    """`errors` has the messages for each setting, as a form wants them."""

    def __init__(self, errors: dict[str, list[str]]) -> None:
        labels = {field.name: field.verbose_name for field in Tournament._meta.fields}
        lines = [f"{labels.get(name, name)}: {' '.join(messages)}" for name, messages in errors.items()]
        super().__init__("invalid_settings", " ".join(lines))
        self.errors = errors


def settle_scoring(before: Tournament | None, tournament: Tournament, given: Collection[str]) -> None:
    """Writes out every number of the scoring. Duplicate has its own, but for a forfeit's share."""
    is_chosen = (
        "scoring" in given and tournament.scoring and not (before and before.scheme == tournament.scheme)
    )
    was_duplicate = bool(before and before.is_duplicate)
    if not tournament.is_duplicate:
        scheme = STANDARD if was_duplicate and not is_chosen else tournament.scheme
    elif before and was_duplicate and before.has_rooms == tournament.has_rooms:
        scheme = before.scheme
    else:
        scheme = DUPLICATE_TEAMS if tournament.has_rooms else DUPLICATE_PAIRS
    if is_chosen and not tournament.has_rooms:
        scheme = replace(scheme, forfeit_share=tournament.scheme.forfeit_share)
    if is_chosen and scheme != tournament.scheme:
        raise InvalidSettings({"scoring": [_("Duplicate has its own scoring, which cannot be changed.")]})
    tournament.scoring = scheme.to_json()


def check_stages(before: Tournament | None, tournament: Tournament) -> None:
    """A fault that the stored settings already have is let be, so that it blocks no other change."""
    known = set(_faults(before)) if before else set()
    for name, message in _faults(tournament):
        if (name, message) not in known:
            raise InvalidSettings({name: [message]})


def _faults(tournament: Tournament) -> Iterator[tuple[str, str]]:
    """Each with the setting that it belongs under."""
    for stage in tournament.stage_plans:
        try:
            validate_rules_options(dict(stage.rules))
            settings = tournament.match_settings(stage.number)
        except (ValidationError, SchemeError) as error:
            problem = error_text(error) if isinstance(error, SchemeError) else error.messages[0]
            yield "plan", in_stage(stage.number, problem)
            continue
        for name, problem in _stage_faults(tournament, settings):
            is_own = name == "plan" or _overrides(stage, name)
            yield ("plan", in_stage(stage.number, problem)) if is_own else (name, problem)


def _overrides(stage: StagePlan, name: str) -> bool:
    own = {"scoring": stage.scoring, "match_hands": stage.rules, "closing_minutes": stage.closing_minutes}
    return bool(own.get(name))


def _stage_faults(tournament: Tournament, settings: MatchSettings) -> Iterator[tuple[str, str]]:
    stage, scheme = settings.stage, settings.scheme
    try:
        check_effect(scheme)
    except SchemeError as error:
        yield "scoring", error_text(error)
    if tournament.is_duplicate and (stage.scoring or stage.hands or stage.rules):
        yield "plan", _("In duplicate every stage has the same boards, rules and scoring.")
    tie_breaks = scheme.tie_breaks + scheme.round_robin_tie_breaks
    if not tournament.is_duplicate and any(RULES[each].only_in_duplicate for each in tie_breaks):
        yield "scoring", _("Only duplicate ranks by percentage, matchpoints or board points.")
    if stage.hands and scheme.hand_count and stage.hands != scheme.hand_count:
        yield (
            "plan",
            _("Its scoring already fixes a match at %(count)s hands.") % {"count": scheme.hand_count},
        )
    if stage.rules.get("fixed_level") and scheme.basis == Basis.LEVELS:
        yield "plan", _("Levels decide its matches, so they cannot be played at one fixed level.")
    if scheme.highest_level and settings.rules.ace_attempts:
        yield "scoring", _("Play goes on past A, so the rules cannot also limit the tries at passing it.")
    if settings.closing_minutes and settings.closing_minutes >= (settings.minutes or 0):
        yield "closing_minutes", _("The match needs a time limit that is longer than these last minutes.")
    if tournament.is_online:
        yield from _online_faults(settings)


def _online_faults(settings: MatchSettings) -> Iterator[tuple[str, str]]:
    if settings.rules.fixed_level and not (settings.hand_limit or settings.minutes):
        yield (
            "match_hands",
            _("At one fixed level nobody passes A, so a match needs a limit on hands or time."),
        )
    if settings.scheme.highest_level:
        yield "scoring", _("Online tables end a match when a side passes A. Levels past A need real cards.")
    is_settled_by_the_table = settings.scheme.equal_levels in (
        EqualLevels.FIRST_TO_LEVEL,
        EqualLevels.EXTRA_HAND,
    ) or (settings.plays_extra_hand and not settings.scheme.extra_hand_counts)
    if is_settled_by_the_table and not settings.counts_as_a_table_does:
        yield "scoring", _("Online tables can settle a tie in this way only if hands are worth 3, 2 and 1.")
    if settings.scheme.equal_levels == EqualLevels.CUT:
        yield "scoring", _("Online tables cannot cut the cards. Choose another way to settle equal levels.")


def check_prizes(tournament: Tournament) -> None:
    """Refuses a prize that the plan gives nobody a way to win."""
    plan = tournament.stage_plans
    for band in tournament.bands:
        stages = plan[band.stage - 1 : band.stage] if band.stage else plan
        if not stages:
            raise InvalidSettings(
                {"prizes": [_("The plan has no stage %(number)s.") % {"number": band.stage}]}
            )
        if band.among == Among.GROUP and not any(stage.has_groups for stage in stages):
            message = _("“%(prize)s” is given in each group, and there are no groups.")
            raise InvalidSettings({"prizes": [message % {"prize": band.name}]})


def check_logo(tournament: Tournament) -> None:
    if not default_storage.exists(logo_file(tournament.logo)):
        raise InvalidSettings({"logo": [_("There is no such logo. Upload the picture first.")]})
