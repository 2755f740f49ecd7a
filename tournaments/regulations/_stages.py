"""Who plays a stage, and how it is drawn."""

from collections.abc import Iterator

from django.utils.formats import date_format
from django.utils.translation import gettext as _

from tournaments.formats.plan import (
    Apart,
    Deal,
    Draw,
    FirstRound,
    Plan,
    StagePlan,
    System,
    survivors_of,
    takes_from,
)
from tournaments.formats.systems import SYSTEMS
from tournaments.models.match_settings import MatchSettings
from tournaments.wording.labels import points_text
from tournaments.wording.prizes import listed, sentences
from tournaments.wording.stage_summary import taken_text


def stage_lines(plan: Plan, settings: MatchSettings) -> list[str]:
    """A paragraph each for its entries, its groups, its system and its days."""
    stage = settings.stage
    paragraphs = (_entries(plan, settings), _groups(stage), _system(plan, stage), _apart(stage), _days(stage))
    return [text for text in map(sentences, paragraphs) if text]


def _entries(plan: Plan, settings: MatchSettings) -> Iterator[str]:
    stage = settings.stage
    if stage.division:
        yield _("It is for the division “%(division)s”.") % {"division": stage.division}
    for take in stage.takes:
        yield _("It takes %(entries)s.") % {"entries": taken_text(take)}
        if take.carry == 1:
            yield _("They bring all their points with them.")
        elif take.carry:
            yield _("They bring %(share)s%% of their points with them, rounded to two decimals.") % {
                "share": points_text(take.carry * 100)
            }
        elif not stage.is_knockout:
            yield _("They bring no points with them.")
    if stage.takes and settings.scheme.replace_qualifiers:
        yield _("If a qualifier withdraws before the draw, the next in the standings takes its place.")
    elif stage.takes:
        yield _("A qualifier that withdraws is not replaced.")


def _groups(stage: StagePlan) -> Iterator[str]:
    if not stage.has_groups:
        return
    if stage.group_size:
        yield _("It is played in groups of at most %(count)s.") % {"count": stage.group_size}
    elif stage.groups > 1:
        yield _("It is played in %(count)s groups.") % {"count": stage.groups}
    yield {
        Deal.SEED: _("The groups are dealt by seed, there and back."),
        Deal.LOT: _("The groups are drawn by lot."),
        Deal.POTS: _("The entries are put into pots by rank, and each pot is drawn into different groups."),
        Deal.HAND: _("The organisers announce the groups."),
        Deal.DIVISION: _("Each division plays as a group of its own."),
    }[stage.deal]
    if stage.in_turn:
        yield _("Each group plays all its rounds before the next begins.")


def _system(plan: Plan, stage: StagePlan) -> Iterator[str]:
    yield {
        System.SWISS: _("Nobody is knocked out, and no two meet twice."),
        System.ROUND_ROBIN: _("It is a round robin: everyone meets everyone."),
        System.KNOCKOUT: _("It is a knockout: the winners go on, and the losers are out."),
        System.DOUBLE_KNOCKOUT: _(
            "It is a double knockout: a first loss leads to the losers' bracket, and a second is the end. "
            "If the unbeaten finalist loses the final, it is played once more."
        ),
        System.INDIVIDUAL: _(
            "Partners and opponents are drawn anew each round, and no two are partners twice. Both partners "
            "get their side's points."
        ),
        System.CLUB_MATCH: _("Club plays club: each entry meets every entry of the other clubs."),
    }[stage.system]
    if stage.double:
        yield _("They meet twice, and change sides for the second match.")
    if stage.rounds:
        yield _("Number of rounds: %(count)s.") % {"count": stage.rounds}
    elif SYSTEMS[stage.system].is_open_ended:
        yield _("The number of rounds goes by the number of entries, and is announced with the first draw.")
    yield from _draw(stage)
    if stage.system == System.SWISS or (stage.is_knockout and stage.draw == Draw.LOT):
        yield _("With an odd number, one entry has a bye.")
    if stage.in_advance:
        yield _("All rounds are drawn and published before play.")
    if stage.is_knockout:
        yield from _knockout_end(plan, stage)


def _draw(stage: StagePlan) -> Iterator[str]:
    is_drawn = stage.first_round == FirstRound.DRAWN
    if stage.draw == Draw.LOT:
        if stage.system != System.INDIVIDUAL:
            yield _("Opponents are drawn by lot in every round.")
    elif stage.draw == Draw.BRACKET and is_drawn:
        yield _("Places in the bracket are drawn by lot, once.")
    elif stage.draw == Draw.BRACKET and stage.takes:
        yield _("Places in the bracket go by the earlier standings, and any byes to the best.")
    elif stage.draw == Draw.BRACKET:
        yield _("Places in the bracket go by seed or else by entry number, and any byes to the first.")
    elif stage.draw == Draw.SCHEDULE:
        if is_drawn:
            yield _("Places in the schedule are drawn by lot.")
    else:
        if is_drawn:
            yield _("The first round is drawn by lot.")
        else:
            yield _("The first round sets first against last, by seed or else by entry number.")
        yield {
            Draw.SCORE: _("In each later round, entries meet those nearest to them in the standings."),
            Draw.LOT_WITHIN_SCORE: _(
                "In each later round, entries with the same score draw lots among themselves."
            ),
        }[stage.draw]


def _knockout_end(plan: Plan, stage: StagePlan) -> Iterator[str]:
    if stage.third_place:
        yield _("The beaten semi-finalists play for third place.")
    if stage.survivors:
        yield _("It stops when %(count)s are left.") % {"count": stage.survivors}
    elif takes_from(plan, stage.number) and survivors_of(plan, stage) > 1:
        yield _("It stops once the later stages know their entries.")


def _apart(stage: StagePlan) -> Iterator[str]:
    yield {
        Apart.NO: "",
        Apart.PREFER: _("Entries of one club are kept apart where the draw allows."),
        Apart.STRICT: _("Entries of one club are not drawn together."),
    }[stage.apart]


def _days(stage: StagePlan) -> Iterator[str]:
    days = {"days": listed(date_format(day) for day in stage.dates)}
    if len(stage.dates) > 1:
        yield _("Its rounds are spread evenly over these days: %(days)s.") % days
    elif stage.dates:
        yield _("It is played on %(days)s.") % days
