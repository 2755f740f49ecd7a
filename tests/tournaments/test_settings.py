import pytest

from accounts.actors import SYSTEM
from tests.support.tournaments import (
    make_tournament,
    play_round,
    play_to_the_end,
    refused,
    row_of,
)
from tournaments.formats.presets import PRESETS
from tournaments.models import Tournament
from tournaments.selectors.history import decisions_of, describe
from tournaments.services.tournaments import create_tournament, update_tournament


@pytest.mark.parametrize(
    "bad",
    [
        {"name": " "},
        {"time_zone": "Mars/Olympus"},
        {"time_zone": "../etc"},
        {"format": "league"},
        {"slug": "a b"},
        {"scoring": {"win": "lots"}},
        {"scoring": [1]},
        {"rules_options": {"tribute": "no"}},
        {"awards": [{"name": "x"}]},
        {"awards": "gold"},
        {"spectator_delay": 0},
        {"capacity": "many"},
        {"status": "finished"},
    ],
)
def test_a_bad_setting_is_named_and_nothing_is_stored(club, bad):
    with refused("invalid_settings") as caught:
        create_tournament(club, by=SYSTEM, **{"name": "杯", **bad})
    assert caught.value.errors.keys() == bad.keys()
    assert not Tournament.objects.exists()


def test_tournaments_with_one_chinese_name_get_different_slugs(club, organiser):
    assert len({create_tournament(club, by=organiser, name="迎春杯").slug for _ in range(3)}) == 3


def test_a_stale_form_does_not_overwrite_a_colleague(club, organiser):
    tournament = make_tournament(club, 0)
    update_tournament(tournament, by=organiser, revision=tournament.revision, name="新名")
    with refused("stale"):
        update_tournament(tournament, by=organiser, revision=tournament.revision, name="旧名")
    assert Tournament.objects.get().name == "新名"
    assert describe(tournament, decisions_of(tournament))[0].text == "Changed settings: name."


@pytest.mark.slow
@pytest.mark.parametrize(
    "change",
    [
        {"format": "knockout"},
        {"is_online": True},
        {"round_count": 1},
        {"scoring": PRESETS["five_hands"].to_json()},
    ],
)
def test_what_shaped_the_rounds_played_cannot_change(club, change):
    tournament = make_tournament(club, 8)
    play_round(tournament)
    play_round(tournament)
    with refused("invalid_settings"):
        update_tournament(tournament, by=SYSTEM, **change)


@pytest.mark.slow
def test_a_finished_swiss_can_gain_a_round_and_a_knockout(club):
    tournament = play_to_the_end(make_tournament(club, 8, round_count=1))
    tournament = update_tournament(
        tournament, by=SYSTEM, round_count=2, format="swiss_knockout", knockout_size=2
    )
    play_to_the_end(tournament)
    assert [round.stages[0].system for round in tournament.rounds.all()] == ["swiss", "swiss", "knockout"]


def test_new_scoring_shows_in_the_standings_at_once(club):
    tournament = make_tournament(club, 4)
    play_round(tournament)
    assert row_of(tournament, 1).match_points == 2
    update_tournament(tournament, by=SYSTEM, scoring={"win": 3})
    assert row_of(tournament, 1).match_points == 3
