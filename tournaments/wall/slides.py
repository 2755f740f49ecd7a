"""What the projector cycles through at each point of the day."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from tournaments.exports import Names
from tournaments.models import Round, Tournament
from tournaments.selectors.entries import entries_of
from tournaments.selectors.lots import lot_in_progress
from tournaments.selectors.pairings import pairings_of
from tournaments.selectors.prizes import prizes_of
from tournaments.selectors.standing_tables import StandingsTables
from tournaments.selectors.tournaments import announcements_of, has_results
from tournaments.wall import listings
from tournaments.wall.bracket_sheets import BracketSheet, bracket_sheets
from tournaments.wall.forms import SLIDE_KINDS
from tournaments.wall.listings import Cell, Column, Listing
from tournaments.wall.lot import LotScreen, lot_screen
from tournaments.wall.prizes import club_list, prize_list


@dataclass(frozen=True, slots=True)
class Slide:
    """`kind` is a key of `SLIDE_KINDS`. The browser cuts a listing into as many pages as its screen needs."""

    kind: str
    title: str = ""
    listing: Listing | None = None
    sheet: BracketSheet | None = None
    lot: LotScreen | None = None


def slides_of(
    tournament: Tournament, round: Round | None, names: Names, only: Collection[str] | None
) -> list[Slide]:
    """`only` is the organiser's own choice of kinds. With nothing to show, it shows the QR code.

    A lot that is being drawn takes the whole screen until its round is published.
    """
    if drawing := lot_in_progress(tournament):
        lot, title = lot_screen(drawing, names), _("%(round)s: the lot") % {"round": drawing}
        return [Slide("lot", f"{title} · {lot.shown} / {lot.total}", lot=lot)]
    kinds = only or _usual_kinds(tournament, round)
    lists: dict[str, Sequence[Listing]] = {}
    if "entries" in kinds:
        lists["entries"] = [listings.entry_list(entries_of(tournament).values(), names)]
    if round and {"tables", "names"} & set(kinds):
        pairings = pairings_of(round)
        lists["tables"] = [listings.by_table(round, pairings, names, brief=True)]
        lists["names"] = [listings.by_name(round, pairings, names, brief=True)]
    if "standings" in kinds and has_results(round):
        lists["standings"] = listings.rankings(tournament, StandingsTables(tournament), names, brief=True)
    if "clubs" in kinds and (only or tournament.club_rule.is_live):
        lists["clubs"] = [club_list(tournament)]
    if "prizes" in kinds:
        lists["prizes"] = [prize_list(prizes_of(tournament).prizes, names)]
    rows = [[Cell(announcement.text)] for announcement in announcements_of(tournament)]
    lists["announcements"] = [Listing(str(SLIDE_KINDS["announcements"]), [Column("", "name")], rows)]

    slides = []
    for kind in (kind for kind in SLIDE_KINDS if kind in kinds):
        slides += [Slide(kind, listing.title, listing) for listing in lists.get(kind, ()) if listing.rows]
        if kind == "bracket":
            is_on = tournament.status != Tournament.Status.FINISHED
            sheets = bracket_sheets(
                tournament, names, depth=3, stages=round.stage_numbers if round and is_on else ()
            )
            slides += [Slide(kind, sheet.title, sheet=sheet) for sheet in sheets]
        elif kind == "code" or (kind == "clock" and round and _has_clock(round)):
            slides.append(Slide(kind))
    return slides or [Slide("code")]


def _usual_kinds(tournament: Tournament, round: Round | None) -> list[str]:
    always = ["clubs", "announcements", "code"]
    if round is None:
        return ["entries", *always]
    if tournament.status == Tournament.Status.FINISHED:
        return ["standings", "bracket", *(["prizes"] if tournament.prizes else []), *always]
    rankings = ["bracket" if stage.is_knockout else "standings" for stage in round.stages]
    if round.completed_at:
        return ["tables", *rankings, *always]
    return ["tables", "names", "clock", *rankings, *always]


def _has_clock(round: Round) -> bool:
    return round.seconds_left is not None or (not round.has_started and round.starts_at is not None)
