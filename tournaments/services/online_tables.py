"""Opening the online tables of a round."""

from collections.abc import Iterable, Sequence

from games.flow import events
from games.flow.pending import Secrets
from games.flow.settings import TableSettings, TieRule
from games.remote import entrants
from games.services.matches import create_match
from tournaments.formats.scheme import EqualLevels
from tournaments.models import Board, MatchSettings, Pairing, Round, Tournament

HOST = "tournament"
# Tables that open this soon after the round's start get the whole of its time.
_OPENING_SECONDS = 30
_TIE_RULES: dict[EqualLevels, TieRule] = {
    EqualLevels.LAST_HAND: "last_hand",
    # Winning a hand makes the next one a side's own.
    EqualLevels.OWN_HAND: "last_hand",
    EqualLevels.FIRST_TO_LEVEL: "first_to_level",
}


def open_tables(
    tournament: Tournament, round: Round, pairings: list[Pairing], secrets: Secrets, boards: Sequence[Board]
) -> None:
    for number in round.stage_numbers:
        own = [pairing for pairing in pairings if pairing.stage_number == number]
        _open(tournament, tournament.match_settings(number), round, own, secrets, boards)


def _open(
    tournament: Tournament,
    match_settings: MatchSettings,
    round: Round,
    pairings: list[Pairing],
    secrets: Secrets,
    boards: Sequence[Board],
) -> None:
    rules, settings = match_settings.rules, _settings(tournament, match_settings, round)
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


def _settings(tournament: Tournament, match: MatchSettings, round: Round) -> TableSettings:
    scheme, time_limit = match.scheme, None
    if match.minutes and round.minutes:
        # A table that is seated late has what is left of the round's time.
        used = max(0, round.minutes * 60 - (round.seconds_left or 0) - _OPENING_SECONDS)
        time_limit = max(1, (match.minutes - match.closing_minutes) * 60 - used)
    return TableSettings(
        max_hands=match.hand_limit,
        time_limit=time_limit,
        play_off_tie=match.plays_extra_hand,
        play_off_scores=scheme.extra_hand_counts,
        tie_goes_to=_TIE_RULES.get(scheme.equal_levels, "nobody")
        if match.counts_as_a_table_does
        else "nobody",
        ready_seconds=tournament.ready_seconds,
        tribute_seconds=tournament.tribute_seconds,
        return_seconds=tournament.return_seconds,
        opening_lead_seconds=tournament.lead_seconds,
        turn_seconds=tournament.play_seconds,
        lateness=tuple((minutes * 60, level) for minutes, level in scheme.lateness),
    )
