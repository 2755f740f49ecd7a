"""The brackets of any plan, on the page, the projector, paper and in the API."""

import random
import re
import tracemalloc

import pytest

from accounts.actors import SYSTEM
from tests.support.plans import draw_anyhow, enter_random_results, random_plan
from tests.support.tournaments import make_tournament, play_round, play_to_the_end
from tournaments.selectors.brackets import brackets_of
from tournaments.selectors.pairings import pairings_of
from tournaments.services.draws import draw_round
from tournaments.services.rounds import close_round, publish_round, start_round
from tournaments.ui.drawings.bracket import bracket_drawings

PAGES = ("/t/{}/bracket/", "/wall/{}/bracket/", "/wall/{}/projector/?show=bracket")


def captions(client, tournament):
    """Those of the boxes, which are the same wherever the bracket is shown."""
    found = [
        sorted(re.findall(r'class="caption"[^>]*>([^<]*)', client.get(page.format(tournament.slug)).text))
        for page in PAGES
    ]
    assert set(found[0]) == set(found[1]) == set(found[2])
    return found[0]


def test_a_bracket_shows_entry_numbers_and_not_places_in_the_draw(client, club):
    tournament = make_tournament(club, 8, format="knockout", first_round="drawn")
    round = publish_round(draw_round(tournament, by=SYSTEM), by=SYSTEM)
    shown = re.findall(r'class="number"[^>]*>(\d+)', client.get(PAGES[0].format(tournament.slug)).text)
    assert shown == [str(side[0].number) for pairing in pairings_of(round) for side in pairing.sides]


@pytest.mark.slow
def test_a_knockout_that_stops_at_survivors_shows_no_match_beyond_them(client, club):
    tournament = play_to_the_end(make_tournament(club, 8, plan=[{"system": "knockout", "survivors": 2}]))
    assert captions(client, tournament) == [f"Match {number}" for number in range(1, 7)]


@pytest.mark.slow
def test_a_knockout_drawn_afresh_grows_as_its_rounds_are_published(client, club):
    tournament = make_tournament(club, 3, plan=[{"system": "knockout", "draw": "lot"}])
    play_round(tournament)
    draft = draw_round(tournament, by=SYSTEM)
    assert captions(client, tournament) == ["Round 1 · Bye", "Round 1 · Match 1"]
    publish_round(draft, by=SYSTEM)
    assert captions(client, tournament)[0] == "Match 2 · The final · Table 1"


@pytest.mark.slow
def test_each_knockout_and_each_of_its_groups_has_a_named_bracket(client, club):
    plan = [
        {"system": "knockout", "groups": 2},
        {"system": "knockout", "name": "冠军赛", "takes": {"stage": 1, "places": [1, 1], "per_group": True}},
    ]
    tournament = play_to_the_end(make_tournament(club, 4, plan=plan))
    for page in PAGES:
        html = client.get(page.format(tournament.slug)).text
        assert all(title in html for title in ("Knockout · Group A", "Knockout · Group B", "冠军赛"))
    rows = client.get(f"/api/v1/tournaments/{tournament.slug}/brackets/").json()["results"]
    assert [(row["stage"], row["group"]) for row in rows] == [(1, 1), (1, 2), (2, None)]


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_any_plans_pages_open_and_its_brackets_hold_every_match(client, club, organiser, seed):
    chance = random.Random(seed)
    size = chance.randint(5, 14)
    plans = iter(lambda: random_plan(chance, size), None)
    plan = next(each for each in plans if any("knockout" in stage["system"] for stage in each))
    tournament = make_tournament(club, size, plan=plan)
    client.force_login(organiser, "django.contrib.auth.backends.ModelBackend")
    while tournament.status != "finished":
        round = publish_round(draw_anyhow(tournament), by=SYSTEM)
        brackets = brackets_of(tournament)
        shown = {each.pk for bracket in brackets for match in bracket.matches for each in match.pairings}
        assert {each.pk for each in pairings_of(round) if each.node} <= shown
        for drawing in (each for bracket in brackets for each in bracket_drawings(bracket, str, depth=3)):
            assert len({(box.x, box.y) for box in drawing.boxes}) == len(drawing.boxes)
        for page in ("/manage/{}/rounds/", "/t/{}/fixtures/", PAGES[0]):
            assert client.get(page.format(tournament.slug)).status_code == 200
        enter_random_results(start_round(round, by=SYSTEM), chance)
        close_round(round, by=SYSTEM)
        tournament.refresh_from_db()


@pytest.mark.slow
def test_a_large_knockouts_pairings_take_memory_in_proportion_and_its_bracket_is_cut_to_fit(club):
    peaks = []
    for size in (64, 512):
        tournament = make_tournament(club, size, bots=True, format="knockout")
        round = publish_round(draw_round(tournament, by=SYSTEM), by=SYSTEM)
        tracemalloc.start()
        assert {pairing.label for pairing in pairings_of(round)} == {""}
        peaks.append(tracemalloc.get_traced_memory()[1] / size)
        tracemalloc.stop()
    assert peaks[1] < 1.2 * peaks[0]
    assert max(each.width for each in bracket_drawings(brackets_of(tournament)[0], str)) < 1120
