"""A tournament's tables and drawings, for any page that links `public/boards.css`.

Names are masked unless `real_names` is set, and lead to the entries' pages only with `links`.
"""

from decimal import Decimal
from functools import partial
from typing import Any

from django import template
from django.utils.translation import pgettext_lazy

from tournaments.formats.tie_breaks import TieBreak, kinds_of_points
from tournaments.models import Entry, Pairing, Player, Tournament
from tournaments.selectors import cross_table as cross_tables
from tournaments.selectors.brackets import bracket_of
from tournaments.selectors.standings import Standing, Standings
from tournaments.ui import result_rows
from tournaments.ui.drawings.bracket import bracket_drawings
from tournaments.ui.drawings.chart import rank_charts
from tournaments.wording import labels

register = template.Library()

_Context = dict[str, Any]
_SEATS = (
    pgettext_lazy("seat", "East"),
    pgettext_lazy("seat", "North"),
    pgettext_lazy("seat", "West"),
    pgettext_lazy("seat", "South"),
)


@register.filter
def points(value: Decimal | int) -> str:
    return labels.points_text(value)


@register.filter
def point_names(tournament: Tournament) -> list[str]:
    return labels.point_names(tournament.scheme)


@register.filter
def level(value: str) -> str:
    return labels.level_text(value)


@register.filter
def seat_name(seat: int) -> str:
    return str(_SEATS[seat])


@register.filter
def named(who: Entry | Player | None, real_names: bool = False) -> str:
    if who is None:
        return "–"
    return str(who) if real_names else who.public_name


@register.inclusion_tag("ui/results/standings.html")
def standings_table(
    standings: Standings, rows: list[Standing] | None = None, *, real_names: bool = False, links: bool = False
) -> _Context:
    """`rows` may be a part of the standings, such as one group."""
    rows = standings.rows if rows is None else rows
    return {
        "has_results": standings.after_round > 0,
        "columns": [labels.TIE_BREAKS[column] for column in result_rows.standing_columns(standings)],
        "point_names": [labels.TIE_BREAKS[kind] for kind in kinds_of_points(standings.tie_breaks)],
        "lines": result_rows.standing_lines(standings, rows),
        "real_names": real_names,
        "slug": rows[0].entry.tournament.slug if links and rows else "",
    }


@register.inclusion_tag("ui/results/pairings.html")
def pairings_table(
    pairings: list[Pairing],
    tournament: Tournament,
    *,
    real_names: bool = False,
    links: bool = False,
    may_replay: bool = False,
    show_rounds: bool = False,
) -> _Context:
    return {
        "lines": result_rows.pairing_lines(pairings, tournament, may_replay=may_replay),
        "show_rounds": show_rounds,
        **_options(tournament, real_names, links),
    }


@register.inclusion_tag("ui/results/bracket.html")
def bracket_drawing(tournament: Tournament, *, real_names: bool = False, links: bool = False) -> _Context:
    bracket = bracket_of(tournament)
    drawings = bracket_drawings(bracket, partial(named, real_names=real_names)) if bracket else []
    return {"drawings": drawings, **_options(tournament, real_names, links)}


@register.inclusion_tag("ui/results/chart.html")
def rank_chart(tournament: Tournament, *, real_names: bool = False, links: bool = False) -> _Context:
    """With `links`, a line can be picked out from the keyboard."""
    return {"charts": rank_charts(tournament, partial(named, real_names=real_names)), "links": links}


@register.inclusion_tag("ui/results/cross_table.html")
def cross_table(tournament: Tournament, *, real_names: bool = False, links: bool = False) -> _Context:
    table = cross_tables.cross_table(tournament)
    in_force = table.rows[0].standing.tie_breaks if table.rows else {}
    return {
        "table": table,
        "has_opponent_points": TieBreak.OPPONENT_MATCH_POINTS in in_force,
        "has_percentage": TieBreak.PERCENTAGE in in_force,
        "point_names": point_names(tournament),
        **_options(tournament, real_names, links),
    }


def _options(tournament: Tournament, real_names: bool, links: bool) -> _Context:
    return {"real_names": real_names, "slug": tournament.slug if links else ""}
