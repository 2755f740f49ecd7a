"""Who gets which prize. Every page, file and reply that names a winner reads it here."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from django.utils.translation import gettext as _

from tournaments.formats.awards import Among, Band, award_bands, by_contest, last_group_stages
from tournaments.formats.plan import survivors_of
from tournaments.formats.results import EntryId
from tournaments.models import Entry, Tournament
from tournaments.selectors.club_totals import club_totals_of
from tournaments.selectors.contenders import by_division, contenders, places_among
from tournaments.selectors.progress import has_rounds_left
from tournaments.selectors.standings import Standing, Standings, standings_of
from tournaments.wording.labels import group_name
from tournaments.wording.plans import stage_name
from tournaments.wording.prizes import bands_of, contest_name, listed


@dataclass(frozen=True, slots=True)
class Prize:
    """One winner: an `entry`, or for a club's prize only a `club`.

    `contest` names the group, division or category, and is empty for the whole field. `place` is the
    winner's place there. With `is_over_the_edge`, more share that place than the prize has room for.
    """

    name: str
    among: Among
    contest: str
    place: int
    entry: Entry | None
    club: str
    is_shared: bool
    is_over_the_edge: bool

    @property
    def place_text(self) -> str:
        return _("%(place)s (shared)") % {"place": self.place} if self.is_shared else str(self.place)

    @property
    def title(self) -> str:
        """Such as "Group A · First prize". A name such as 女子冠军 needs no 女子 before it."""
        is_named = not self.contest or (len(self.contest) > 1 and self.name.startswith(self.contest))
        return self.name if is_named else f"{self.contest} · {self.name}"


class Caution(NamedTuple):
    """Something to know before the prizes are handed out."""

    code: str
    message: str


@dataclass(frozen=True, slots=True)
class PrizeList:
    """`prizes` are in the order of the settings, and best first. `contenders` are all who could win one."""

    prizes: list[Prize]
    warnings: list[Caution]
    contenders: list[Entry]


def prizes_of(tournament: Tournament) -> PrizeList:
    """With none set, the first three places win. A prize that a knockout has yet to decide is left out."""
    standings = standings_of(tournament)
    field = contenders(tournament, standings)
    competing = {row.entry.pk for row in field}
    # A share of the field is of all who were drawn, so that one's absence costs no other its prize.
    drawn = [row for row in standings.rows if row.entry.pk in competing or _was_drawn(row)]
    is_unplayed = bool(standings.after_round) and has_rounds_left(tournament)
    prizes: list[Prize] = []
    warnings = list(_progress_warnings(tournament, is_unplayed))
    for bands in by_contest(bands_of(tournament)):
        if bands[0].among == Among.CLUBS:
            won = _club_prizes(tournament, standings, bands)
            contests = [won] if won else []
        else:
            contests = []
            for name, everyone in _contests(tournament, standings, drawn, bands[0]).items():
                rows = [row for row in everyone if row.entry.pk in competing]
                won, is_open = _entry_prizes(name, rows, bands, _undecided(tournament, rows), len(everyone))
                contests.append(won)
                if is_open:
                    message = _("The knockout has not decided some places, so their prizes are left out.")
                    warnings.append(Caution("undecided", message))
        prizes += [prize for won in contests for prize in won]
        if field and not contests:
            message = _("Nobody competes for “%(prize)s” (%(contest)s).")
            names = {"prize": bands[0].name, "contest": contest_name(tournament, bands[0])}
            warnings.append(Caution("no_contenders", message % names))
    warnings += _winner_warnings(prizes)
    return PrizeList(prizes, list(dict.fromkeys(warnings)), [row.entry for row in field])


def _was_drawn(row: Standing) -> bool:
    has_played = row.in_knockout or any((row.wins, row.draws, row.losses, row.byes))
    return has_played and row.entry.status != Entry.Status.DISQUALIFIED


def _contests(
    tournament: Tournament, standings: Standings, field: list[Standing], band: Band
) -> Mapping[str, list[Standing]]:
    """The rows of each set of entries that has these prizes to itself, by its name."""
    competing = {row.entry.pk for row in field}
    numbers = [band.stage] if band.stage else []
    if band.among == Among.GROUP:
        numbers = numbers or last_group_stages(tournament.stage_plans)
    tables = [table for table in standings.stages if table.stage.number in numbers]
    orders: list[tuple[list[str], list[Standing]]] = []
    if band.among != Among.GROUP and not band.stage:
        orders.append(([], field))
    for table in tables:
        stage = stage_name(table.stage) if band.stage or len(tables) > 1 else ""
        if len(tables) > 1 and [stage_name(each.stage) for each in tables].count(stage) > 1:
            stage = f"{stage} {table.stage.number}"
        if band.among == Among.GROUP:
            orders += [([stage, group_name(number)], rows) for number, rows in table.groups.items()]
        else:
            orders.append(([stage], table.rows))
    contests: dict[str, list[Standing]] = {}
    for names, rows in orders:
        for division, own in by_division(tournament, (r for r in rows if r.entry.pk in competing)).items():
            for row in own:
                part = (
                    getattr(row.entry, band.among) if band.among in (Among.DIVISION, Among.CATEGORY) else None
                )
                if part is None or (part and band.only in ("", part)):
                    own_division = "" if any(division in name for name in names) else division
                    name = " · ".join(dict.fromkeys(filter(None, (own_division, *names, part))))
                    contests.setdefault(name, []).append(row)
    return contests


def _undecided(tournament: Tournament, rows: Sequence[Standing]) -> set[EntryId]:
    """Those still in a knockout, or left in one that was ended before it had its winner."""
    plan = tournament.stage_plans
    undecided = {row.entry.pk for row in rows if row.still_in}
    sharing = Counter((row.reached, row.rank) for row in rows if row.in_knockout)
    for row in rows:
        stage = plan[row.reached - 1]
        has_one_winner = not (stage.has_groups or stage.rounds) and survivors_of(plan, stage) == 1
        if row.in_knockout and row.rank == 1 and has_one_winner and sharing[row.reached, 1] > 1:
            undecided.add(row.entry.pk)
    return undecided


def _entry_prizes(
    contest: str, rows: Sequence[Standing], bands: Sequence[Band], undecided: set[EntryId], field: int
) -> tuple[list[Prize], bool]:
    """The prizes that are settled, and whether any is not."""
    entries = {row.entry.pk: row.entry for row in rows}
    places = places_among(rows)
    sharing = Counter(places.values())
    # Those who are still in may yet take any of these places.
    best = min((places[entry] for entry in undecided), default=0)
    worst = max((places[entry] + sharing[places[entry]] - 1 for entry in undecided), default=0)
    prizes, is_open = [], False
    for awarded in award_bands(places, bands, field):
        band, over = awarded.band, set(awarded.over_the_edge)
        for pk in awarded.winners:
            if pk in undecided and not awarded.first <= best <= worst <= awarded.last:
                is_open = True
                continue
            entry, place = entries[pk], places[pk]
            prizes.append(
                Prize(
                    band.name, band.among, contest, place, entry, entry.club, sharing[place] > 1, pk in over
                )
            )
    return prizes, is_open


def _club_prizes(tournament: Tournament, standings: Standings, bands: Sequence[Band]) -> list[Prize]:
    ranks = {total.club: total.rank for total in club_totals_of(tournament, standings) if total.rank}
    sharing, contest = Counter(ranks.values()), contest_name(tournament, bands[0])
    return [
        Prize(
            awarded.band.name,
            Among.CLUBS,
            contest,
            ranks[club],
            None,
            club,
            sharing[ranks[club]] > 1,
            club in awarded.over_the_edge,
        )
        for awarded in award_bands(ranks, bands)
        for club in awarded.winners
    ]


def _progress_warnings(tournament: Tournament, is_unplayed: bool) -> Iterator[Caution]:
    if tournament.is_cancelled:
        yield Caution("cancelled", _("The tournament has been cancelled."))
    elif not tournament.finished_at:
        yield Caution("not_finished", _("The tournament is not over, so the places may still change."))
    elif is_unplayed:
        yield Caution("finished_early", _("The tournament was finished before its last round was played."))


def _winner_warnings(prizes: Sequence[Prize]) -> Iterator[Caution]:
    ties = Counter((prize.title, prize.place) for prize in prizes if prize.is_over_the_edge)
    for (title, place), count in ties.items():
        message = _(
            "%(count)s share place %(place)s, more than “%(prize)s” has room for. All of them get it."
        )
        yield Caution("tie_over_the_edge", message % {"count": count, "place": place, "prize": title})
    if leavers := sorted({each.entry.number for each in prizes if each.entry and not each.entry.is_active}):
        message = _("These entries left before the end, and keep their prizes: No. %(numbers)s.")
        yield Caution("leaver", message % {"numbers": listed(map(str, leavers))})
