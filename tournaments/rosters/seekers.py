"""The people on an imported list who ask for a partner. They wait like those who signed up alone."""

from typing import NamedTuple

from accounts.actors import Actor
from accounts.names import comparable
from tournaments.models import Tournament
from tournaments.rosters.matching import Candidate, entered_people
from tournaments.rosters.models import Single
from tournaments.rosters.reading import ListedEntry, Roster, is_doubtful_name
from tournaments.rosters.selectors import waiting_singles
from tournaments.rosters.singles import store_singles
from tournaments.selectors.identities import Identity, Mention, identify
from tournaments.services.people import unsaved_players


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
    new = []
    for each, player in zip(seekers, unsaved_players(tournament, people), strict=True):
        assert player.user
        division = each.listed.extras.get("division", "")
        single = Single(user=player.user, club=each.listed.club, division=division)
        new.append((single, each.identity.mention.details))
    store_singles(tournament, new, by)
