import pytest

from accounts.actors import SYSTEM
from accounts.people import create_players
from tests.support.tournaments import make_tournament, play_to_the_end
from tournaments.services.entries import NewEntry, add_entries


@pytest.fixture
def regulars(club):
    return create_players(["张三", "李四", "王五", "赵六", "钱七", "孙八", "周九", "吴十"], club)


@pytest.fixture
def last_week(club, regulars):
    event = make_tournament(club, 0, name="周三夜场第9期", round_count=2, requires_check_in=False)
    pairs = [NewEntry(regulars[n : n + 2], club="一中" if n < 4 else "") for n in range(0, 8, 2)]
    add_entries(event, pairs, by=SYSTEM)
    play_to_the_end(event)
    return event
