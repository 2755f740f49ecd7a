"""The standings as JSON, for requests and for the socket alike, and as a file."""

from django.http import Http404, HttpResponse
from django.utils.translation import gettext as _
from rest_framework.response import Response

from core.snapshot import snapshot
from tournaments.api.replies import Reply, cached_reply
from tournaments.api.serializers.standings import StandingsSerializer
from tournaments.api.versions import TournamentVersion
from tournaments.exports import Names, download, stage_table, standings_sheets, standings_table
from tournaments.models import Tournament
from tournaments.selectors.club_totals import club_totals_of
from tournaments.selectors.standing_tables import StandingsTables
from tournaments.selectors.standings import StageStandings, Standings
from tournaments.wording.prizes import club_table


def standings_reply(
    current: TournamentVersion, after_round: int | None = None, stage: int | None = None
) -> Reply:
    @snapshot()
    def build() -> Response:
        tournament = Tournament.objects.get(pk=current.pk)
        tables = StandingsTables(tournament, after_round)
        own = _stage(tables, stage) if stage else None
        ranking = own or tables.standings
        reply = {
            "tournament": tournament,
            "after_round": tables.standings.after_round,
            "tiebreak_order": ranking.tie_breaks,
            "results": ranking.rows,
            "tables": tables.of_stage(own) if own else tables.all,
            "club_table": None if own else _club_table(tournament, tables.standings),
            "next": None,
        }
        context = {"division_ranks": {} if own else tables.division_ranks}
        return Response(StandingsSerializer(reply, context=context).data)

    return cached_reply(f"standings {current.pk} {after_round} {stage}", current.settled_version, build)


def standings_file(
    tournament: Tournament, extension: str, after_round: int | None = None, stage: int | None = None
) -> HttpResponse:
    names = Names(masked=True)
    if stage:
        tables = StandingsTables(tournament, after_round)
        sheets = [stage_table(tables, _stage(tables, stage), names)]
    elif extension == "csv":
        sheets = [standings_table(tournament, names, after_round)]
    else:
        sheets = standings_sheets(tournament, names, after_round)
    return download(sheets, _("%(name)s standings") % {"name": tournament.name}, extension)


def _club_table(tournament: Tournament, standings: Standings) -> dict[str, object] | None:
    rule = tournament.club_rule
    if not rule.is_live:
        return None
    headings, rows = club_table(rule, club_totals_of(tournament, standings))
    return {"title": _("Club totals"), "headings": headings, "rows": rows}


def _stage(tables: StandingsTables, number: int) -> StageStandings:
    for stage in tables.standings.stages:
        if stage.stage.number == number:
            return stage
    raise Http404
