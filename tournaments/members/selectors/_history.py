from collections import Counter, defaultdict
from dataclasses import dataclass

from accounts.models import Club, User
from tournaments.ladder.selectors import record_of
from tournaments.selectors.people import Appearance, appearances
from tournaments.series.selectors import PastPlace, past_places


@dataclass(frozen=True, slots=True)
class PlayedEvent:
    """The counts are of rated matches, as on the ladder."""

    appearance: Appearance
    wins: int
    draws: int
    losses: int


@dataclass(frozen=True, slots=True)
class History:
    """`events` are the latest first. `rating` and `rank` are None until a rated match."""

    events: list[PlayedEvent]
    rating: int | None
    rank: int | None
    # In events of which only the final places were imported.
    places: list[PastPlace]

    @property
    def event_count(self) -> int:
        return len(self.events) + len(self.places)


def history_of(club: Club, person: User, organiser: User) -> History:
    record = record_of(club, person.public_id, organiser)
    verdicts: dict[int, Counter[str]] = defaultdict(Counter)
    for match in record.matches if record else ():
        verdicts[match.tournament.pk][match.verdict] += 1
    events = []
    for appearance in appearances(club.pk, person):
        counts = verdicts.pop(appearance.entry.tournament_id, Counter())
        events.append(PlayedEvent(appearance, counts["win"], counts["draw"], counts["loss"]))
    row = record.ladder_row if record else None
    return History(events, row.rating if row else None, row.rank if row else None, past_places(club, person))
