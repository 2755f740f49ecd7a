"""Opening the online tables of a round.

A large round opens in batches, each its own transaction. `Tournament.opening_step` says that some are left.
"""

from collections.abc import Iterable, Sequence

from django.db.models import Q

from games.flow import events
from games.flow.pending import Secrets
from games.flow.settings import TableSettings, TieRule
from games.players import Player
from games.remote import entrants
from games.services.matches import create_matches, seated_ids
from games.store import new_secret
from tournaments.formats.scheme import EqualLevels
from tournaments.models import Board, MatchSettings, Pairing, Round, Seat, Tournament
from tournaments.selectors.boards import boards_of
from tournaments.selectors.pairings import unfinished, with_seating
from tournaments.services.steps import amending

HOST = "tournament"
_BATCH = 100
# Late tables that open this soon after the round's start get the whole of its time.
_OPENING_SECONDS = 30
_TIE_RULES: dict[EqualLevels, TieRule] = {
    EqualLevels.LAST_HAND: "last_hand",
    # Winning a hand makes the next one a side's own.
    EqualLevels.OWN_HAND: "last_hand",
    EqualLevels.FIRST_TO_LEVEL: "first_to_level",
}


def begin_opening(
    tournament: Tournament, round: Round, pairings: list[Pairing], secrets: Secrets, *, step_id: int
) -> None:
    """For the step that starts the round. Opens the first batch, and leaves the rest to `open_batch`."""
    _open_on_time(tournament, round, pairings[:_BATCH], secrets)
    if rest := pairings[_BATCH:]:
        # A table that could never open must refuse the start, and not hold up everything after it.
        for pairing in rest:
            seated_ids(_players_at(pairing))
        _note_opening(tournament, step_id)


def open_batch(tournament: Tournament, secrets: Secrets = new_secret) -> None:
    """Opens more of the tables, as part of the step that started their round. It needs the lock."""
    assert tournament.opening_step is not None
    round = tournament.rounds.get(status=Round.Status.STARTED)
    waiting = list(unfinished(round).filter(match=None)[: _BATCH + 1])
    with amending(tournament.pk, tournament.opening_step):
        _open_on_time(tournament, round, with_seating(waiting[:_BATCH]), secrets)
    if len(waiting) <= _BATCH:
        _note_opening(tournament, None)


def open_tables(
    tournament: Tournament,
    round: Round,
    pairings: list[Pairing],
    secrets: Secrets,
    boards: Sequence[Board],
    *,
    is_late: bool = True,
) -> None:
    """A table that is seated late has what is left of the round's time."""
    for number in round.stage_numbers:
        own = [pairing for pairing in pairings if pairing.stage_number == number]
        match_settings = tournament.match_settings(number)
        rules = match_settings.rules
        if boards:
            # Tables that are compared play under one rule.
            rules = entrants.rules_with(_bots_in_play(round, number), rules)
        tables = [
            (_players_at(each), entrants.rules_with((player.bot for player in each.seating if player), rules))
            for each in own
        ]
        settings = _settings(tournament, match_settings, round, is_late=is_late)
        matches = create_matches(
            tables, settings, host=HOST, club=tournament.club, boards=as_dealt(boards), secrets=secrets
        )
        for pairing, match in zip(own, matches, strict=True):
            pairing.match = match
    Pairing.objects.bulk_update(pairings, ["match"])


def _open_on_time(tournament: Tournament, round: Round, pairings: list[Pairing], secrets: Secrets) -> None:
    boards = list(boards_of(tournament, round.number)) if tournament.is_duplicate else []
    open_tables(tournament, round, pairings, secrets, boards, is_late=False)


def _note_opening(tournament: Tournament, step_id: int | None) -> None:
    tournament.opening_step = step_id
    tournament.save(update_fields=["opening_step"])


def _players_at(pairing: Pairing) -> list[Player]:
    return [player.user or entrants.as_player(player.bot) for player in pairing.seating if player]


def _bots_in_play(round: Round, stage_number: int) -> Iterable[str]:
    tables = round.pairings.filter(stage_number=stage_number, is_void=False)
    seats = Seat.objects.filter(pairing__in=tables.filter(Q(result=None) | Q(match__isnull=False)))
    return seats.exclude(player__bot="").values_list("player__bot", flat=True)


def as_dealt(boards: Iterable[Board]) -> tuple[events.Board, ...]:
    return tuple(events.Board(board.secret, board.level) for board in boards)


def _settings(tournament: Tournament, match: MatchSettings, round: Round, *, is_late: bool) -> TableSettings:
    scheme, time_limit = match.scheme, None
    if match.minutes and round.minutes:
        used = max(0, round.minutes * 60 - (round.seconds_left or 0) - _OPENING_SECONDS) if is_late else 0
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
