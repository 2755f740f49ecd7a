import pytest

from tests.support.tournaments import make_tournament, play_round, play_to_the_end
from tournaments.formats.presets import PRESETS
from tournaments.selectors.brackets import bracket_of
from tournaments.selectors.cross_table import cross_table
from tournaments.selectors.history import decisions_of, describe
from tournaments.selectors.progress import Step, next_step
from tournaments.selectors.standings import ranks_by_round, standings_of


def ranking(tournament, after_round=None):
    return [(row.rank, row.entry.number) for row in standings_of(tournament, after_round).rows]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("settings", "entries", "rounds"),
    [
        ({"format": "swiss"}, 7, 3),
        ({"format": "swiss", "scoring": PRESETS["five_hands"].to_json()}, 4, 3),
        ({"format": "swiss_knockout", "round_count": 2}, 6, 4),
        ({"format": "round_robin"}, 5, 5),
        ({"format": "round_robin", "double_round_robin": True}, 4, 6),
        ({"format": "groups_knockout"}, 7, 5),
        ({"format": "knockout", "third_place": True}, 6, 3),
        ({"format": "double_knockout"}, 4, 4),
        ({"format": "individual", "round_count": 3}, 9, 3),
        ({"format": "team", "round_count": 2}, 5, 2),
        ({"format": "team", "team_format": "knockout"}, 3, 2),
    ],
)
def test_every_format_runs_to_its_end(club, settings, entries, rounds):
    tournament = play_to_the_end(make_tournament(club, entries, **settings))

    assert tournament.rounds.count() == rounds
    assert next_step(tournament).step == Step.DONE
    ranked = ranking(tournament)
    assert sorted(number for _, number in ranked) == list(range(1, entries + 1))
    assert settings["format"] == "individual" or ranked[0] == (1, 1)
    assert list(ranks_by_round(tournament)) == cross_table(tournament).rounds == list(range(1, rounds + 1))
    assert describe(tournament, decisions_of(tournament))[0].text == "The tournament finished."


@pytest.mark.slow
def test_a_knockout_places_its_entries_above_those_who_did_not_reach_it(club):
    tournament = make_tournament(club, 8, format="groups_knockout", third_place=True)
    assert bracket_of(tournament) is None
    play_to_the_end(tournament)

    standings = standings_of(tournament)
    assert ranking(tournament)[:4] == [(1, 1), (2, 2), (3, 3), (4, 4)]
    assert [row.in_knockout for row in standings.rows] == [True] * 4 + [False] * 4
    groups = {group: [row.entry.number for row in rows] for group, rows in standings.groups.items()}
    assert groups == {1: [1, 4, 5, 8], 2: [2, 3, 6, 7]}
    assert not any(row.in_knockout for row in standings_of(tournament, 3).rows)
    assert [match.winner.number for match in bracket_of(tournament).matches] == [1, 2, 3, 1]


@pytest.mark.slow
def test_standings_list_everyone_before_any_result_and_can_look_back(club):
    tournament = make_tournament(club, 4)
    assert ranking(tournament) == [(1, 1), (2, 2), (3, 3), (4, 4)]
    play_round(tournament)
    play_round(tournament)

    now, then = standings_of(tournament), standings_of(tournament, 1)
    assert [row.match_points for row in now.rows] == [4, 2, 2, 0]
    assert [row.level_points for row in then.rows] == [18, 18, 8, 8]
    assert (now.after_round, then.after_round) == (2, 1)
