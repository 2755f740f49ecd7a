from typing import NamedTuple

from django.db import connection

from tournaments.models import Tournament


class TournamentVersion(NamedTuple):
    """All that a repeated request needs from the database."""

    pk: int
    version: int
    visibility: str
    club_id: int

    @property
    def is_private(self) -> bool:
        return self.visibility == Tournament.Visibility.PRIVATE


def current_version(slug: str) -> TournamentVersion | None:
    # Building this query in the ORM takes several times as long as running it.
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT id, version, visibility, club_id FROM tournaments_tournament WHERE slug = %s", [slug]
        )
        row = cursor.fetchone()
    return TournamentVersion(*row) if row else None
