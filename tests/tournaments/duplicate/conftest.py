import pytest

from tests.support.people import member
from tests.support.tournaments import make_tournament


@pytest.fixture
def people(club):
    return [member(club, f"选手{number}") for number in range(16)]


@pytest.fixture
def duplicate(club):
    def make(entries=4, **settings):
        usual = {"is_duplicate": True, "board_count": 2, "round_count": 2, "public_hands": True}
        return make_tournament(club, entries, **usual | settings)

    return make
