"""A stage's choices in an organiser's words, and the stage as a few plain sentences."""

from collections.abc import Iterator

from django.utils.formats import date_format
from django.utils.translation import gettext, ngettext, pgettext
from django.utils.translation import gettext_lazy as _

from tournaments.formats.plan import Apart, Deal, Draw, FirstRound, PartBy, Plan, StagePlan, System, Take
from tournaments.wording.labels import points_text

METHODS = {
    (System.SWISS, Draw.SCORE): _("Swiss: like scores meet"),
    (System.SWISS, Draw.LOT): _("By lot every round"),
    (System.SWISS, Draw.LOT_WITHIN_SCORE): _("By lot among equal scores"),
    (System.ROUND_ROBIN, Draw.SCHEDULE): _("Round robin"),
    (System.KNOCKOUT, Draw.BRACKET): _("Knockout, on a fixed bracket"),
    (System.KNOCKOUT, Draw.LOT): _("Knockout, drawn afresh each round"),
    (System.DOUBLE_KNOCKOUT, Draw.BRACKET): _("Double knockout"),
    (System.CLUB_MATCH, Draw.SCHEDULE): _("Club against club"),
    (System.INDIVIDUAL, Draw.LOT): _("Individuals, with new partners by lot"),
}
DEALS = {
    Deal.SEED: _("dealt by seed, back and forth"),
    Deal.LOT: _("dealt by lot"),
    Deal.POTS: _("drawn from pots by strength"),
    Deal.HAND: _("dealt by hand"),
}
KEEPING_APART = {
    Apart.NO: _("They may meet"),
    Apart.PREFER: _("Kept apart where possible"),
    Apart.STRICT: _("They never meet"),
}
PARTINGS = {
    PartBy.SHARED: _("They share a place"),
    PartBy.LAST_MATCH: _("The narrower loss ranks higher"),
    PartBy.TIE_BREAKS: _("By their points and tie-breaks"),
    PartBy.SEED: _("The better seed ranks higher"),
}


def stage_summary(stage: StagePlan, plan: Plan) -> str:
    """Who plays it and how, and then whatever else is not as usual."""
    sentences = [*_who(stage, plan), *_groups(stage), _how(stage), *_options(stage), *_own_settings(stage)]
    stop = pgettext("end of a sentence", "%(sentence)s. ")
    return "".join(stop % {"sentence": each} for each in sentences).strip()


def _joined(parts: Iterator[str] | list[str]) -> str:
    return pgettext("between amounts", ", ").join(parts)


def _who(stage: StagePlan, plan: Plan) -> Iterator[str]:
    division = {"division": stage.division}
    if stage.takes:
        yield gettext("Played by %(entries)s") % {
            "entries": _joined([taken_text(take) for take in stage.takes])
        }
        if stage.division:
            yield gettext("Places are counted within the division “%(division)s”") % division
    elif stage.division:
        yield gettext("The division “%(division)s” plays") % division
    elif sum(each.is_opening for each in plan) > 1:
        yield gettext("All other entries play")
    else:
        yield gettext("Every entry plays")
    for take in stage.takes:
        if take.carry:
            share = {"percent": points_text(take.carry * 100), "stage": take.stage}
            yield gettext("They bring %(percent)s%% of their points from stage %(stage)s") % share


def taken_text(take: Take) -> str:
    """Such as "the top 4 in stage 1". The regulations say it in the same words."""
    places = {"first": take.first, "last": take.last}
    if take.last is None:
        which = gettext("everyone") if take.first == 1 else gettext("place %(first)s and below") % places
    elif take.first == take.last:
        which = gettext("place %(first)s") % places
    else:
        which = (
            gettext("the top %(last)s") if take.first == 1 else gettext("places %(first)s–%(last)s")
        ) % places
    values = {"which": which, "stage": take.stage}
    if take.per_group:
        return gettext("%(which)s in each group of stage %(stage)s") % values
    return gettext("%(which)s in stage %(stage)s") % values


def _groups(stage: StagePlan) -> Iterator[str]:
    if stage.deal == Deal.DIVISION:
        yield gettext("Each division plays by itself")
    elif stage.group_size:
        yield gettext("Groups of up to %(size)s, %(deal)s") % {
            "size": stage.group_size,
            "deal": DEALS[stage.deal],
        }
    elif stage.has_groups:
        yield gettext("%(count)s groups, %(deal)s") % {"count": stage.groups, "deal": DEALS[stage.deal]}
    if stage.in_turn:
        yield gettext("The groups play one after another")


def _how(stage: StagePlan) -> str:
    parts = [str(METHODS[stage.system, stage.draw])]
    if stage.rounds:
        parts.append(ngettext("%(count)s round", "%(count)s rounds", stage.rounds) % {"count": stage.rounds})
    if stage.double:
        parts.append(gettext("everyone meets twice"))
    if stage.survivors:
        parts.append(gettext("until %(count)s are left") % {"count": stage.survivors})
    if stage.third_place:
        parts.append(gettext("with a match for third place"))
    return _joined(parts)


def _options(stage: StagePlan) -> Iterator[str]:
    if stage.first_round == FirstRound.DRAWN and stage.draw != Draw.LOT:
        yield gettext("The first round is drawn by lot")
    if stage.in_advance:
        yield gettext("All rounds are drawn before play")
    if stage.apart == Apart.PREFER:
        yield gettext("Club-mates are kept apart where possible")
    if stage.apart == Apart.STRICT:
        yield gettext("Club-mates are strictly kept apart")
    if stage.part_by != PartBy.SHARED:
        yield gettext("Those who go out together: %(rule)s") % {"rule": PARTINGS[stage.part_by]}
    if stage.dates:
        yield gettext("Played on %(days)s") % {"days": _joined([date_format(day) for day in stage.dates])}


def _own_settings(stage: StagePlan) -> Iterator[str]:
    if stage.minutes:
        yield gettext("A match lasts %(minutes)s minutes") % {"minutes": stage.minutes}
    if stage.closing_minutes:
        yield gettext("No hand begins in the last %(minutes)s minutes") % {"minutes": stage.closing_minutes}
    if stage.hands:
        yield ngettext("At most %(count)s hand", "At most %(count)s hands", stage.hands) % {
            "count": stage.hands
        }
    if stage.rules:
        yield gettext("It has rules of play of its own")
    if stage.scoring:
        yield gettext("It has scoring of its own")
