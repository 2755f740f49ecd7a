"""The rows of the public pairings. A change touches one or two of hundreds, so each is cached."""

from functools import lru_cache
from typing import NamedTuple

from django.template.loader import render_to_string
from django.utils.translation import get_language

from games.models import Match
from games.wording import level_text
from tournaments.formats.results import Fixture, Outcome
from tournaments.formats.scheme import Basis, Scheme
from tournaments.formats.scoring import fixture_winner
from tournaments.models import Pairing, Tournament
from tournaments.wording.labels import ROOMS, result_text


class _Entry(NamedTuple):
    pk: int
    number: int
    name: str


class _Side(NamedTuple):
    """`players` are given only for a team, whose name does not say who sits at this table,
    and where one of them has since been replaced.
    """

    entries: tuple[_Entry, ...]
    players: tuple[str, ...]
    has_won: bool


class _Row(NamedTuple):
    """All that the row shows, so that it is its own cache key."""

    round_number: int | None
    table: int | None
    group: str
    sides: tuple[_Side, ...]
    is_bye: bool
    is_rest: bool
    score: str
    live_score: str
    key_to_watch: str
    key_to_replay: str


def rows_html(
    pairings: list[Pairing], tournament: Tournament, *, may_replay: bool, show_rounds: bool
) -> list[str]:
    """`may_replay` is for a visitor who may see these hands even if the public may not."""
    schemes = [tournament.match_settings(stage.number).scheme for stage in tournament.stage_plans]
    spectators = tournament.spectators
    # A duplicate table has no spectators and no winner: its score is compared with the other tables.
    is_duplicate = tournament.is_duplicate
    may_watch = spectators != Tournament.Spectators.FORBIDDEN and not is_duplicate
    may_replay = may_replay or tournament.public_hands or spectators == Tournament.Spectators.DELAYED
    rows = []
    for pairing in pairings:
        match, record, scheme = pairing.match, pairing.result, schemes[pairing.stage_number - 1]
        live = match if match and not match.is_over and may_watch else None
        over = match if match and match.is_over and match.summary.get("deals_closed") and may_replay else None
        if is_duplicate and pairing.round.completed_at is None:
            over = None
        rows.append(
            _Row(
                round_number=pairing.round.number if show_rounds else None,
                table=pairing.table,
                group=_group_and_room(pairing, tournament),
                sides=_sides(pairing, None if is_duplicate else scheme, is_team=tournament.format == "team"),
                is_bye=pairing.is_bye,
                is_rest=pairing.is_rest,
                score=result_text(record.value) if record else "",
                live_score=_live_score(live) if live and scheme.basis == Basis.LEVELS else "",
                key_to_watch=live.key if live else "",
                key_to_replay=over.key if over else "",
            )
        )
    language = get_language()
    return [_row_html(row, tournament.slug, language) for row in rows]


@lru_cache(maxsize=4096)
def _row_html(row: _Row, slug: str, _language: str) -> str:
    return render_to_string("ui/results/pairing_row.html", {"row": row, "slug": slug})


def _group_and_room(pairing: Pairing, tournament: Tournament) -> str:
    group = [label] if (label := pairing.label) else []
    room = [str(ROOMS[pairing.slot])] if tournament.has_rooms and pairing.table else []
    return " · ".join(group + room)


def _sides(pairing: Pairing, scheme: Scheme | None, *, is_team: bool) -> tuple[_Side, ...]:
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
        sides.append(
            _Side(
                tuple(_Entry(entry.pk, entry.number, entry.public_name) for entry in entries),
                tuple(player.public_name for player in seated if is_named),
                has_won=side == winner,
            )
        )
    return tuple(sides)


def _live_score(match: Match) -> str:
    return (
        " : ".join(map(level_text, match.summary["levels"])) if match.status == Match.Status.PLAYING else ""
    )
