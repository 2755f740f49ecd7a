"""Taking an online match from its pairing. The caller holds the locks and has checked the role."""

from collections.abc import Iterable, Sequence

from accounts.actors import Actor
from games import store
from games.flow.events import Ruled
from games.models import Match
from games.services import control
from tournaments.models import Pairing, Round, Tournament, VoidedMatch
from tournaments.selectors.pairings import with_seating
from tournaments.services.online_tables import open_tables
from tournaments.services.table_results import align_table, has_hands_left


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


def play_again(
    tournament: Tournament,
    round: Round,
    pairings: Sequence[Pairing],
    *,
    by: Actor,
    boards_shown: int,
    ruling: Ruled | None = None,
) -> list[Pairing]:
    """For pairings that need a result again: a match with hands left goes on, and any other is replaced.

    Returns those whose played match is voided. In duplicate nobody plays a board that they may have seen,
    so such a table waits for an official's result.
    """
    replaced = []
    for pairing in pairings:
        pairing.round = round
        table = store.load(pairing.match_id) if pairing.match_id else None
        is_shown = table and table.boards and boards_shown > len(table.closed)
        if (
            table
            and not pairing.is_void
            and (not table.is_over or (has_hands_left(pairing, table) and not is_shown))
        ):
            align_table(pairing, by=by, ruling=ruling)
        else:
            replaced.append(pairing)
    played = void_matches(tournament, replaced)
    Pairing.objects.filter(pk__in=[pairing.pk for pairing in replaced]).update(match=None)
    if not tournament.is_duplicate:
        playing = [pairing for pairing in with_seating(replaced) if all(pairing.seating)]
        open_tables(tournament, round, playing, store.new_secret, [])
        for pairing in playing if round.paused_at else ():
            assert pairing.match is not None
            control.pause(pairing.match, "round")
    return played
