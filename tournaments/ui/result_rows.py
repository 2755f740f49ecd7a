"""The lines of the standings and pairings tables, ready for a template to print."""

from dataclasses import dataclass

from django.urls import reverse
from django.utils.translation import gettext as _

from games.models import Match
from tournaments.formats.results import Fixture, Outcome
from tournaments.formats.scheme import Basis, Scheme
from tournaments.formats.scoring import fixture_winner
from tournaments.formats.tie_breaks import TieBreak, kinds_of_points
from tournaments.models import Entry, Pairing, Player, Tournament
from tournaments.selectors.standings import Standing, Standings
from tournaments.wording.labels import ROOMS, TIE_BREAKS, level_text, points_text, result_text

# These only compare two entries, so they have no value to show in a column.
_NO_COLUMN = (TieBreak.HEAD_TO_HEAD, TieBreak.PREVIOUS_RANK, TieBreak.LOT, TieBreak.SHARED)


@dataclass(frozen=True, slots=True)
class StandingLine:
    row: Standing
    values: list[str]
    placed_by: str


@dataclass(frozen=True, slots=True)
class TableSide:
    """`players` are given only for a team, whose name does not say who sits at this table."""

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


def standing_columns(standings: Standings) -> list[TieBreak]:
    """The tie-breaks that have a value, in order, and both kinds of points even if they break no tie."""
    return [
        column
        for column in dict.fromkeys((*standings.tie_breaks, *standings.headline))
        if column not in _NO_COLUMN
    ]


def standing_lines(standings: Standings, rows: list[Standing]) -> list[StandingLine]:
    columns = standing_columns(standings)
    return [
        StandingLine(
            row, [_value(row, column) for column in columns], _placed_by(row, standings.tie_breaks[0])
        )
        for row in rows
    ]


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


def _value(row: Standing, column: TieBreak) -> str:
    value = row.total(column)
    return "–" if value is None else points_text(value)


def _placed_by(row: Standing, first: TieBreak) -> str:
    """Nothing for a row that was tied with nobody."""
    if row.decided_by is None or row.decided_by == first:
        return ""
    name = str(TIE_BREAKS[row.decided_by])
    if row.decided_by == TieBreak.SHARED:
        return name
    if row.decided_by not in (*_NO_COLUMN, *kinds_of_points(row.tie_breaks)):
        name = f"{name} {_value(row, row.decided_by)}"
    return _("Tie-break: %(name)s") % {"name": name}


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
    return [
        TableSide(entries, list(filter(None, pairing.seating[side::2])) if is_team else [], side == winner)
        for side, entries in enumerate(pairing.sides)
    ]


def _live_score(match: Match) -> str:
    return (
        " : ".join(map(level_text, match.summary["levels"])) if match.status == Match.Status.PLAYING else ""
    )
