"""For pages that are one visitor's own, but open all over a hall: they are fetched again only when what
they show has changed. A watch reads the outline of all of them at once.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from core.realtime.feeds import Gone, Source
from core.realtime.live import PageConsumer
from games.models import Match
from tournaments.models import Entry, Round, Seat, Tournament
from tournaments.selectors.boards import boards_finished
from tournaments.selectors.outline import Outline, rounds_outline
from tournaments.selectors.roster import PLAYER_ROW, roster_rows, shared_entries
from tournaments.selectors.tournaments import rounds_of


def _tables(tournament: Tournament) -> Outline:
    """By pairing, for the score phones. Those of a closed round find a correction by their poll."""
    rounds = list(rounds_of(tournament).exclude(status=Round.Status.CLOSED))
    outline = rounds_outline(tournament, rounds)
    seats = Seat.objects.filter(pairing__round__in=rounds).order_by("pk")
    for seat in seats.values_list("pairing", *(f"player__{column}" for column in PLAYER_ROW)):
        outline.setdefault(seat[0], []).append(seat)
    return outline


def _places(tournament: Tournament) -> Outline:
    """By entry, for those who signed up. Subject 0 is anybody who waits for a partner."""
    entries = sorted(shared_entries(tournament).values(), key=lambda entry: entry.pk)
    outline: Outline = {
        None: [tournament.status, tournament.is_cancelled, tournament.workplace_quota],
        0: [tournament.settled_version],
    }
    for entry in entries:
        names = [(player.pk, player.public_name) for player in entry.members]
        outline[entry.pk] = [entry.status, entry.number, entry.public_name, entry.club, names]
    clubs = [entry.club for entry in entries if entry.is_active and tournament.workplace_quota]
    for ahead, entry in enumerate(each for each in entries if each.status == Entry.Status.WAITING):
        outline[entry.pk] += [ahead, clubs]
    return outline


def _boards(tournament: Tournament) -> Outline:
    """For duplicate's pages. Until a round is complete, they show only the boards that all have finished."""
    rounds = list(rounds_of(tournament))
    finished = boards_finished(rounds[-1]) if rounds else 0
    return {None: [rounds_outline(tournament, rounds)[None], finished, roster_rows(tournament)]}


def _demo(tournament: Tournament) -> Outline:
    playing = Match.objects.filter(pairing__round__tournament=tournament, status=Match.Status.PLAYING)
    return {None: [tournament.status, playing.values_list("pk").first()]}


WATCHES: dict[str, Callable[[Tournament], Outline]] = {
    "tables": _tables,
    "places": _places,
    "boards": _boards,
    "demo": _demo,
}


@dataclass(frozen=True)
class Watch(Source[tuple[int, Outline]]):
    name: str
    tournament_id: int

    rest_factor = 2

    def topics(self) -> list[str]:
        return [f"tournament.{self.tournament_id}"]

    def load(self, previous: tuple[int, Outline] | None) -> tuple[int, Outline]:
        tournament = Tournament.objects.filter(pk=self.tournament_id).first()
        if tournament is None:
            raise Gone
        if previous and previous[0] == tournament.version:
            return previous
        return tournament.version, WATCHES[self.name](tournament)


class WatchConsumer(PageConsumer):
    """It sends no data, only a notice, so it can leak nothing."""

    prefix = "ws/live/watch"

    async def begin(self, subject: list[Any]) -> None:
        name, tournament_id, self._subject = subject
        await self.accept()
        # So the first value is a change: something may have changed before the socket was open.
        self._shown: list[Any] = []
        self.start_following(Watch(name, tournament_id), self._compare)

    async def _compare(self, value: tuple[int, Outline]) -> None:
        shown = [value[1][None], value[1].get(self._subject)]
        if shown != self._shown:
            self._shown = shown
            await self.send_json({"type": "changed"})
