"""The rows of the public standings. A result changes few cells of hundreds of rows, so each is cached."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.safestring import SafeString

from tournaments.selectors.standing_columns import NOTHING, Figure, figure_text
from tournaments.selectors.standing_tables import TableRow


class _EntryCell(NamedTuple):
    """All that the cell shows, so that it is its own cache key."""

    number: int
    name: str
    status: str
    is_active: bool
    club: str
    members: tuple[str, ...]
    placed_by: str
    penalties: tuple[str, ...]


def row_html(row: TableRow, slug: str, classes: Sequence[str], *, has_results: bool) -> SafeString:
    entry = row.entry
    members = tuple(player.public_name for player in entry.members) if entry.name else ()
    status = str(row.status)
    cell = _EntryCell(
        entry.number,
        entry.public_name,
        status,
        entry.is_active,
        entry.club,
        members,
        row.placed_by,
        tuple(row.penalties),
    )
    rank = _rank_html(row.rank) if has_results else entry.number
    figures = "".join(map(_figure_html, classes, row.values)) if has_results else ""
    # Numbers, and HTML that is already escaped.
    return SafeString(
        f'<tr data-entry="{entry.pk}" data-findable><td class="rank">{rank}</td>'
        f"<td>{_entry_html(slug, cell)}</td>{figures}</tr>"
    )


def _rank_html(rank: int | None) -> str:
    return f'<span class="place-{rank}">{rank}</span>' if rank else NOTHING


@lru_cache(maxsize=8192)
def _entry_html(slug: str, entry: _EntryCell) -> str:
    return render_to_string("ui/results/standings_entry.html", {"slug": slug, "entry": entry})


@lru_cache(maxsize=4096)
def _figure_html(css_class: str, figure: Figure) -> str:
    return format_html('<td class="{}">{}</td>', css_class, figure_text(figure))
