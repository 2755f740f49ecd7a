"""Taking an online match from its pairing. The caller holds the locks and has checked the role."""

from collections.abc import Iterable, Sequence

from games.models import Match
from games.services import control
from games.store import new_secret
from tournaments.models import Pairing, Round, Tournament, VoidedMatch
from tournaments.selectors.boards import boards_of
from tournaments.selectors.pairings import with_seating
from tournaments.services.online_tables import open_tables


def has_been_played(match: Match) -> bool:
    return bool(match.summary["deal"])


def void_matches(tournament: Tournament, pairings: Iterable[Pairing]) -> list[Pairing]:
    """Closes these pairings' matches, which they must then let go of. Returns those that were played."""
    held = [(pairing, pairing.match) for pairing in pairings if pairing.match]
    VoidedMatch.objects.bulk_create(
        VoidedMatch(
            tournament=tournament, match=match, round_number=pairing.round.number, table=pairing.table or 0
        )
        for pairing, match in held
    )
    for _pairing, match in held:
        if not match.is_over:
            control.cancel(match)
    return [pairing for pairing, match in held if has_been_played(match)]


def replace_matches(
    tournament: Tournament, round: Round, pairings: Sequence[Pairing], *, boards_are_known: bool
) -> list[Pairing]:
    """New tables for pairings that need a result again. Returns those whose old match was played.

    In duplicate nobody plays a board that they may have seen, so such a table waits for an official's result.
    """
    played = void_matches(tournament, pairings)
    playing = [pairing for pairing in with_seating(pairings) if all(pairing.seating)]
    if tournament.is_duplicate:
        playing = [each for each in playing if each.match and each not in played and not boards_are_known]
    Pairing.objects.filter(pk__in=[pairing.pk for pairing in pairings]).update(match=None)
    boards = list(boards_of(tournament, round.number)) if tournament.is_duplicate else []
    open_tables(tournament, round, playing, new_secret, boards)
    for pairing in playing if round.paused_at else ():
        assert pairing.match is not None
        control.pause(pairing.match, "round")
    return played
