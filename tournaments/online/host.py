"""The `games.hosts` interface for a tournament's online tables."""

from dataclasses import replace

from accounts.actors import Visitor
from games.hosts import PageFrame
from games.models import Match
from games.selectors import seat_of
from tournaments.models import Pairing, Tournament
from tournaments.permissions import may_referee, may_view, plays_in


class TournamentHost:
    def may_watch(self, match: Match, visitor: Visitor) -> bool:
        """Watching shows only what is played, so it is the same for those who play at other tables."""
        if (pairing := _pairing(match)) is None:
            return False
        round = pairing.round
        if round.is_sealed:
            return False  # Referees too: they have the replay, which logs each look.
        tournament = round.tournament
        if tournament.spectators == Tournament.Spectators.FORBIDDEN:
            return may_referee(visitor, tournament) and not plays_in(visitor, tournament)
        return may_view(visitor, tournament)

    def page_frame(self, match: Match, visitor: Visitor) -> PageFrame:
        """Its own players get their screen, which takes them on to their next match."""
        frame = self._spectators_frame(match)
        return frame if seat_of(match, visitor) is None else replace(frame, page="screen/screen.html")

    def _spectators_frame(self, match: Match) -> PageFrame:
        if (pairing := _pairing(match)) is None:
            voided = match.voided
            return PageFrame(f"{voided.tournament.name} · {voided}", voided.tournament.get_absolute_url())
        tournament = pairing.round.tournament
        context = {
            "tournament": tournament,
            "pairing": pairing,
            "result_template": "referee/compare_link.html",
        }
        title = f"{tournament.name} · {pairing}"
        return PageFrame(title, tournament.get_absolute_url(), "referee/table_panel.html", context)


def _pairing(match: Match) -> Pairing | None:
    """None once the match has been voided."""
    if pairing := Pairing.objects.filter(match=match).select_related("round__tournament").first():
        pairing.match = match
    return pairing
