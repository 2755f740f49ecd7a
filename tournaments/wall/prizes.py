"""The prize list, the clubs' totals (团体总分) and the certificates, as they are printed."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from tournaments.exports import Names
from tournaments.models import Entry, Tournament
from tournaments.selectors.club_totals import club_totals_of
from tournaments.selectors.prizes import Prize, PrizeList, prizes_of
from tournaments.wall.listings import Cell, Column, Listing, entry_cell, number_cell
from tournaments.wording.prizes import club_table

_QUOTATION_MARKS = frozenset('“”"「」『』《》')


@dataclass(frozen=True, slots=True)
class Certificate:
    """With no `prize`, it is for taking part."""

    holder: str
    note: str
    prize: Prize | None


def prize_list(prizes: Sequence[Prize], names: Names) -> Listing:
    columns = [
        Column(pgettext("sheet", "Award"), "text"),
        Column(pgettext("sheet", "Rank"), "key"),
        Column(pgettext("sheet", "No."), "figure"),
        Column(pgettext("sheet", "Name"), "name"),
        Column(pgettext("sheet", "Club"), "text"),
    ]
    rows = [
        [
            Cell(prize.title),
            Cell(str(prize.place), pgettext("place", "shared") if prize.is_shared else ""),
            number_cell(prize.entry.number if prize.entry else None),
            entry_cell(prize.entry, names) if prize.entry else Cell(prize.club),
            Cell(prize.club if prize.entry else ""),
        ]
        for prize in prizes
    ]
    return Listing(_("Prize list"), columns, rows)


def club_list(tournament: Tournament) -> Listing:
    headings, rows = club_table(tournament.club_rule, club_totals_of(tournament))
    rank, club, *figures, places = headings
    columns = [
        Column(rank, "key"),
        Column(club, "name"),
        *(Column(figure, "figure") for figure in figures),
        Column(places, "text"),
    ]
    return Listing(_("Club totals"), columns, [[Cell(text) for text in row] for row in rows])


def award_lists(tournament: Tournament, names: Names) -> list[Listing]:
    """What goes with the standings: the prizes once the tournament is over, and any club totals."""
    is_over = tournament.finished_at and not tournament.is_cancelled
    prizes = prizes_of(tournament).prizes if is_over else []
    return [each for each in (prize_list(prizes, names), club_list(tournament)) if each.rows]


def certificates(found: PrizeList, *, everyone: bool, each_player: bool) -> list[Certificate]:
    """Always with unmasked names: a certificate is handed to its holder."""
    made = []
    for prize in found.prizes:
        holders = _holders(prize.entry, each_player) if prize.entry else [Cell(prize.club)]
        made += [Certificate(holder.text, holder.note, prize) for holder in holders]
    winners = {prize.entry for prize in found.prizes}
    for entry in found.contenders if everyone else ():
        if entry not in winners:
            made += [Certificate(holder.text, holder.note, None) for holder in _holders(entry, each_player)]
    return made


def quoted(name: str) -> str:
    """An event's name inside a sentence. One with quotation marks of its own gets no more."""
    if _QUOTATION_MARKS.intersection(name):
        return name
    return pgettext("an event's name on a certificate", "%(name)s") % {"name": name}


def _holders(entry: Entry, each_player: bool) -> list[Cell]:
    if each_player:
        return [Cell(str(player), entry.name or entry.club) for player in entry.members]
    return [
        Cell(entry.display_name, Names(masked=False).players(entry.members) if entry.name else entry.club)
    ]
