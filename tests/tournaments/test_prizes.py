import pytest
from django.urls import reverse

from accounts.actors import SYSTEM
from tests.support.api import Script
from tests.support.tournaments import (
    entry_numbered,
    make_tournament,
    open_tables,
    play_round,
    play_to_the_end,
    start_next_round,
    win_for,
)
from tournaments.api.tokens import issue_token
from tournaments.formats.results import Outcome, Result
from tournaments.selectors.club_totals import club_totals_of
from tournaments.selectors.prizes import prizes_of
from tournaments.services.attendance import withdraw
from tournaments.services.changes import touch
from tournaments.services.results import record_result
from tournaments.services.rounds import close_round, finish_tournament
from tournaments.services.tournaments import InvalidSettings, update_tournament

pytestmark = pytest.mark.django_db


def winners(tournament):
    tournament.refresh_from_db()
    return [(p.title, p.entry.number if p.entry else p.club) for p in prizes_of(tournament).prizes]


def warnings(tournament):
    tournament.refresh_from_db()
    return [each.code for each in prizes_of(tournament).warnings]


def label(tournament, **values):
    for name, each in values.items():
        for number, value in enumerate(each, 1):
            tournament.entries.filter(number=number).update(**{name: value.strip(".")})
    touch(tournament.pk)


@pytest.mark.slow
def test_two_prizes_in_each_group(club):
    prizes = [{"name": name, "places": 1, "among": "group"} for name in ("Gold", "Silver")]
    plan = [{"system": "round_robin", "groups": 2}]
    tournament = play_to_the_end(make_tournament(club, 6, plan=plan, prizes=prizes))
    assert winners(tournament) == [
        ("Group A · Gold", 1),
        ("Group A · Silver", 4),
        ("Group B · Gold", 2),
        ("Group B · Silver", 3),
    ]
    assert warnings(tournament) == []


@pytest.mark.slow
def test_prizes_by_category_and_for_clubs_stand_beside_the_main_ones(club, client):
    prizes = [
        {"name": "Cup", "places": 1},
        {"name": "Best", "places": 1, "among": "category"},
        {"name": "Vase", "places": 2, "among": "category", "only": "F"},
        {"name": "Shield", "places": 1, "among": "clubs"},
    ]
    tournament = make_tournament(club, 4, format="round_robin", prizes=prizes, club_totals={"by": "places"})
    label(tournament, category="M.FF", club="ABBA")
    play_to_the_end(tournament)
    assert winners(tournament) == [
        ("Cup", 1),
        ("M · Best", 1),
        ("F · Best", 3),
        ("F · Vase", 3),
        ("F · Vase", 4),
        ("Club totals · Shield", "A"),
    ]
    clubs = client.get(reverse("api:club-standings", args=[tournament.slug])).json()["results"]
    assert [(row["rank"], row["club"], row["total"]) for row in clubs] == [(1, "A", 5), (2, "B", 5)]
    rows = client.get(reverse("api:prizes", args=[tournament.slug])).json()["results"]
    assert [(row["name"], row["place"]) for row in rows[3:]] == [("Vase", 1), ("Vase", 2), ("Shield", 1)]


def test_divisions_that_never_meet_have_a_champion_each(club):
    tournament = make_tournament(club, 4, prizes=[{"name": "Cup", "places": 1}])
    label(tournament, division="XXYY", club="ABAB")
    plan = [{"system": "round_robin", "division": name} for name in "XY"]
    tournament = play_to_the_end(update_tournament(tournament, by=SYSTEM, plan=plan))
    assert winners(tournament) == [("X · Cup", 1), ("Y · Cup", 3)]
    assert [(each.club, each.total) for each in club_totals_of(tournament)] == [("A", 18), ("B", 14)]


@pytest.mark.parametrize("absent", [(0, 1), (0, 2)])
@pytest.mark.slow
def test_there_is_no_prize_for_not_coming(club, absent):
    tournament = make_tournament(club, 8, format="knockout")
    round, away = start_next_round(tournament), set()
    for index, table in enumerate(open_tables(round)):
        record_result(table, Result(Outcome.BOTH_ABSENT) if index in absent else win_for(0), by=SYSTEM)
        away |= {entry.number for side in table.sides for entry in side if index in absent}
    close_round(round, by=SYSTEM)
    won = winners(play_to_the_end(tournament))
    assert [title for title, _number in won][:2] == ["Champion", "Runner-up"]
    assert not away & {number for _title, number in won}


def test_an_absence_does_not_shrink_a_share_of_the_field(club):
    tournament = make_tournament(club, 4, round_count=1, prizes=[{"name": "Cup", "percent": 50}])
    played, empty = open_tables(start_next_round(tournament))
    record_result(played, win_for(0), by=SYSTEM)
    record_result(empty, Result(Outcome.BOTH_ABSENT), by=SYSTEM)
    assert winners(tournament) == [("Cup", 1), ("Cup", 4)]


@pytest.mark.slow
def test_there_is_no_champion_without_the_final(club):
    tournament = make_tournament(club, 4, format="knockout")
    assert winners(tournament) == []
    play_round(tournament)
    assert set(winners(tournament)) == {("Third place", 3), ("Third place", 4)}
    assert warnings(tournament) == ["not_finished", "undecided", "tie_over_the_edge"]
    finish_tournament(tournament, by=SYSTEM)
    assert set(winners(tournament)) == {("Third place", 3), ("Third place", 4)}
    assert warnings(tournament) == ["finished_early", "undecided", "tie_over_the_edge"]


@pytest.mark.slow
def test_the_organiser_chooses_whether_a_leaver_keeps_its_prize_and_club_points(club):
    tournament = make_tournament(club, 4, format="round_robin")
    label(tournament, club="ABCD")
    play_round(tournament)
    play_round(tournament)
    withdraw(entry_numbered(tournament, 1), by=SYSTEM, reason="Ill")
    play_to_the_end(tournament)
    assert 1 in dict(winners(tournament)).values()
    assert warnings(tournament) == ["leaver"]
    tournament = update_tournament(tournament, by=SYSTEM, leavers_keep_prizes=False)
    assert winners(tournament) == [("Champion", 2), ("Runner-up", 3), ("Third place", 4)]
    assert [(each.club, each.total) for each in club_totals_of(tournament)] == [("B", 9), ("C", 7), ("D", 6)]


@pytest.mark.slow
def test_points_that_are_carried_count_once_for_a_club(club):
    plan = [
        {"system": "round_robin"},
        {"system": "round_robin", "takes": {"stage": 1, "places": [1, 2], "carry": 1}},
    ]
    tournament = make_tournament(club, 4, plan=plan, club_totals={"by": "match_points"})
    assert [each.total for each in club_totals_of(play_to_the_end(tournament))] == [8, 4, 2, 0]


def test_awards_are_the_prizes_of_the_whole_field(club):
    shield, cup = {"name": "Shield", "places": 1, "among": "clubs"}, {"name": "Cup", "percent": 10}
    tournament = make_tournament(club, 0, prizes=[{"name": "Old", "places": 1, "among": "all"}, shield])
    assert tournament.awards == [{"name": "Old", "places": 1}]
    assert update_tournament(tournament, by=SYSTEM, awards=[cup]).prizes == [cup, shield]


@pytest.mark.parametrize("keys", [{"among": "group"}, {"stage": 2}, {"among": "tables"}, {"only": "F"}])
def test_a_prize_that_nobody_could_win_is_refused(club, keys):
    with pytest.raises(InvalidSettings):
        make_tournament(club, 0, prizes=[{"name": "Cup", "places": 1, **keys}])


@pytest.mark.slow
def test_bands_of_places_in_a_knockout_through_the_api(club, organiser):
    script = Script(issue_token(club, "tests", by=organiser))
    tournament = make_tournament(club, 8, slug="cup", plan=[{"system": "knockout", "part_by": "seed"}])
    prizes = [{"name": "Gold", "places": 3}, {"name": "Silver", "places": 2}]
    saved = script.patch("tournaments/cup/", prizes=prizes, club_totals={"by": "places", "best": 2})
    assert (saved["prizes"], saved["awards"], saved["club_totals"]["too_few"]) == (prizes, prizes, "after")
    assert script.refusal("patch", "tournaments/cup/", {"prizes": [{"name": "x", "place": 1}]})[0] == 400
    play_to_the_end(tournament)
    reply = script.get("tournaments/cup/prizes/")
    assert [(row["name"], row["entry"]["number"]) for row in reply["results"]] == [
        *(("Gold", number) for number in (1, 2, 3)),
        *(("Silver", number) for number in (4, 5)),
    ]
    assert reply["warnings"] == []
