"""The sheet's sections, in their usual order."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import TypeVar

from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from tournaments.models import Format, Tournament
from tournaments.models.match_settings import MatchSettings
from tournaments.regulations import _play, _ranking, _scoring
from tournaments.regulations._ranking import labelled
from tournaments.regulations._stages import stage_lines
from tournaments.wording.plans import stage_name
from tournaments.wording.prizes import listed, sentences

_T = TypeVar("_T")


@dataclass(frozen=True, slots=True)
class Clause:
    """`lines` are its numbered parts. The first row of its `table` is the headings."""

    text: str
    lines: Sequence[str] = ()
    table: _scoring.Table = ()


@dataclass(frozen=True, slots=True)
class Section:
    """`is_own` marks the organiser's words, which keep their own numbering."""

    key: str
    heading: str
    clauses: list[Clause]
    is_own: bool = False


@dataclass(frozen=True, slots=True)
class Regulations:
    title: str
    introduction: str
    sections: list[Section]


def regulations_of(tournament: Tournament) -> Regulations:
    """In the reader's language. A section with nothing to say is left out."""
    stages = [tournament.match_settings(stage.number) for stage in tournament.stage_plans]

    def topics(of: Callable[[Tournament, MatchSettings], list[str]]) -> list[str]:
        by_topic = zip(*(of(tournament, each) for each in stages), strict=True)
        return [_for(who, text) for texts in by_topic for who, text in _by_stages(texts)]

    worked = _("Examples, with the first side's points first:")
    examples = [
        Clause(_for(who, worked), table=table)
        for who, table in _by_stages([_scoring.examples(tournament, each) for each in stages])
    ]
    clocks = _play.online_clocks(tournament) if tournament.is_online else ""
    sections = [
        _own("hosted_by", pgettext("regulations", "Hosted by"), tournament.hosted_by or tournament.club.name),
        _own("organised_by", pgettext("regulations", "Organised by"), tournament.organised_by),
        _own("sponsor", pgettext("regulations", "Sponsor"), tournament.sponsor),
        _written("time_and_place", pgettext("regulations", "Time and place"), _time_and_place(tournament)),
        _own("eligibility", pgettext("regulations", "Who may enter"), tournament.eligibility),
        _written(
            "entries", pgettext("regulations", "Entries"), [_entries(tournament), tournament.how_to_enter]
        ),
        _written("stages", pgettext("regulations", "Format"), _stages(tournament, stages)),
        _written(
            "play",
            pgettext("regulations", "Rules of play"),
            [_play.rule_book(tournament), *topics(_play.play_topics), clocks],
        ),
        _written(
            "scoring", pgettext("regulations", "Scoring"), [*topics(_scoring.scoring_topics), *examples]
        ),
        _written(
            "ranking",
            pgettext("regulations", "Places"),
            [*topics(_ranking.ranking_topics), *_ranking.ranking_notes(tournament, stages)],
        ),
        _written("prizes", pgettext("regulations", "Prizes"), _ranking.prize_lines(tournament)),
        _written(
            "conduct",
            pgettext("regulations", "Absence, penalties and appeals"),
            [*topics(_scoring.conduct_topics), _appeals(tournament)],
        ),
        _own("other_rules", pgettext("regulations", "Other rules"), tournament.other_rules),
        _own("contact", pgettext("regulations", "Contact"), tournament.contact),
    ]
    title = _("%(name)s: regulations") % {"name": tournament.name}
    return Regulations(title, tournament.description, [each for each in sections if each.clauses])


def _own(key: str, heading: str, text: str) -> Section:
    return Section(key, heading, [Clause(line) for line in text.splitlines() if line.strip()], is_own=True)


def _written(key: str, heading: str, clauses: Iterable[Clause | str]) -> Section:
    return Section(
        key, heading, [Clause(each) if isinstance(each, str) else each for each in clauses if each]
    )


def _by_stages(values: Sequence[_T]) -> Iterator[tuple[str, _T]]:
    """Each different value, with the names of the stages that have it. With no names, they all have."""
    for value in filter(None, dict.fromkeys(values)):
        numbers = [number for number, own in enumerate(values, 1) if own == value]
        who = _("Stage %(number)s") % {"number": listed(numbers)}
        yield "" if len(numbers) == len(values) else who, value


def _for(who: str, text: str) -> str:
    return _("(%(stages)s) %(text)s") % {"stages": who, "text": text} if who else text


def _time_and_place(tournament: Tournament) -> Iterator[str]:
    days = sorted({day for stage in tournament.stage_plans for day in stage.dates})
    if not all(stage.dates for stage in tournament.stage_plans if stage.is_opening):
        days = sorted({tournament.date, *days})
    when = date_format(days[0])
    if len(days) > 1:
        when = _("%(first)s to %(last)s") % {"first": when, "last": date_format(days[-1])}
    yield labelled(pgettext("regulations", "Date"), when)
    if where := listed(filter(None, (tournament.is_online and _("Online"), tournament.venue))):
        yield labelled(pgettext("regulations", "Venue"), where)


def _entries(tournament: Tournament) -> str:
    kind = _("Players enter as pairs, and keep their partners.")
    if tournament.format == Format.INDIVIDUAL:
        kind = _("Players enter alone.")
    elif tournament.format == Format.TEAM:
        kind = _(
            "Players enter as teams of %(players)s, and two teams meet at %(tables)s tables. A team that is "
            "short of a pair forfeits its last table."
        ) % {"players": tournament.players_per_entry, "tables": tournament.tables_per_meeting}
    limit = _("There is room for %(count)s entries; later ones join a waiting list.") % {
        "count": tournament.capacity
    }
    check_in = _("Only entries that have checked in are drawn.")
    quota = _("One workplace may have at most %(count)s entries.") % {"count": tournament.workplace_quota}
    alone = _("Anyone without a partner may sign up alone, and the organiser pairs them.")
    return sentences(
        [
            kind,
            alone if tournament.signup_alone and tournament.players_per_entry > 1 else "",
            limit if tournament.capacity else "",
            quota if tournament.workplace_quota else "",
            _("Entry fee: %(fee)s.") % {"fee": tournament.entry_fee} if tournament.entry_fee else "",
            check_in if tournament.requires_check_in else "",
        ]
    )


def _stages(tournament: Tournament, stages: Sequence[MatchSettings]) -> Iterator[Clause | str]:
    plan = tournament.stage_plans
    for each in stages:
        stage, lines = each.stage, stage_lines(plan, each)
        name = stage_name(stage)
        if len(plan) > 1:
            name = labelled(_("Stage %(number)s") % {"number": stage.number}, name)
        yield from [Clause(name, lines)] if len(plan) > 1 or stage.name else lines
    if tournament.tables_per_meeting > 1 and not tournament.is_duplicate:
        yield _("Each table is scored by itself, and its points go to the team.")
        if any(stage.is_knockout for stage in plan):
            yield _(
                "In a knockout the teams' match points decide, then their level points, then one more hand."
            )


def _appeals(tournament: Tournament) -> str:
    if not tournament.appeal_minutes:
        return ""
    return _("A result may be disputed, or a ruling appealed, up to %(minutes)s minutes after its round.") % {
        "minutes": tournament.appeal_minutes
    }
