import os
from datetime import timedelta

import pytest
from django.utils import timezone
from filelock import FileLock

from accounts.actors import SYSTEM
from config.backups import automatic
from tests.support.tournaments import make_tournament, play_round, play_to_the_end, table_of
from tournaments.formats.results import Result
from tournaments.models import Round
from tournaments.services import results


@pytest.fixture
def taken(settings, tmp_path, monkeypatch):
    """taken() runs the periodic task, and gives the backups that it added. test_backups has a real one."""
    settings.DATA_DIR, settings.BACKUPS_KEPT = tmp_path, 2
    monkeypatch.setattr(automatic, "_take", lambda path: path.touch() or True)

    def taken():
        before = set(tmp_path.glob("backups/*.zip"))
        automatic.back_up_if_due()
        return list(set(tmp_path.glob("backups/*.zip")) - before)

    return taken


@pytest.mark.slow
def test_each_round_and_each_correction_of_the_final_standings_is_backed_up_once(club, taken, tmp_path):
    tournament = make_tournament(club, 4, round_count=2)
    assert taken() == []
    play_round(tournament)
    assert (len(taken()), taken()) == (1, [])
    play_to_the_end(tournament)
    last_round = taken()
    assert (len(last_round), taken()) == (1, [])
    last = table_of(Round.objects.get(number=2), 1)
    results.correct_result(
        last, Result(levels=("Q", "7")), by=SYSTEM, reason="misread", replaces=last.result_id
    )
    corrected = taken()
    assert (len(corrected), taken()) == (1, [])
    assert set(tmp_path.glob("backups/*")) == {*last_round, *corrected}


@pytest.mark.slow
def test_a_clock_that_was_ahead_stops_no_backup(club, taken, settings):
    settings.BACKUPS_KEPT = 1
    tournament, next_year = make_tournament(club, 4), timezone.now() + timedelta(days=365)
    play_round(tournament)
    Round.objects.update(completed_at=next_year)
    (first,) = taken()
    os.utime(first, (next_year.timestamp(),) * 2)
    play_round(tournament)
    assert (len(taken()), taken(), first.exists()) == (1, [], False)


def test_one_is_taken_at_a_time_and_what_a_crash_left_is_cleared(club, taken, tmp_path):
    play_round(make_tournament(club, 4))
    partial = tmp_path / "backups" / ".after-round-1.zip.ab.partial"
    partial.parent.mkdir()
    partial.touch()
    with FileLock(tmp_path / "backup.lock"):
        assert (taken(), partial.exists()) == ([], True)
    assert (len(taken()), partial.exists()) == (1, False)
