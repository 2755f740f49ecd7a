"""Storing the meetings of a draw as tables with their seats."""

from collections.abc import Iterable, Mapping

from tournaments.formats.round_draw import Meeting
from tournaments.models import Pairing, Round
from tournaments.selectors.pairings import ENTRY_FIELDS
from tournaments.services._seats import seat_players


def create_pairings(
    round: Round, meetings: Iterable[Meeting], *, first_number: int = 1, tokens: Mapping[int | None, str] = {}
) -> list[Pairing]:
    """`tokens` are those of the QR codes that tables already have."""
    tournament, pairings = round.tournament, []
    for number, meeting in enumerate(meetings, first_number):
        drawn = meeting.pairing
        for slot in range(tournament.tables_per_meeting):
            is_closed_room = tournament.has_rooms and slot == 1 and drawn.sides[1]
            sides = drawn.sides[::-1] if is_closed_room else drawn.sides
            entries = [entry for side in sides for entry in (*side, None, None)[:2]]
            pairing = Pairing(
                round=round,
                stage_number=meeting.stage,
                meeting=number,
                slot=slot,
                table=meeting.table and meeting.table + slot,
                is_rest=drawn.is_rest,
                group=meeting.group,
                node=drawn.node,
                reasons=[reason.to_json() for reason in drawn.reasons],
                **{f"{field}_id": entry for field, entry in zip(ENTRY_FIELDS, entries, strict=True)},
            )
            pairing.token = tokens.get(pairing.table, pairing.token)
            pairings.append(pairing)
    created = Pairing.objects.bulk_create(pairings)
    seat_players(created)
    return created
