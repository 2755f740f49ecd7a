"""The words for prizes and club totals."""

from collections.abc import Iterable, Sequence
from typing import Protocol

from django.utils.translation import gettext, pgettext
from django.utils.translation import gettext_lazy as _

from tournaments.formats.awards import Among, Band
from tournaments.formats.club_totals import By, ClubRule, ClubTotal, Then, TooFew
from tournaments.formats.plan import Plan
from tournaments.wording.labels import points_text
from tournaments.wording.plans import stage_name

AMONG = {
    Among.ALL: _("The whole field"),
    Among.GROUP: _("Each group"),
    Among.DIVISION: _("Each division"),
    Among.CATEGORY: _("Each category"),
    Among.CLUBS: _("Club totals"),
}

CLUB_METHODS = {
    By.PLACE_POINTS: _("Points for places"),
    By.PLACES: _("Sum of places"),
    By.MATCH_POINTS: _("Sum of match points"),
    By.LEVEL_POINTS: _("Sum of level points"),
}

CLUB_TIES = {
    Then.BEST_PLACE: _("The better place"),
    Then.LEVEL_DIFFERENCE: _("Level difference"),
    Then.LEVEL_POINTS: _("Level points"),
}

TOO_FEW = {
    TooFew.COUNT: _("Is ranked on what it has"),
    TooFew.AFTER: _("Comes after the full clubs"),
    TooFew.UNRANKED: _("Is not ranked"),
}


class _Event(Protocol):
    @property
    def bands(self) -> list[Band]: ...
    @property
    def stage_plans(self) -> Plan: ...


def listed(words: Iterable[object]) -> str:
    return pgettext("between items of a list", ", ").join(map(str, words))


def sentences(parts: Iterable[str]) -> str:
    """Chinese has no space between sentences."""
    return "".join(part if part.endswith(("。", "：")) else f"{part} " for part in parts if part).strip()


def bands_of(event: _Event) -> Sequence[Band]:
    """The prizes in force: with none set, the first three places."""
    first_three = (gettext("Champion"), gettext("Runner-up"), gettext("Third place"))
    return event.bands or [Band(name, 1) for name in first_three]


def contest_name(event: _Event, band: Band) -> str:
    """Who competes for a prize."""
    who = band.only or str(AMONG[band.among])
    if not band.stage:
        return who
    stage = gettext("Stage %(number)s") % {"number": band.stage}
    if band.stage <= len(event.stage_plans):
        stage = f"{stage} · {stage_name(event.stage_plans[band.stage - 1])}"
    return stage if band.among == Among.ALL else f"{stage} · {who}"


def club_rule_text(rule: ClubRule) -> str:
    """The whole method, for the foot of a table and for the regulations."""
    methods = {
        By.PLACE_POINTS: gettext(
            "From first place down, an entry earns its club %(points)s points, and the highest total wins."
        )
        % {"points": listed(map(points_text, rule.points))},
        By.PLACES: gettext("A club's total is the sum of its entries' places, and the lowest wins."),
        By.MATCH_POINTS: gettext(
            "A club's total is the sum of its entries' match points, and the highest wins."
        ),
        By.LEVEL_POINTS: gettext(
            "A club's total is the sum of its entries' level points, and the highest wins."
        ),
    }
    ties = {
        Then.BEST_PLACE: gettext("Of clubs with equal totals, the one with the better place is ahead."),
        Then.LEVEL_DIFFERENCE: gettext("Equal totals go by level difference, and then by the better place."),
        Then.LEVEL_POINTS: gettext("Equal totals go by level points, and then by the better place."),
    }
    best = gettext("Only a club's %(count)s best-placed entries count.") % {"count": rule.best}
    return sentences([methods[rule.by], best if rule.best else "", ties[rule.then], _too_few_text(rule)])


def _too_few_text(rule: ClubRule) -> str:
    if rule.too_few == TooFew.COUNT and rule.by != By.PLACES:
        return gettext("A club with fewer is ranked on what it has.") if rule.best else ""
    texts = {
        TooFew.COUNT: gettext("For %(club)s, each missing entry counts as one below the last place."),
        TooFew.AFTER: gettext("The full clubs come before %(club)s."),
        TooFew.UNRANKED: gettext("No rank is given to %(club)s."),
    }
    club = gettext("a club with fewer entries than the largest")
    if rule.best:
        club = gettext("a club with fewer than %(count)s entries") % {"count": rule.best}
    return texts[rule.too_few] % {"club": club}


def club_table(rule: ClubRule, totals: Sequence[ClubTotal]) -> tuple[list[str], list[list[str]]]:
    """The headings and rows on every surface: the rank, the club, its figures, and the places that count."""
    then = [] if rule.then == Then.BEST_PLACE else [str(CLUB_TIES[rule.then])]
    total = pgettext("sheet", "Total") if rule.by == By.PLACE_POINTS else str(CLUB_METHODS[rule.by])
    headings = [
        pgettext("sheet", "Rank"),
        pgettext("sheet", "Club"),
        total,
        *then,
        gettext("Places that count"),
    ]
    rows = []
    for each in totals:
        places = ", ".join(str(member.place) for member in each.members)
        if each.missing:
            places = gettext("%(places)s (%(count)s short)") % {"places": places, "count": each.missing}
        figures = [points_text(figure) for figure in (each.total, each.then) if figure is not None]
        rows.append([str(each.rank or "–"), each.club, *figures, places])
    return headings, rows
