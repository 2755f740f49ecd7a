"""Opening the online tables of a round."""

from collections.abc import Iterable, Sequence

from games.flow import events
from games.flow.pending import Secrets
from games.flow.settings import TableSettings
from games.remote import entrants
from games.services.matches import create_match
from tournaments.models import Board, Pairing, Round, Tournament

HOST = "tournament"


def open_tables(
    tournament: Tournament, round: Round, pairings: list[Pairing], secrets: Secrets, boards: Sequence[Board]
) -> None:
    rules, settings = tournament.rules, _settings(tournament, round)
    if boards:
        # Tables that are compared play under one rule.
        everyone = (player for pairing in pairings for player in pairing.seating if player)
        rules = entrants.rules_with((player.bot for player in everyone), rules)
    for pairing in pairings:
        seated = [player for player in pairing.seating if player]
        players = [player.user or entrants.as_player(player.bot) for player in seated]
        own_rules = entrants.rules_with((player.bot for player in seated), rules)
        pairing.match = create_match(
            players,
            own_rules,
            settings,
            host=HOST,
            club=tournament.club,
            boards=as_dealt(boards),
            secrets=secrets,
        )
    Pairing.objects.bulk_update(pairings, ["match"])


def as_dealt(boards: Iterable[Board]) -> tuple[events.Board, ...]:
    return tuple(events.Board(board.secret, board.level) for board in boards)


def _settings(tournament: Tournament, round: Round) -> TableSettings:
    scheme = tournament.scheme
    needs_winner = round.stage.is_knockout and tournament.tables_per_meeting == 1
    return TableSettings(
        max_hands=tournament.hand_limit,
        time_limit=tournament.match_minutes and tournament.match_minutes * 60,
        play_off_tie=needs_winner and not scheme.last_hand_breaks_tie,
        ready_seconds=tournament.ready_seconds,
        tribute_seconds=tournament.tribute_seconds,
        return_seconds=tournament.return_seconds,
        opening_lead_seconds=tournament.lead_seconds,
        turn_seconds=tournament.play_seconds,
        lateness=tuple((minutes * 60, level) for minutes, level in scheme.lateness),
    )
