"""Who sees which cards in the replay of a tournament's match."""

from collections.abc import Mapping

from accounts.actors import Visitor
from games.models import Match
from games.replay.policies import Aside, Policy, ReplayPermissions, Visibility
from tournaments.models import Pairing, Tournament, VoidedMatch
from tournaments.permissions import (
    is_insider,
    is_own_match,
    is_sealed_from,
    may_compare,
    may_referee,
    may_view,
    plays_in,
    sits_at,
)
from tournaments.referee import selectors, wording
from tournaments.selectors.boards import secret_boards


class TournamentPolicy(Policy):
    def permissions(self, match: Match, visitor: Visitor) -> ReplayPermissions:
        pairing = selectors.table_of(match)
        if pairing is None:
            return _of_voided(match, visitor)
        if not may_view(visitor, tournament := pairing.round.tournament):
            return ReplayPermissions(withheld=secret_boards(pairing.round))
        official = may_referee(visitor, tournament, pairing)
        delayed = tournament.spectators == Tournament.Spectators.DELAYED
        delay = tournament.spectator_delay if delayed else None
        if tournament.is_duplicate and may_compare(visitor, tournament):
            delay = 1
        return ReplayPermissions(
            as_player=Visibility.ALL_CARDS,
            official=official,
            live=official and not plays_in(visitor, tournament),
            public=tournament.public_hands,
            public_delay=delay,
            withheld=secret_boards(pairing.round),
            real_names=is_insider(visitor, tournament),
        )

    def aside(self, match: Match, deal: int | None, visitor: Visitor) -> Aside | None:
        pairing = selectors.table_of(match)
        if pairing is None or not may_read_cases(visitor, pairing):
            return None
        return Aside("referee/aside.html", {"pairing": pairing})

    def ruling_texts(self, match: Match, visitor: Visitor) -> Mapping[str, str]:
        pairing = selectors.table_of(match)
        concerned = pairing is not None and may_read_cases(visitor, pairing)
        if pairing and pairing.round.is_sealed and not concerned:
            return {}  # They would reveal the score, and so the results of later boards.
        say = wording.sentence_with_reason if concerned else wording.sentence
        return {ruling.key.hex: say(ruling) for ruling in selectors.rulings().filter(case__pairing=pairing)}


def _of_voided(match: Match, visitor: Visitor) -> ReplayPermissions:
    """For its own players and the officials."""
    voided = VoidedMatch.objects.select_related("tournament").filter(match=match).first()
    if voided is None:
        return ReplayPermissions()
    tournament = voided.tournament
    round = tournament.rounds.filter(number=voided.round_number).first()
    withheld = secret_boards(round) if round else ()
    if not may_view(visitor, tournament):
        return ReplayPermissions(withheld=withheld)
    return ReplayPermissions(
        as_player=Visibility.ALL_CARDS,
        official=may_referee(visitor, tournament),
        withheld=withheld,
        real_names=is_insider(visitor, tournament),
    )


def may_read_cases(visitor: Visitor, pairing: Pairing) -> bool:
    """The table's players and the club's officials, who alone read cases and reasons."""
    if is_sealed_from(visitor, pairing):
        return sits_at(visitor, pairing)
    return is_own_match(visitor, pairing) or may_referee(visitor, pairing.round.tournament)
