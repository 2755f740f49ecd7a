"""Bringing online tables in line with what an undo has put back. Their streams only ever grow."""

from datetime import datetime, timedelta
from uuid import uuid4

from django.db.models import Q
from django.utils.translation import gettext as _

from accounts.actors import Actor, author_of
from games import clock
from games.flow.events import Ruled
from games.players import player_id
from games.remote import entrants
from games.selectors import LIVE
from games.services import control
from games.services.matches import recheck_spectators
from tournaments.models import Pairing, Round, Seat, Tournament
from tournaments.selectors.boards import boards_finished
from tournaments.selectors.pairings import unfinished
from tournaments.services._reverting import Reversal
from tournaments.services.table_results import align_table
from tournaments.services.voiding import has_been_played, play_again, void_matches

_MOST_NAMED = 20


class OnlineTables:
    """Made before the rows are put back, to see how they stood."""

    def __init__(self, tournament: Tournament, reversal: Reversal, by: Actor) -> None:
        self._reversal, self._by = reversal, by
        leaving = reversal.removed[Pairing] | reversal.rows_changing(Pairing, "match_id")
        pairings = Pairing.objects.filter(pk__in=leaving).exclude(match=None)
        self._leaving = list(pairings.select_related("match"))
        self._rounds = tournament.rounds.in_bulk()
        for pairing in self._leaving:
            pairing.round = self._rounds[pairing.round_id]
        self._boards_shown = {
            pk: boards_finished(round) for pk, round in self._rounds.items() if tournament.is_duplicate
        }
        self._was_cancelled = tournament.is_cancelled

    def follow(self, tournament: Tournament) -> list[str]:
        """Says what is lost by it."""
        played = void_matches(tournament, self._leaving)
        live = Pairing.objects.filter(round__tournament=tournament, match__status__in=LIVE)
        if tournament.is_cancelled:
            for pairing in live.select_related("match"):
                assert pairing.match is not None
                control.cancel(pairing.match)
        else:
            for round in tournament.rounds.filter(status=Round.Status.STARTED):
                self._follow_clock(round)
                played += self._reopen(tournament, round)
            self._follow_seats()
        if self._reversal.rows_changing(Tournament, "spectators", "visibility"):
            recheck_spectators(live.values_list("match", flat=True))
        message = _("Online matches that have been played are voided, and keep their replays: %(matches)s.")
        return _naming(message, played)

    def give_results(self) -> list[str]:
        """To the tables whose earlier result is in force again. Says what is lost by it."""
        changed = Pairing.objects.filter(
            pk__in=self._reversal.rows_changing(Pairing, "result_id", "match_id")
        )
        cut_short = []
        for pairing in changed.exclude(match=None).exclude(result=None).select_related("match", "round"):
            if pairing.match and not pairing.match.is_over and has_been_played(pairing.match):
                cut_short.append(pairing)
            align_table(pairing, by=self._by)
        message = _("Online matches that are being played get their earlier result again: %(matches)s.")
        return _naming(message, cut_short)

    def _follow_clock(self, round: Round) -> None:
        if round.pk not in self._reversal.rows_changing(Round, "paused_at", "ends_at"):
            return
        old, now = self._rounds[round.pk], clock.moment()
        gained = int((_time_left(round, now) - _time_left(old, now)).total_seconds())
        author = author_of(self._by)
        for pairing in unfinished(round).filter(match__status__in=LIVE).select_related("match"):
            assert pairing.match is not None
            if gained > 0:
                control.add_time(pairing.match, gained)
            elif gained < 0:
                ruled = Ruled(uuid4().hex, "correct", player_id(author) if author else "")
                control.take_time_back(pairing.match, -gained, ruled)
            if round.paused_at and not old.paused_at:
                control.pause(pairing.match, "round")
            elif old.paused_at and not round.paused_at:
                control.resume(pairing.match, only="round")

    def _reopen(self, tournament: Tournament, round: Round) -> list[Pairing]:
        touched = Q() if self._was_cancelled else Q(pk__in=self._reversal.changed[Pairing])
        ended = unfinished(round).filter(touched).exclude(match=None).exclude(match__status__in=LIVE)
        if not (pairings := list(ended.select_related("match"))):
            return []
        shown = self._boards_shown.get(round.pk, 0)
        return play_again(tournament, round, pairings, by=self._by, boards_shown=shown)

    def _follow_seats(self) -> None:
        seats = Seat.objects.filter(
            pk__in=self._reversal.rows_changing(Seat, "player_id"), pairing__match__status__in=LIVE
        )
        for seat in seats.select_related("pairing__match", "player__user"):
            match = seat.pairing.match
            assert match is not None
            player = seat.player.user or entrants.as_player(seat.player.bot, joining=match)
            control.substitute(match, seat.position, player)


def _time_left(round: Round, now: datetime) -> timedelta:
    return round.ends_at - (round.paused_at or now) if round.ends_at else timedelta()


def _naming(message: str, pairings: list[Pairing]) -> list[str]:
    named = "; ".join(map(str, pairings[:_MOST_NAMED])) + ("…" if pairings[_MOST_NAMED:] else "")
    return [message % {"matches": named}] if pairings else []
