from decimal import Decimal

import pytest

from tests.support.tournaments import make_tournament, play_round
from tournaments.console.forms.settings import GROUPS
from tournaments.formats.presets import PRESETS
from tournaments.formats.scheme import Scheme
from tournaments.models import Tournament
from tournaments.models.tournament import FORMAT_SETTINGS
from tournaments.services.tournaments import SETTINGS
from tournaments.wording.labels import SCHEMES


@pytest.fixture
def tournament(club):
    return make_tournament(club, 4)


def saved():
    return Tournament.objects.get()


def test_every_setting_is_on_a_page(tournament):
    converted = {
        "plan",
        *FORMAT_SETTINGS,
        "scoring",
        "prizes",
        "club_totals",
        "logo",
        "rules_preset",
        "rules_options",
        "break_seconds",
    }
    assert {name for group in GROUPS.values() for name in group.columns} | converted == set(SETTINGS)


@pytest.mark.slow
@pytest.mark.parametrize("group", GROUPS)
def test_a_page_shows_all_its_fields_and_saving_it_untouched_changes_nothing(visit, club, group):
    tournament = make_tournament(
        club,
        0,
        description="One\nTwo",
        break_seconds=20,
        awards=[{"name": "一等奖", "percent": 10}],
        rules_options={"tribute": False, "starting_levels": ["5", "5"]},
        scoring=PRESETS["one_point"].to_json(),
    )
    page = visit(tournament, f"settings/{group}/")
    assert {element.attrs.get("name") for element in page.elements} >= GROUPS[group](tournament).fields.keys()
    typed = {"description": "One\r\nTwo"} if group == "basics" else {}
    assert "The settings are saved." in page.press("Save", **typed).text
    assert saved().revision == tournament.revision


@pytest.mark.slow
@pytest.mark.parametrize("key", PRESETS)
def test_a_ready_made_scheme_is_filled_in_and_then_saved(visit, club, key):
    tournament = make_tournament(club, 0, scoring={"bye": "7", "lateness": [[n, "3"] for n in range(1, 6)]})
    page = visit(tournament, "settings/scoring/").press(str(SCHEMES[key]))
    assert saved().scheme.bye == 7
    page.press("Save")
    assert saved().scheme == PRESETS[key]


@pytest.mark.slow
def test_every_number_of_the_scheme_can_be_changed(visit, tournament):
    numbers = {name: Decimal(value) + 2 for name, value in Scheme().to_json().items() if _is_number(value)}
    flags = {
        name: None if value else "on" for name, value in Scheme().to_json().items() if type(value) is bool
    }
    visit(tournament, "settings/scoring/").press(
        "Save",
        **numbers | flags | {"highest_level": 32},
        equal_levels="last_hand",
        round_robin_1="wins",
        hand_value_0=4,
        tie_break_2="",
        late_minutes_2=1,
        level_penalties="１，5",
        match_penalties="",
    )
    scheme, usual = saved().scheme, Scheme().to_json()
    # Levels past A rule out hand points, and only duplicate has a share for a forfeit.
    assert [name for name, value in scheme.to_json().items() if value == usual[name]] == [
        "basis",
        "forfeit_share",
    ]
    assert (scheme.level_penalties, scheme.lateness[0], scheme.hand_values) == ((1, 5), (1, "2"), (4, 2, 1))


def _is_number(value):
    return str(value).replace(".", "").isdigit()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("group", "typed", "complaint"),
    [
        ("scoring", {"win": "0"}, "A win must be worth more"),
        ("scoring", {"tie_break_1": "wins"}, "The tie-break Wins is listed twice."),
        ("scoring", {"tie_break_9": "levels_gained"}, "Nothing can come after Lot."),
        ("scoring", {f"tie_break_{n}": "" for n in range(1, 9)}, "Choose what the ranking goes by."),
        ("scoring", {"late_minutes_1": "5"}, "different number of minutes"),
        ("scoring", {"hand_value_2": "9"}, "no lower than the next two"),
        ("scoring", {"level_step": "-1"}, "cannot be negative"),
        ("scoring", {"match_penalties": "1, x"}, "Enter a number."),
        ("scoring", {"basis": "hand_points"}, "The results already entered lack"),
        ("format", {"is_online": "True"}, "cannot change once the stage has been drawn"),
        ("rules", {"fixed_level": "2"}, "Change that under Scoring first."),
        ("awards", {"name_0": "冠军"}, "Say how many"),
        ("awards", {"name_0": "冠军", "size_0": "101", "unit_0": "percent"}, "above 100"),
        ("basics", {"slug": "new"}, "reserved"),
    ],
)
def test_a_mistake_is_named_and_what_was_typed_stays(visit, tournament, group, typed, complaint):
    play_round(tournament)
    page = visit(tournament, f"settings/{group}/").press("Save", **typed)
    assert complaint in page.text
    assert page.values().items() >= typed.items()
    assert saved().revision == tournament.revision


@pytest.mark.slow
def test_converted_settings_are_stored_as_the_services_want_them(visit, tournament):
    visit(tournament, "settings/awards/").press(
        "Save", name_0="冠军", size_0=1, name_2="优胜", size_2=30, unit_2="percent"
    )
    visit(tournament, "settings/time/").press("Save", break_minutes="2.5")
    visit(tournament, "settings/rules/").press("Save", preset="national", tribute="no")
    page = visit(tournament, "settings/").press("Save", slug="spring", time_zone="Europe/London")
    assert page.path == "/manage/spring/settings/basics/"
    assert saved().awards == [{"name": "冠军", "places": 1}, {"name": "优胜", "percent": 30}]
    assert (saved().break_seconds, saved().rules_preset, saved().rules_options) == (
        150,
        "national",
        {"tribute": False},
    )


@pytest.mark.slow
def test_leaving_hand_points_drops_their_limit_on_hands(visit, club):
    tournament = make_tournament(club, 0, scoring=PRESETS["five_hands"].to_json())
    visit(tournament, "settings/scoring/").press("Save", basis="levels")
    assert saved().match_settings(1).hand_limit is None


@pytest.mark.slow
def test_levels_cannot_decide_while_every_hand_is_at_one_level(visit, club):
    tournament = make_tournament(club, 0, scoring=PRESETS["five_hands"].to_json())
    visit(tournament, "settings/rules/").press("Save", fixed_level="5")
    assert (
        "under Rules of play first"
        in visit(tournament, "settings/scoring/").press("Save", basis="levels").text
    )
    assert saved().scheme.basis == "hand_points"


def test_a_stale_page_shows_a_colleagues_change_and_keeps_both(visit, tournament):
    mine = visit(tournament, "settings/sign-up/")
    visit(tournament, "settings/sign-up/").press("Save", capacity=32, signup_open="on")
    mine = mine.press("Save", capacity=40, requires_check_in="on")
    assert "A colleague has set this to: 32" in mine.text
    assert (saved().capacity, saved().requires_check_in) == (32, False)
    mine.press("Save")
    assert (saved().capacity, saved().signup_open, saved().requires_check_in) == (40, True, True)


def test_a_colleagues_change_on_another_page_is_no_obstacle(visit, tournament):
    mine = visit(tournament, "settings/")
    visit(tournament, "settings/time/").press("Save", match_minutes=70)
    mine.press("Save", venue="老年活动中心")
    assert (saved().venue, saved().match_minutes) == ("老年活动中心", 70)


@pytest.mark.parametrize("is_online", [True, False])
@pytest.mark.slow
def test_what_only_matters_online_is_only_asked_online(visit, club, is_online):
    tournament = make_tournament(club, 0, is_online=is_online, play_seconds=33)
    for group, name in (("time", "play_seconds"), ("watching", "spectators"), ("sign-up", "admits_bots")):
        assert (f'name="{name}"' in visit(tournament, f"settings/{group}/").html) == is_online
    visit(tournament, "settings/time/").press("Save", match_minutes=70)
    assert (saved().match_minutes, saved().play_seconds) == (70, 33)


def test_the_prize_list_leads_an_organiser_to_the_awards(visit, tournament, referee):
    def prizes(**who):
        return visit(tournament, **who).press("Wall and paper").press("Prize list")

    assert prizes().press("Set the awards").path.endswith("/settings/awards/")
    assert "Set the awards" not in prizes(user=referee).text
