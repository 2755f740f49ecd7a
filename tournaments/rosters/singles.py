"""Storing people who wait for a partner, however they came."""

from collections.abc import Sequence

from accounts import details
from accounts.actors import Actor
from core.text import checked_text
from tournaments.models import Tournament
from tournaments.rosters.models import Single
from tournaments.services.changes import log
from tournaments.services.people import listed_workplaces


def store_singles(tournament: Tournament, new: Sequence[tuple[Single, details.Details]], by: Actor) -> None:
    """Each comes with what was said of the person, which fills blanks in the club's record.

    The caller holds the tournament's lock.
    """
    singles = [single for single, _said in new]
    clubs = listed_workplaces(tournament, [checked_text(single.club, 100) for single in singles])
    for single, club in zip(singles, clubs, strict=True):
        single.tournament, single.club, single.division = tournament, club, checked_text(single.division, 50)
    Single.objects.bulk_create(singles)
    written = {single.user_id: {"workplace": single.club, **said} for single, said in new}
    details.store(tournament.club_id, written, only_blanks=True)
    log(tournament, "single_added", by)
