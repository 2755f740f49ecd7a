"""What a round is called: "Round 2", "Group stage, round 2", "The semi-finals"."""

from collections.abc import Sequence

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tournaments.formats.phases import Finals, Phase
from tournaments.formats.plan import Plan
from tournaments.wording.labels import group_name
from tournaments.wording.plans import SYSTEM_NAMES, stage_name

_FINALS: dict[str, object] = {
    Finals.FINAL: _("The final"),
    Finals.SEMI_FINALS: _("The semi-finals"),
    Finals.QUARTER_FINALS: _("The quarter-finals"),
    Finals.THIRD_PLACE: _("The third-place match"),
    Finals.GRAND_FINAL: _("The grand final"),
    Finals.RESET: _("The second grand final"),
}


def round_title(plan: Plan, number: int, phases: Sequence[Phase], *, in_sentence: bool = False) -> str:
    """Stages that play side by side share a title only if they are at the same one of their finals."""
    finals = {phase.finals for phase in phases}
    if len(phases) == 1 and _needs_its_stage(plan, number, phases[0]):
        return phase_title(plan, phases[0])
    if len(finals) == 1 and any(finals):
        title = str(_FINALS[finals.pop()])
    else:
        title = gettext("Round %(number)s") % {"number": number}
    return title[0].lower() + title[1:] if in_sentence else title


def phase_title(plan: Plan, phase: Phase) -> str:
    """It tells the stage from the others."""
    name = stage_name(plan[phase.stage - 1])
    if phase.finals:
        parts = [name] if _has_own_name(plan, phase) else []
        return " · ".join(dict.fromkeys([*parts, str(_FINALS[phase.finals])]))
    if phase.group:
        name = f"{name} · {group_name(phase.group)}" if len(plan) > 1 else group_name(phase.group)
    return gettext("%(stage)s, round %(number)s") % {"stage": name, "number": phase.nth}


def _needs_its_stage(plan: Plan, number: int, phase: Phase) -> bool:
    if phase.group or (len(plan) > 1 and _has_own_name(plan, phase)):
        return True
    return not phase.finals and phase.nth != number


def _has_own_name(plan: Plan, phase: Phase) -> bool:
    stage = plan[phase.stage - 1]
    return stage_name(stage) != str(SYSTEM_NAMES[stage.system])
