import time

from tests.support.tournaments import enter_results, make_tournament, start_next_round


def test_the_servers_worker_starts_the_next_round_once(server, club):
    tournament = make_tournament(club, 4, break_seconds=0)
    enter_results(start_next_round(tournament))
    give_up = time.monotonic() + 30
    while not tournament.rounds.filter(number=2, status="started").exists() and time.monotonic() < give_up:
        time.sleep(0.1)
    assert list(tournament.rounds.values_list("status", flat=True)) == ["closed", "started"]
    assert tournament.decisions.filter(kind="started").count() == 2
