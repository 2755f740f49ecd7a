"""How the tables fared with the same cards: a round, one board, and two replays side by side."""

from typing import Any

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe

from core.caching import cached_by_version
from games.replay.access import access_to
from games.replay.selectors import replay_of
from tournaments.duplicate.comparison import BoardResult, TableLine, table_lines
from tournaments.duplicate.diagrams import diagram_of
from tournaments.duplicate.divergence import divergence_of
from tournaments.duplicate.views._shared import started_rounds
from tournaments.models import Round, Tournament
from tournaments.permissions import may_compare
from tournaments.selectors.boards import boards_finished, boards_of
from tournaments.shortcuts import for_viewers
from tournaments.ui.public_page import PublicPage

_Row = tuple[TableLine, BoardResult]


@gzip_page
@require_safe
@for_viewers
def round_page(request: HttpRequest, tournament: Tournament, number: int | None = None) -> HttpResponse:
    started, shown = started_rounds(tournament, number)
    table = _round_table(tournament.version, shown, get_language()) if shown else ""
    return PublicPage(request, tournament).render(
        "boards", "duplicate/round.html", started=started, shown=shown, table=table
    )


@cached_by_version(maxsize=32, max_age_seconds=3600)
def _round_table(shown: Round, _language: str | None) -> str:
    """A whole hall asks for it after each board."""
    lines, tournament = table_lines(shown), shown.tournament
    numbers = range(1, tournament.board_count + 1)
    finished = len(lines[0].plays) if lines else 0
    context = {"shown": shown, "lines": lines, "open": numbers[:finished], "secret": numbers[finished:]}
    return render_to_string("duplicate/round_table.html", {"tournament": tournament, **context})


@gzip_page
@require_safe
@for_viewers
def board_page(request: HttpRequest, tournament: Tournament, number: int, board: int) -> HttpResponse:
    shown, page = _round_with(tournament, number, board), PublicPage(request, tournament)
    context: dict[str, Any] = {
        "shown": shown,
        "number": board,
        "numbers": range(1, tournament.board_count + 1),
    }
    if board <= boards_finished(shown):
        rows = _rows(shown, board)
        context |= {"rows": rows, "is_open": True}
        if may_compare(request.user, tournament):
            context["diagram"] = diagram_of(boards_of(tournament, number).get(number=board))
            context["replayable"] = [line.pairing.table for line, _play in _replayable(rows, board)]
    return page.render("boards", "duplicate/board.html", **context)


@require_safe
@never_cache
@for_viewers
def replays(request: HttpRequest, tournament: Tournament, number: int, board: int) -> HttpResponse:
    """Of the tables `a` and `b`. Without `b`, of the team's other room, or the table that differed most."""
    shown = _round_with(tournament, number, board)
    if board > boards_finished(shown) or not may_compare(request.user, tournament):
        raise PermissionDenied
    rows = _replayable(_rows(shown, board), board)
    if len(rows) < 2:
        messages.info(request, _("Fewer than two tables played this board online."))
        return redirect("duplicate:board", tournament.slug, number, board)
    one = _row_of_table(rows, request.GET.get("a")) or rows[0]
    others = [row for row in rows if row is not one]
    other = _row_of_table(others, request.GET.get("b")) or max(others, key=lambda row: _contrast(one, row))
    played = [_replay(request, line, board) for line, _play in (one, other)]
    divergence = divergence_of(played[0]["steps"], played[1]["steps"])
    halves = [
        {"name": name, "line": line, "play": play, "replay": replay, "start": start}
        for name, (line, play), replay, start in zip(
            "ab", (one, other), played, divergence.steps, strict=True
        )
    ]
    context = {"shown": shown, "number": board, "rows": rows, "halves": halves, "divergence": divergence}
    return render(request, "duplicate/replays.html", {"tournament": tournament, **context})


def _round_with(tournament: Tournament, number: int, board: int) -> Round:
    round = started_rounds(tournament, number)[1]
    if round is None or not 1 <= board <= tournament.board_count:
        raise Http404
    return round


def _rows(round: Round, board: int) -> list[_Row]:
    return [(line, line.plays[board - 1]) for line in table_lines(round)]


def _replayable(rows: list[_Row], board: int) -> list[_Row]:
    return [row for row in rows if (match := row[0].pairing.match) and match.summary["deals_closed"] >= board]


def _row_of_table(rows: list[_Row], table: str | None) -> _Row | None:
    return next((row for row in rows if str(row[0].pairing.table) == table), None)


def _contrast(one: _Row, other: _Row) -> tuple[bool, int]:
    same_teams = one[0].pairing.meeting == other[0].pairing.meeting
    return same_teams, abs((one[1].value or 0) - (other[1].value or 0))


def _replay(request: HttpRequest, line: TableLine, board: int) -> dict[str, Any]:
    assert line.pairing.match is not None
    replay = replay_of(access_to(line.pairing.match, request.user), board)
    if replay is None:
        raise PermissionDenied
    return replay
