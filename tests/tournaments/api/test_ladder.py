import pytest

from accounts.actors import SYSTEM
from tests.support.ladder import seat
from tests.support.tables import get_ready, play_hand
from tests.support.tournaments import make_tournament, start_next_round
from tournaments.formats.results import Result
from tournaments.models import Pairing
from tournaments.services.results import record_result

LADDER = "clubs/xichu/ladder/"


def play_a_match(club, players, **settings):
    """The first two players win, with the first going out first in a double down."""
    pairing = start_next_round(make_tournament(club, 2, people=players, **settings)).pairings.get()
    first = [player.user for player in pairing.seating].index(players[0])
    levels = ("2", "5") if first % 2 else ("5", "2")
    record_result(pairing, Result(levels=levels, hands=((first, (first + 2) % 4),)), by=SYSTEM)


def test_the_ladder_and_a_record(visitor, club, players):
    play_a_match(club, players, slug="cup", date="2030-05-01")
    rows = visitor.rows(LADDER)
    assert [(row["player"]["name"], row["rank"], row["wins"]) for row in rows] == [
        ("陈东", 1, 1),
        ("林北", 1, 1),
        ("何西", 3, 0),
        ("高南", 3, 0),
    ]
    assert visitor.rows(f"{LADDER}?search=何") == [rows[2]]
    (season,) = visitor.rows("clubs/xichu/seasons/")
    assert visitor.rows(f"{LADDER}?season={season['key']}") == rows
    assert visitor.refusal("get", f"{LADDER}?season=1999") == (400, "unknown_season")
    record = visitor.get(f"clubs/xichu/players/{players[0].public_id}/")
    (match,) = record["matches"]
    assert (match["tournament"], match["score"], match["partner"]) == ("cup", ["5", "2"], rows[1]["player"])
    assert (record["ladder"], record["hands"]["first_share"]) == (rows[0], 1)


def test_only_the_clubs_token_counts_hidden_tournaments(visitor, script, club, players):
    make_tournament(club, 0)
    assert script.rows(LADDER) == []
    play_a_match(club, players, visibility="unlisted")
    assert (len(script.rows(LADDER)), visitor.rows(LADDER)) == (4, [])
    assert visitor.refusal("get", f"clubs/xichu/players/{players[0].public_id}/") == (404, "not_found")


@pytest.mark.slow
def test_a_match_played_online_is_rated_with_its_hands(visitor, club, players):
    match = seat(club, players, is_online=True, match_hands=1).match
    get_ready(match)
    assert visitor.rows(LADDER) == []
    play_hand(match)
    (order,) = Pairing.objects.get().result.value.hands
    records = [
        visitor.get(f"clubs/xichu/players/{player.user.public_id}/")
        for player in Pairing.objects.get().seating
    ]
    for index, record in enumerate(records):
        has_won = index % 2 == order[0] % 2
        assert (record["ladder"]["wins"], record["ladder"]["rating"] > 1500) == (has_won, has_won)
        assert (record["hands"]["known"], record["hands"]["firsts"]) == (1, index == order[0])
    assert len(visitor.rows(LADDER)) == 4
