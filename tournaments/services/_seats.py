from collections import defaultdict
from collections.abc import Sequence

from tournaments.models import Pairing, Player, Seat


def seat_players(pairings: Sequence[Pairing]) -> None:
    """Seats the entries' present line-ups afresh. A side that lacks two players gets no seats."""
    entries = {entry for pairing in pairings for side in pairing.side_ids for entry in side}
    lineups = defaultdict(list)
    for entry, player in Player.objects.filter(entry__in=entries, is_replaced=False).values_list(
        "entry", "pk"
    ):
        lineups[entry].append(player)
    seats = []
    for pairing in pairings:
        for index, side in enumerate(pairing.side_ids):
            pair = [player for entry in side for player in lineups[entry]][2 * pairing.slot :][:2]
            # One player alone is an individual's bye.
            if len(pair) == 2 or (pairing.second_id is None and pairing.slot == 0):
                seats += [
                    Seat(pairing=pairing, position=index + 2 * n, player_id=pk) for n, pk in enumerate(pair)
                ]
    Seat.objects.filter(pairing__in=pairings).delete()
    Seat.objects.bulk_create(seats)
