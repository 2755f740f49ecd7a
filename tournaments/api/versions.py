from typing import NamedTuple

from core import sql
from tournaments.models import Tournament


class TournamentVersion(NamedTuple):
    """All that a repeated request needs from the database."""

    pk: int
    version: int
    settled_version: int
    visibility: str
    club_id: int

    @property
    def is_private(self) -> bool:
        return self.visibility == Tournament.Visibility.PRIVATE


def current_version(slug: str) -> TournamentVersion | None:
    columns = "id, version, settled_version, visibility, club_id"
    rows = sql.fetch(f"SELECT {columns} FROM tournaments_tournament WHERE slug = %s", [slug])
    return TournamentVersion(*rows[0]) if rows else None
