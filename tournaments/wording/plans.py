"""The words for a plan: its stages, and why one cannot be played."""

from collections import Counter
from dataclasses import replace

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tournaments.formats.plan import Draw, Plan, StagePlan, System

SYSTEM_NAMES = {
    System.SWISS: _("Swiss"),
    System.ROUND_ROBIN: _("Round robin"),
    System.KNOCKOUT: _("Knockout"),
    System.DOUBLE_KNOCKOUT: _("Double knockout"),
    System.INDIVIDUAL: _("Individual event"),
    System.CLUB_MATCH: _("Club against club"),
}

# By the codes of `PlanError`. `errors.error_text` puts the stage's number in front.
PLAN_ERRORS = {
    "bad_plan": _("A plan is a list of 1 to %(most)s stages."),
    "system_required": _("Give its system: one of %(systems)s."),
    "unknown_key": _("A stage has no setting called %(key)s."),
    "bad_value": _("%(key)s cannot be %(value)s."),
    "bad_draw": _("This system cannot be drawn by %(value)s. Choose from: %(draws)s."),
    "key_not_for_system": _("%(key)s does nothing in this system."),
    "takes_later_stage": _("It can take its entries only from an earlier stage."),
    "source_has_no_groups": _("It takes places in each group, from a stage that has no groups."),
    "individuals_and_pairs": _("Individuals and pairs cannot play in one tournament."),
    "groups_given_twice": _("Give the number of groups, their size, or divisions: only one of these."),
    "needs_groups": _("It has no groups to deal, or to play in turn."),
    "advance_needs_lot": _("Only rounds that are drawn by lot can be drawn in advance."),
    "cannot_keep_apart": _("Its draw leaves no choice of opponents, so it cannot keep clubs apart."),
    "carry_between_bases": _("Points cannot be carried between levels and hand points."),
    "carry_into_knockout": _("Points carried into a knockout would count for nothing."),
    "third_place_without_final": _("It stops before its final, so it has no match for third place."),
    "survivors_not_halved": _(
        "A bracket can stop at 2, 4, 8, 16… survivors. For other numbers, draw by lot."
    ),
    "survivors_not_parted": _("It stops with more survivors than a later stage takes from the top."),
    "places_taken_twice": _("It takes places that stage %(other)s also takes."),
    "division_twice": _("It is open to the same entries as stage %(other)s."),
    "no_stage_for_division": _("Some entries are in the division “%(division)s”, and no stage is for it."),
    "division_required": _("Every stage is for a division, and some entries have none."),
    "too_few_places": _("It takes place %(place)s of stage %(source)s, which has only %(count)s entries."),
    "too_few_places_in_groups": _(
        "It takes place %(place)s in each group of stage %(source)s, whose largest has %(count)s entries."
    ),
    "stage_too_small": _("It needs at least %(needed)s entries, and would have %(count)s."),
    "stage_groups_too_small": _("%(count)s entries cannot make %(groups)s groups of %(needed)s or more."),
    "stage_too_large": _("This system takes at most %(most)s entries, and it would have %(count)s."),
    "too_many_rounds": _(
        "%(count)s entries can play at most %(most)s rounds without repeats, and it has %(rounds)s."
    ),
    "nobody_goes_out": _(
        "It stops at %(survivors)s survivors, and has only %(count)s entries to start with."
    ),
}


def stage_name(stage: StagePlan) -> str:
    """The organiser's name for it, or one that tells it from the stages that it is played beside."""
    if stage.name:
        return stage.name
    name = str(SYSTEM_NAMES[stage.system])
    if stage.is_round_robin and stage.has_groups:
        name = gettext("Group stage")
    if stage.system == System.SWISS and stage.draw == Draw.LOT:
        name = gettext("Rounds by lot")
    if stage.only_division:
        name = f"{stage.only_division} · {name}"
    if len(stage.takes) == 1 and (take := stage.takes[0]).first > 1 and not take.per_group:
        places = {"name": name, "first": take.first, "last": take.last}
        if take.last is None:
            return gettext("%(name)s, from place %(first)s") % places
        return gettext("%(name)s, places %(first)s–%(last)s") % places
    return name


def plan_name(plan: Plan, *, teams: bool = False) -> str:
    """Such as "Swiss → Knockout". Stages that are played side by side are one step."""
    depths: dict[int, int] = {}
    steps: dict[int, dict[str, None]] = {}
    for stage in plan:
        depth = depths[stage.number] = max((depths[take.stage] + 1 for take in stage.takes), default=0)
        bare = replace(stage, takes=(), division="", source_division="")
        steps.setdefault(depth, {})[stage_name(bare)] = None
    name = " → ".join(" / ".join(names) for names in steps.values())
    return " · ".join([gettext("Team event"), name]) if teams else name


def stage_names(plan: Plan) -> dict[int, str]:
    """Stages that would have the same name are told apart by their numbers."""
    names = {stage.number: stage_name(stage) for stage in plan}
    counts = Counter(names.values())
    return {
        number: name
        if counts[name] == 1
        else gettext("%(name)s (stage %(number)s)") % {"name": name, "number": number}
        for number, name in names.items()
    }
