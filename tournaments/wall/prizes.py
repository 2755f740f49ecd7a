"""Who gets which award, and the clubs' totals (团体总分)."""

from dataclasses import dataclass

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from tournaments.exports import Names
from tournaments.formats.awards import Band, award_bands, club_totals
from tournaments.models import Entry, Tournament
from tournaments.selectors.standings import Standing, standings_of
from tournaments.wall.listings import Cell, Column, Listing, entry_cell, number_cell


@dataclass(frozen=True, slots=True)
class Placing:
    """`award` is empty for an entry that only took part."""

    standing: Standing
    award: str


@dataclass(frozen=True, slots=True)
class Certificate:
    holder: str
    note: str
    award: str
    rank: int | None


def placings(tournament: Tournament) -> list[Placing]:
    """Everyone who took part and was not disqualified, best first. Without bands, the first three win."""
    field = [row for row in standings_of(tournament).rows if _took_part(row)]
    bands = tournament.bands or [Band(name, 1) for name in (_("Champion"), _("Runner-up"), _("Third place"))]
    awarded = award_bands({row.entry.pk: row.rank for row in field if row.rank}, bands)
    awards = {entry: band.name for band, entries in awarded for entry in entries}
    return [Placing(row, awards.get(row.entry.pk, "")) for row in field]


def prize_list(field: list[Placing], names: Names) -> Listing:
    columns = [
        Column(pgettext("sheet", "Award"), "text"),
        Column(pgettext("sheet", "Rank"), "key"),
        Column(pgettext("sheet", "No."), "figure"),
        Column(pgettext("sheet", "Name"), "name"),
        Column(pgettext("sheet", "Club"), "text"),
    ]
    winners = [(placing.award, placing.standing) for placing in field if placing.award]
    rows = [
        [
            Cell(award),
            number_cell(row.rank),
            number_cell(row.entry.number),
            entry_cell(row.entry, names),
            Cell(row.entry.club),
        ]
        for award, row in winners
    ]
    return Listing(_("Prize list"), columns, rows)


def club_list(field: list[Placing], *, by_match_points: bool, best: int | None) -> Listing:
    rows = {placing.standing.entry.pk: placing.standing for placing in field}
    totals = club_totals(
        {pk: row.rank for pk, row in rows.items() if row.rank},
        {pk: row.entry.club for pk, row in rows.items()},
        points={pk: row.match_points for pk, row in rows.items()} if by_match_points else None,
        best=best,
    )
    columns = [
        Column(pgettext("sheet", "Rank"), "key"),
        Column(pgettext("sheet", "Club"), "name"),
        Column(pgettext("sheet", "Total"), "figure"),
        Column(_("Places that count"), "text"),
    ]
    cells = [
        [
            number_cell(total.rank),
            Cell(total.club),
            number_cell(total.points),
            Cell(", ".join(str(rows[pk].rank) for pk in total.entries)),
        ]
        for total in totals
    ]
    return Listing(_("Club totals"), columns, cells)


def certificates(field: list[Placing], *, everyone: bool, each_player: bool) -> list[Certificate]:
    """Always with unmasked names: a certificate is handed to its holder."""
    names = Names(masked=False)
    made = []
    for placing in field:
        entry = placing.standing.entry
        if not (placing.award or everyone):
            continue
        if each_player:
            holders = [Cell(str(player), entry.name or entry.club) for player in entry.members]
        else:
            holders = [Cell(entry.display_name, names.players(entry.members) if entry.name else entry.club)]
        made += [Certificate(*holder, placing.award, placing.standing.rank) for holder in holders]
    return made


def _took_part(row: Standing) -> bool:
    has_played = row.in_knockout or any((row.wins, row.draws, row.losses, row.byes))
    return has_played and row.entry.status != Entry.Status.DISQUALIFIED
