"""The lines of the standings and pairings tables, ready for a template to print."""

from dataclasses import dataclass

from django.urls import reverse
from django.utils.translation import gettext as _

from games.models import Match
from tournaments.formats.results import Fixture, Outcome
from tournaments.formats.scheme import Basis, Scheme, TieBreak
from tournaments.formats.scoring import fixture_winner
from tournaments.models import Entry, Pairing, Player, Tournament
from tournaments.selectors.standings import Standing, Standings
from tournaments.wording.labels import TIE_BREAKS, group_name, level_text, points_text, result_text

_ALWAYS = (TieBreak.MATCH_POINTS, TieBreak.LEVEL_POINTS)
# Their values mean nothing without the neighbour's.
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
    return [column for column in dict.fromkeys((*standings.tie_breaks, *_ALWAYS)) if column not in _NO_COLUMN]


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
    scheme, spectators = tournament.scheme, tournament.spectators
    may_replay = may_replay or tournament.public_hands or spectators == Tournament.Spectators.DELAYED
    lines = []
    for pairing in pairings:
        match, record = pairing.match, pairing.result
        live = (
            match if match and not match.is_over and spectators != Tournament.Spectators.FORBIDDEN else None
        )
        over = match if match and match.is_over and match.summary.get("deals_closed") and may_replay else None
        lines.append(
            PairingLine(
                pairing,
                _sides(pairing, scheme, is_team=tournament.format == "team"),
                group_name(pairing.group) if pairing.group else "",
                result_text(record.value) if record else "",
                _live_score(live) if live and scheme.basis == Basis.LEVELS else "",
                live.get_absolute_url() if live else "",
                reverse("replay:match", args=[over.key]) if over else "",
            )
        )
    return lines


def _value(row: Standing, column: TieBreak) -> str:
    points = {TieBreak.MATCH_POINTS: row.match_points, TieBreak.LEVEL_POINTS: row.level_points}
    value = points.get(column, row.tie_breaks.get(column))
    return "–" if value is None else points_text(value)


def _placed_by(row: Standing, first: TieBreak) -> str:
    """Nothing for a row that was tied with nobody."""
    if row.decided_by is None or row.decided_by == first:
        return ""
    name = str(TIE_BREAKS[row.decided_by])
    if row.decided_by == TieBreak.SHARED:
        return name
    if row.decided_by not in (*_NO_COLUMN, *_ALWAYS):
        name = f"{name} {_value(row, row.decided_by)}"
    return _("Tie-break: %(name)s") % {"name": name}


def _sides(pairing: Pairing, scheme: Scheme, *, is_team: bool) -> list[TableSide]:
    winner = None
    if pairing.result and pairing.result.outcome in (Outcome.PLAYED, Outcome.FORFEIT):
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
