"""Search and pagination of a round's tables, for officials."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from django.core.paginator import Paginator
from django.http import QueryDict

from accounts.names import comparable
from tournaments.models import Pairing

TABLES_A_PAGE = 40
_MAX_ROWS_WITHOUT_SEARCH = 10
_Row = TypeVar("_Row")


def table_list(
    rows: Sequence[_Row], query: QueryDict, pairing_of: Callable[[_Row], Pairing]
) -> dict[str, Any]:
    """The `page` of the rows that `?q=` matches, and what ui/table_search.html needs."""
    sought = comparable(query.get("q", ""))
    found = [row for row in rows if not sought or _matches(pairing_of(row), sought)]
    return {
        "page": Paginator(found, TABLES_A_PAGE).get_page(query.get("page")),
        "sought": query.get("q", "").strip(),
        "offers_search": bool(sought) or len(rows) > _MAX_ROWS_WITHOUT_SEARCH,
    }


def _matches(pairing: Pairing, sought: str) -> bool:
    if sought.isdecimal():
        return sought.lstrip("0") == str(pairing.table)
    named = [*pairing.sides[0], *pairing.sides[1], *filter(None, pairing.seating)]
    return any(sought in comparable(str(each)) for each in named)
