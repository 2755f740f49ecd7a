"""A tournament's tables and drawings, for any page that links `public/boards.css`."""

from typing import Any

from django import template

from games.wording import SEAT_NAMES, level_text
from tournaments.models import Entry, Pairing, Player, Tournament
from tournaments.selectors.brackets import brackets_of
from tournaments.selectors.cross_table import stage_cross_tables
from tournaments.selectors.standing_tables import StandingsTable
from tournaments.ui.drawings.bracket import bracket_drawings
from tournaments.ui.drawings.chart import rank_charts
from tournaments.ui.pairing_rows import rows_html
from tournaments.ui.standings_rows import row_html
from tournaments.wording import labels

register = template.Library()
register.filter("level", level_text)
register.filter("points", labels.points_text)

_Context = dict[str, Any]


@register.filter
def point_names(tournament: Tournament) -> list[str]:
    return labels.point_names(tournament.scheme)


@register.filter
def seat_name(seat: int) -> str:
    return str(SEAT_NAMES[seat])


@register.filter
def named(who: Entry | Player | None, real_names: bool = False) -> str:
    if who is None:
        return "–"
    return str(who) if real_names else who.public_name


@register.inclusion_tag("ui/results/standings.html")
def standings_table(table: StandingsTable, tournament: Tournament, *, has_results: bool) -> _Context:
    """Until the tournament `has_results`, it is only a list of the entries."""
    lead = next(column for column in table.columns if column.is_main)
    classes = [
        "number lead"
        if each is lead and not each.is_wide
        else "number"
        if each.is_main
        else "number wide-only"
        for each in table.columns
    ]
    return {
        "has_results": has_results,
        "columns": list(zip(classes, table.columns, strict=True)),
        "rows": [row_html(row, tournament.slug, classes, has_results=has_results) for row in table.rows],
    }


@register.inclusion_tag("ui/results/pairings.html")
def pairings_table(
    pairings: list[Pairing], tournament: Tournament, *, may_replay: bool, show_rounds: bool = False
) -> _Context:
    rows = rows_html(pairings, tournament, may_replay=may_replay, show_rounds=show_rounds)
    return {"rows": rows, "show_rounds": show_rounds}


@register.inclusion_tag("ui/results/bracket.html")
def bracket_drawing(tournament: Tournament) -> _Context:
    brackets = brackets_of(tournament)
    drawings = [
        drawing
        for bracket in brackets
        for drawing in bracket_drawings(bracket, named, title=bracket.title if len(brackets) > 1 else "")
    ]
    return {"drawings": drawings, "real_names": False, "slug": tournament.slug}


@register.inclusion_tag("ui/results/chart.html")
def rank_chart(tournament: Tournament) -> _Context:
    return {"charts": rank_charts(tournament, named)}


@register.inclusion_tag("ui/results/cross_table.html")
def cross_table(tournament: Tournament) -> _Context:
    return {
        "tables": stage_cross_tables(tournament),
        "point_names": point_names(tournament),
        "tournament": tournament,
    }
