import uuid

from accounts.actors import SYSTEM
from tests.support.elsewhere import at_once
from tests.support.tournaments import make_tournament
from tournaments.rosters.importing import import_roster
from tournaments.rosters.reading import read_roster
from tournaments.rosters.services import sign_up_once
from tournaments.services.entries import NewEntry


def test_taps_and_imports_at_the_same_moment_add_nobody_twice(transactional_db, club):
    tournament = make_tournament(club, 0, signup_open=True)
    token, roster = uuid.uuid4(), read_roster("1. 高峰 罗敏".encode()).roster
    jobs = [
        lambda: sign_up_once(tournament, NewEntry(["林涛", "何秀英"]), token, by=SYSTEM),
        lambda: import_roster(tournament, roster, by=SYSTEM),
    ] * 2
    at_once(*jobs)
    assert sorted(map(str, tournament.entries.all())) == ["林涛 / 何秀英", "高峰 / 罗敏"]
