"""For pages that are one visitor's own, but open all over a hall: they are fetched again only when what
they show has changed. A watch reads that for all of them at once, by subject. Under None is what all show.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.core import signing
from django.db.models import Q
from django.forms.models import model_to_dict

from core.realtime.feeds import FeedConsumer, Gone, Source
from games.models import Match
from tournaments.models import Entry, Pairing, Player, Round, Seat, Tournament
from tournaments.selectors.boards import boards_finished
from tournaments.selectors.tournaments import announcements_of, current_round, rounds_of

_SALT = "live-watch"
_Facts = dict[int | None, object]


def _heading(tournament: Tournament) -> list[object]:
    settings = model_to_dict(tournament, exclude=("version", "settled_version"))
    clocks = ("pk", "status", "starts_at", "ends_at", "paused_at", "completed_at")
    news = announcements_of(tournament).values_list("pk", "note__text")
    return [settings, list(rounds_of(tournament).values_list(*clocks)), list(news)]


def _names(tournament: Tournament) -> dict[int, list[object]]:
    """By entry."""
    names: dict[int, list[object]] = {}
    players = Player.objects.filter(entry__tournament=tournament).order_by("pk")
    for entry, *name in players.values_list("entry", "pk", "is_replaced", "user__name", "user__is_masked"):
        names.setdefault(entry, []).append(name)
    return names


def _tables(tournament: Tournament) -> _Facts:
    """By pairing, for the score phones. Those of a closed round find a correction by their poll."""
    rounds = list(rounds_of(tournament).exclude(status=Round.Status.CLOSED))
    pairings = Pairing.objects.filter(round__in=rounds)
    rows = list(pairings.values_list("pk", "table", "result", "is_void", "clock__extra", "clock__paused_at"))
    tables: dict[int, list[object]] = {row[0]: [row] for row in rows}
    seats = Seat.objects.filter(pairing__round__in=rounds).order_by("pk")
    for pairing, *seat in seats.values_list(
        "pairing", "player", "player__user__name", "player__user__is_masked"
    ):
        tables.setdefault(pairing, []).append(seat)
    facts: _Facts = {None: (_heading(tournament), [row[:2] for row in rows])}
    facts.update(tables.items())
    return facts


def _places(tournament: Tournament) -> _Facts:
    """By entry, for those who signed up. Subject 0 is anybody who waits for a partner."""
    rows = list(tournament.entries.order_by("pk").values_list("pk", "status", "number", "name", "club"))
    names = _names(tournament)
    places: _Facts = {row[0]: (row, names.get(row[0])) for row in rows}
    waiting = [row[0] for row in rows if row[1] == Entry.Status.WAITING]
    clubs = [row[4] for row in rows if row[1] == Entry.Status.ACTIVE] if tournament.workplace_quota else []
    for ahead, pk in enumerate(waiting):
        places[pk] = (places[pk], ahead, clubs)
    common = (tournament.status, tournament.is_cancelled, tournament.workplace_quota)
    return {None: common, 0: tournament.settled_version, **places}


def _boards(tournament: Tournament) -> _Facts:
    """For duplicate's pages. Until a round is complete, they show only the boards that all have finished."""
    round = current_round(tournament)
    is_shown = Q(round__completed_at__isnull=False) | Q(result__replaces__isnull=False)
    results = Pairing.objects.filter(is_shown, round__tournament=tournament)
    finished = boards_finished(round) if round else 0
    return {None: (_heading(tournament), finished, list(results.values_list("result")), _names(tournament))}


def _demo(tournament: Tournament) -> _Facts:
    playing = Match.objects.filter(pairing__round__tournament=tournament, status=Match.Status.PLAYING)
    return {None: (tournament.status, playing.values_list("pk").first())}


_WATCHES: dict[str, Callable[[Tournament], _Facts]] = {
    "tables": _tables,
    "places": _places,
    "boards": _boards,
    "demo": _demo,
}


def watch_path(name: str, tournament: Tournament, subject: int | None) -> str:
    assert name in _WATCHES, name
    return f"/ws/live/watch/{signing.Signer(salt=_SALT).sign_object([name, tournament.pk, subject])}/"


@dataclass(frozen=True)
class Watch(Source[tuple[int, _Facts]]):
    name: str
    tournament_id: int

    @property
    def rest_factor(self) -> float:
        return 2

    def topics(self) -> list[str]:
        return [f"tournament.{self.tournament_id}"]

    def load(self, previous: tuple[int, _Facts] | None) -> tuple[int, _Facts]:
        tournament = Tournament.objects.filter(pk=self.tournament_id).first()
        if tournament is None:
            raise Gone
        if previous and previous[0] == tournament.version:
            return previous
        return tournament.version, _WATCHES[self.name](tournament)


class WatchConsumer(FeedConsumer):
    """It sends no data, only a notice, so it can leak nothing."""

    async def connect(self) -> None:
        try:
            token = self.scope["url_route"]["kwargs"]["token"]
            name, tournament_id, self._subject = signing.Signer(salt=_SALT).unsign_object(token)
        except signing.BadSignature:
            await self.close()
            return
        await self.accept()
        # So the first value is a change: something may have changed before the socket was open.
        self._shown: list[Any] = []
        self.start_following(Watch(name, tournament_id), self._compare)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        """A page sends something now and then, only to find out whether its socket is dead."""

    async def _compare(self, value: tuple[int, _Facts]) -> None:
        shown = [value[1][None], value[1].get(self._subject)]
        if shown != self._shown:
            self._shown = shown
            await self.send_json({"type": "changed"})
