"""The people on an imported list who ask for a partner. They wait like those who signed up alone."""

from typing import NamedTuple

from accounts import details
from accounts.actors import Actor
from accounts.names import comparable
from core.text import checked_text
from tournaments.models import Tournament
from tournaments.rosters.matching import Candidate, entered_people
from tournaments.rosters.models import Single
from tournaments.rosters.reading import ListedEntry, Roster, is_doubtful_name
from tournaments.rosters.selectors import waiting_singles
from tournaments.selectors.identities import Identity, Mention, identify
from tournaments.services.changes import log
from tournaments.services.people import listed_workplaces, unsaved_players


class Seeker(NamedTuple):
    listed: ListedEntry
    identity: Identity

    @property
    def name(self) -> str:
        return self.identity.mention.name


def find_seekers(
    tournament: Tournament, roster: Roster, candidates: list[Candidate], *, recognise: bool
) -> list[Seeker]:
    """Without a name that has a partner or waits already, or that may be more of the remark."""
    if not roster.seeking or tournament.players_per_entry == 1:
        return []
    names = [*entered_people(tournament).values(), *(name for c in candidates for name in c.listed.players)]
    placed = set(map(comparable, names + [single.person.name for single in waiting_singles(tournament)]))
    rows, mentions = [], []
    for listed in roster.seeking:
        for person in listed.people:
            if (key := comparable(person.name)) not in placed and not is_doubtful_name(person.name):
                placed.add(key)
                rows.append(listed)
                mentions.append(
                    Mention(key, person.name, {"workplace": listed.club, **person.details}, listed.row)
                )
    found = identify(tournament.club_id, mentions) if recognise else map(Identity, mentions)
    return list(map(Seeker, rows, found))


def add_seekers(tournament: Tournament, seekers: list[Seeker], by: Actor) -> None:
    """The caller holds the tournament's lock."""
    people = [each.identity.person.user if each.identity.person else each.name for each in seekers]
    clubs = listed_workplaces(tournament, [checked_text(each.listed.club, 100) for each in seekers])
    singles = Single.objects.bulk_create(
        Single(
            tournament=tournament,
            user=player.user,
            club=club,
            division=checked_text(each.listed.extras.get("division", ""), 50),
        )
        for each, player, club in zip(seekers, unsaved_players(tournament, people), clubs, strict=True)
        if player.user
    )
    written = {s.user_id: each.identity.mention.details for s, each in zip(singles, seekers, strict=True)}
    details.store(tournament.club_id, written, only_blanks=True)
    log(tournament, "single_added", by)
