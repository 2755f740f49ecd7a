"""An online table plays under its stage's settings, and names the winner that the standings do."""

import pytest

from accounts.actors import SYSTEM
from games import store
from games.flow.timers import fire_next
from games.services import control
from games.verification import all_discrepancies
from tests.support.tables import RULING
from tests.support.tournaments import make_tournament, open_tables, refused, start_next_round
from tournaments.formats.scoring import score_result
from tournaments.models import Pairing
from tournaments.services.table_results import align_table

FIVE_HANDS = {"basis": "hand_points", "hand_count": 5}


def online_table(club, **stage):
    tournament = make_tournament(
        club, 2, bots=True, is_online=True, plan=[{"system": "round_robin", **stage}]
    )
    return open_tables(start_next_round(tournament))[0]


def award(pairing, winners):
    """Each hand is worth 3."""
    for side in winners:
        with store.appending(pairing.match_id) as pending:
            while not pending.state.in_hand:
                assert fire_next(pending, early=True)
        control.award_hand(pairing.match, pending.state.deal, side, RULING)
    return store.load(pairing.match_id)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("scoring", "winners", "score", "winner"),
    [
        ({}, (0, 1), ("5", "5"), None),
        ({"equal_levels": "last_hand"}, (0, 1), ("5", "5"), 1),
        ({"equal_levels": "own_hand"}, (1, 0), ("5", "5"), 0),
        ({"equal_levels": "first_to_level"}, (0, 1), ("5", "5"), 0),
        ({"equal_levels": "first_to_level", "basis": "hand_points"}, (1, 0), (3, 3), 1),
        ({"equal_levels": "extra_hand"}, (0, 1, 1), ("5", "8"), 1),
        ({"equal_levels": "extra_hand", "extra_hand_counts": False}, (0, 1, 1), ("5", "5"), 1),
        (
            {"equal_levels": "extra_hand", "extra_hand_counts": False, "basis": "hand_points"},
            (0, 1, 0),
            (3, 3),
            0,
        ),
    ],
)
def test_the_table_and_the_standings_settle_equal_levels_alike(club, scoring, winners, score, winner):
    pairing = online_table(club, hands=2, scoring=scoring)
    table = award(pairing, winners)
    result = Pairing.objects.get().result.value
    assert (result.hand_points or result.levels, result.levels) == (score, table.result.levels)
    wins = [each.wins for each in score_result(pairing.settings.scheme, result)]
    assert (table.result.winner, wins) == (winner, [winner == 0, winner == 1])
    align_table(pairing, by=SYSTEM)
    assert not store.load(pairing.match_id).is_result_given
    assert list(all_discrepancies()) == []


def test_a_table_has_its_stages_time_hands_and_rules(club):
    pairing = online_table(club, minutes=60, closing_minutes=3, hands=7, rules={"tribute": False})
    table = store.load(pairing.match_id)
    assert (table.settings.time_limit, table.settings.max_hands, table.rules.tribute) == (57 * 60, 7, False)


@pytest.mark.parametrize(
    ("scoring", "reason"),
    [
        ({"highest_level": 32}, "Levels past A need real cards"),
        ({"equal_levels": "cut"}, "cannot cut the cards"),
        (FIVE_HANDS | {"hand_values": [4, 2, 1], "equal_levels": "extra_hand"}, "worth 3, 2 and 1"),
    ],
)
def test_what_a_table_cannot_play_is_refused_at_set_up(club, scoring, reason):
    with refused("invalid_settings") as caught:
        online_table(club, scoring=scoring)
    assert "Stage 1" in str(caught.value)
    assert reason in str(caught.value)
