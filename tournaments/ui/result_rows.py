"""The lines of the pairings tables, ready for a template to print."""

from dataclasses import dataclass

from django.urls import reverse

from games.models import Match
from tournaments.formats.results import Fixture, Outcome
from tournaments.formats.scheme import Basis, Scheme
from tournaments.formats.scoring import fixture_winner
from tournaments.models import Entry, Pairing, Player, Tournament
from tournaments.wording.labels import ROOMS, level_text, result_text


@dataclass(frozen=True, slots=True)
class TableSide:
    """`players` are given only for a team, whose name does not say who sits at this table,
    and where one of them has since been replaced.
    """

    entries: list[Entry]
    players: list[Player]
    has_won: bool


@dataclass(frozen=True, slots=True)
class PairingLine:
    pairing: Pairing
    sides: list[TableSide]
    group: str
    score: str
    live_score: str
    watch_url: str
    replay_url: str


def pairing_lines(pairings: list[Pairing], tournament: Tournament, *, may_replay: bool) -> list[PairingLine]:
    """`may_replay` is for a visitor who may see these hands even if the public may not."""
    schemes = [tournament.match_settings(stage.number).scheme for stage in tournament.stage_plans]
    spectators = tournament.spectators
    # A duplicate table has no spectators and no winner: its score is compared with the other tables.
    is_duplicate = tournament.is_duplicate
    may_watch = spectators != Tournament.Spectators.FORBIDDEN and not is_duplicate
    may_replay = may_replay or tournament.public_hands or spectators == Tournament.Spectators.DELAYED
    lines = []
    for pairing in pairings:
        match, record, scheme = pairing.match, pairing.result, schemes[pairing.stage_number - 1]
        live = match if match and not match.is_over and may_watch else None
        over = match if match and match.is_over and match.summary.get("deals_closed") and may_replay else None
        if is_duplicate and pairing.round.completed_at is None:
            over = None
        lines.append(
            PairingLine(
                pairing,
                _sides(pairing, None if is_duplicate else scheme, is_team=tournament.format == "team"),
                _group_and_room(pairing, tournament),
                result_text(record.value) if record else "",
                _live_score(live) if live and scheme.basis == Basis.LEVELS else "",
                live.get_absolute_url() if live else "",
                reverse("replay:match", args=[over.key]) if over else "",
            )
        )
    return lines


def _group_and_room(pairing: Pairing, tournament: Tournament) -> str:
    group = [label] if (label := pairing.label) else []
    room = [str(ROOMS[pairing.slot])] if tournament.has_rooms and pairing.table else []
    return " · ".join(group + room)


def _sides(pairing: Pairing, scheme: Scheme | None, *, is_team: bool) -> list[TableSide]:
    """Without a `scheme`, neither is marked as the winner."""
    winner = None
    if scheme and pairing.result and pairing.result.outcome in (Outcome.PLAYED, Outcome.FORFEIT):
        winner = fixture_winner(
            scheme, Fixture(pairing.round.number, pairing.side_ids, (pairing.result.value,))
        )
    sides = []
    for side, entries in enumerate(pairing.sides):
        seated = list(filter(None, pairing.seating[side::2]))
        is_named = is_team or any(player.is_replaced for player in seated)
        sides.append(TableSide(entries, seated if is_named else [], side == winner))
    return sides


def _live_score(match: Match) -> str:
    return (
        " : ".join(map(level_text, match.summary["levels"])) if match.status == Match.Status.PLAYING else ""
    )
