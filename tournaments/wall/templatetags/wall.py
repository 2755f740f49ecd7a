from django import template
from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe

from tournaments.permissions import may_organise, may_referee
from tournaments.scorekeeping.selectors import slip_path, table_card_path
from tournaments.wall.listings import Cell, Listing

register = template.Library()
register.filter("officiates", may_referee)
register.filter("organises", may_organise)
register.filter("score_path", slip_path)
register.filter("table_path", table_card_path)


@register.simple_tag
def listing_rows(listing: Listing) -> SafeString:
    """Not a template loop: the projector fetches thousands of cells again after every result."""
    kinds = [column.kind for column in listing.columns]
    return mark_safe("".join(f"<tr>{''.join(map(_cell, kinds, row))}</tr>\n" for row in listing.rows))


def _cell(kind: str, cell: Cell) -> str:
    note = f"<small>{escape(cell.note)}</small>" if cell.note else ""
    return f'<td class="{kind}">{escape(cell.text)}{note}</td>'
