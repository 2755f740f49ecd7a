"""Duplicate through the services, the command, the exports and the API."""

import csv
import io

import pytest
from django.core.management import CommandError, call_command
from django.db import connection

from accounts.actors import SYSTEM
from core.append_only import triggers_dropped
from games.replay.hands import load_hand
from games.services import control
from games.services.clocks import play_out
from games.verification import all_discrepancies
from tests.support.tables import RULING
from tests.support.tournaments import open_tables, refused, row_of, start_next_round
from tournaments.formats.results import Result
from tournaments.models import Board, Tournament
from tournaments.selectors.pairings import pairings_of
from tournaments.selectors.progress import level_meetings
from tournaments.selectors.standings import standings_of
from tournaments.services.results import correct_result, decide_tie, record_result
from tournaments.services.tournaments import update_tournament

pytestmark = pytest.mark.django_db


def enter(round, *slips):
    for pairing, boards in zip(open_tables(round), slips, strict=True):
        record_result(pairing, Result(boards=boards), by=SYSTEM)


def simulate(arguments):
    call_command("simulate", "--slug", "s", "--duplicate", *arguments.split())


@pytest.mark.slow
@pytest.mark.parametrize("format", ["swiss", "round_robin", "individual", "team"])
def test_simulating_from_slips(format, capsys):
    simulate(f"--format {format} --entries 9 --rounds 2 --results-only")
    assert Tournament.objects.get().status == "finished"
    heading, *rows = capsys.readouterr().out.splitlines()
    assert heading.split("\t")[2] == ("match points" if format == "team" else "percentage")
    totals = [float(row.split("\t")[2]) for row in rows]
    assert len(totals) == 9
    assert totals == sorted(totals, reverse=True) != sorted(totals)


@pytest.mark.slow
@pytest.mark.parametrize("arguments", ["--format swiss --entries 4", "--format team --entries 2"])
def test_bots_play_the_same_cards_at_every_table_and_verify_checks_it(arguments):
    simulate(f"{arguments} --rounds 1 --hands 2")
    tables = pairings_of(Tournament.objects.get().rounds.get())
    one, other = (load_hand(pairing.match, 2)[0].record.event for pairing in tables)
    assert (one.holdings, one.leader, one.level) == (other.holdings, other.leader, "3")
    assert list(all_discrepancies()) == []
    with triggers_dropped(), connection.cursor() as cursor:
        cursor.execute(f"UPDATE {Board._meta.db_table} SET secret = 'ab' WHERE number = 2")
    assert sum("did not play the boards of round 1" in line for line in all_discrepancies()) == 2


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--format knockout", "cannot play a knockout as duplicate"),
        ("--format swiss --hands 17", "at most 16 boards"),
    ],
)
def test_what_cannot_be_duplicate_says_why(arguments, cause):
    with pytest.raises(CommandError, match=cause):
        simulate(f"{arguments} --entries 4")
    assert not Tournament.objects.exists()


def test_settings_that_duplicate_rules_out(duplicate):
    with refused("invalid_settings"):
        duplicate(format="team", team_size=3)
    with refused("invalid_settings"):
        duplicate(is_duplicate=False, scoring={"tie_breaks": ["percentage"]})
    tournament = duplicate()
    start_next_round(tournament)
    for change in ({"board_count": 3}, {"is_duplicate": False}, {"scoring": {"win": 3}}):
        with refused("invalid_settings"):
            update_tournament(tournament, by=SYSTEM, **change)


@pytest.mark.slow
def test_voided_and_awarded_boards_online(duplicate):
    round = start_next_round(duplicate(bots=True, is_online=True))
    one, other = open_tables(round)
    control.void_hand(one.match, 1, RULING)
    control.award_hand(other.match, 1, 1, RULING)
    for pairing in (one, other):
        play_out(pairing.match)
    control.award_hand(one.match, 2, 0, RULING)
    one, other = pairings_of(round)
    assert one.result.value.boards == (None, 3)
    assert other.result.value.boards[0] == -3
    assert list(all_discrepancies()) == []


def test_a_correction_moves_the_other_tables_too(duplicate):
    tournament = duplicate()
    round = start_next_round(tournament)
    enter(round, (3, 1), (2, 1))
    one, other = pairings_of(round)
    assert row_of(tournament, other.first.number).tie_breaks["percentage"] == 25
    correct_result(one, Result(boards=(-3, 1)), by=SYSTEM, reason="写反了", replaces=one.result_id)
    assert row_of(tournament, other.first.number).tie_breaks["percentage"] == 75
    assert [record.boards for record in one.results.order_by("pk")] == ["3 1", "-3 1"]


@pytest.mark.slow
def test_teams_change_sides_and_a_knockout_goes_by_both_rooms(duplicate):
    tournament = duplicate(format="team", team_format="knockout")
    round = start_next_round(tournament)
    open_room, closed_room, level, level_closed = pairings_of(round)
    assert closed_room.side_ids == open_room.side_ids[::-1]
    assert [player.entry for player in closed_room.seating] == [open_room.second, open_room.first] * 2
    # East-West win every board everywhere: only by how much tells the teams apart.
    enter(round, (1, 1), (3, 1), (2, 2), (2, 2))
    assert level_meetings(round) == [level]
    decide_tie(level_closed, 1, by=SYSTEM)
    [final, _] = pairings_of(start_next_round(tournament))
    assert {final.first, final.second} == {open_room.second, level.first}
    closed_room.refresh_from_db()
    with refused("voids_matches"):
        correct_result(
            closed_room, Result(boards=(-3, 1)), by=SYSTEM, reason="写反了", replaces=closed_room.result_id
        )
    assert [row.level_points for row in standings_of(tournament).rows if row.entry == open_room.second] == [2]


def test_the_api_and_the_files_have_duplicate_columns(duplicate, client, settings):
    tournament = duplicate(6)
    enter(start_next_round(tournament), (3, 1), (2, None), (-1, -2))
    api = f"/api/v1/tournaments/{tournament.slug}/"
    best = client.get(f"{api}standings/").json()["results"][0]
    assert (best["match_points"], best["level_points"], best["wins"]) == (6, 4, 1)
    assert best["tiebreaks"] == {"percentage": 100, "board_points": 4}
    result = client.get(f"{api}matches/").json()["results"][1]["result"]
    assert (result["boards"], result["match_points"], result["level_points"]) == ([2, None], [2, 2], [2, -2])
    text = client.get(f"{api}standings.csv", headers={"Accept-Language": "en"}).content.decode("utf-8-sig")
    heading, first, *_ = csv.reader(io.StringIO(text))
    assert dict(zip(heading, first, strict=True)).items() >= {"Board points": "4", "Matchpoints": "6"}.items()
    assert float(first[heading.index("Score (percent)")]) == 100
