from datetime import UTC, datetime

import pytest

from accounts.actors import SYSTEM
from tests.support.tournaments import make_tournament, play_round, start_next_round
from tournaments.models import Format, Round, Tournament
from tournaments.selectors.pairings import pairings_of
from tournaments.services.attendance import withdraw
from tournaments.services.draws import draw_round

ENTRIES = {"individual": 9, "round_robin": 3, "team": 3, "double_knockout": 3}


@pytest.mark.slow
@pytest.mark.parametrize("format", [*Format.values, "team knockout"])
def test_the_one_obvious_button_leads_every_format_to_its_end(visit, club, format):
    format, _, teams = format.partition(" ")
    settings = {"format": format, "team_format": teams or "swiss", "round_count": 2, "third_place": True}
    tournament = make_tournament(club, ENTRIES.get(format, 5), **settings)
    page = visit(tournament)
    for _ in range(60):
        if page.primary == ["Print the standings and prizes"]:
            break
        if page.open_slips:
            for number, slip in enumerate(page.open_slips):
                page.send(slip, score=["K 8", "8 K"][number % 2])
            page = visit(tournament, "results/")
        elif "Two teams are level" in page.text:
            page = page.press(next(e.label for e in page.elements if e.attrs.get("name") == "side"))
        else:
            [button] = page.primary
            page = page.press(button)
    assert Tournament.objects.get().status == "finished"
    assert set(tournament.rounds.values_list("status", flat=True)) == {"closed"}


def sides(tournament):
    return [pairing.side_ids for pairing in pairings_of(tournament.rounds.last())]


def test_a_draft_says_why_and_can_be_drawn_again_or_discarded(visit, club):
    tournament = make_tournament(club, 9, first_round="drawn", seed=1)
    page = visit(tournament).press("Draw round 1")
    assert "Drawn by lot" in page.text
    before = sides(tournament)
    page = page.press("Draw again by new lots")
    assert sides(tournament) != before
    assert page.press("Discard the draw").primary == ["Draw round 1"]


@pytest.mark.slow
def test_a_swap_that_makes_a_rematch_asks_first_and_then_warns(visit, club):
    tournament = make_tournament(club, 4)
    met = pairings_of(play_round(tournament))[0]
    draw_round(tournament, by=SYSTEM)
    before = sides(tournament)
    [rival] = next({*first, *second} for first, second in before if met.first_id in first + second) - {
        met.first_id
    }
    page = visit(tournament, "rounds/")
    assert "Tick exactly two" in page.press("Swap the two ticked entries", entry=[rival]).text
    question = page.press("Swap the two ticked entries", entry=[rival, met.second_id])
    assert "Rematch: they met in round 1" in question.text
    assert sides(tournament) == before
    sent_again = [e.value for e in question.elements if e.attrs.get("name") == "entry"]
    page = question.press("Do it anyway", entry=sent_again)
    assert "Round 2, table 1 · Rematch: they met in round 1" in page.text


@pytest.mark.slow
@pytest.mark.parametrize(
    ("answer", "outcome"),
    [
        ("Draw with the fewest repeats", "Rematch: they met"),
        ("End the stage here", "The tournament is over."),
    ],
)
def test_the_organiser_decides_when_every_draw_has_a_rematch(visit, club, answer, outcome):
    tournament = make_tournament(club, 2, round_count=3)
    play_round(tournament)
    question = visit(tournament).press("Draw round 2")
    assert "cannot be paired without a rematch" in question.text
    assert outcome in question.press(answer).text


@pytest.mark.slow
def test_a_stale_button_does_not_publish_a_draw_that_it_has_not_shown(visit, club):
    tournament = make_tournament(club, 8, first_round="drawn")
    mine = visit(tournament).press("Draw round 1")
    visit(tournament, "rounds/").press("Draw again by new lots")
    assert "Somebody else has just changed this." in mine.press("Publish the pairings").text
    assert Round.objects.get().status == "draft"


def test_a_stale_button_does_not_start_a_round_that_is_due_a_new_draw(visit, club):
    tournament = make_tournament(club, 8)
    mine = visit(tournament).press("Draw round 1").press("Publish the pairings")
    withdraw(tournament.entries.first(), by=SYSTEM)
    assert mine.press("Start round 1 now").primary == ["Make a new draw"]
    assert Round.objects.get().status == "published"


@pytest.mark.slow
def test_a_stale_button_does_not_end_a_tournament_that_has_moved_on(visit, club):
    tournament = make_tournament(club, 8)
    play_round(tournament)
    mine = visit(tournament, "rounds/")
    draw_round(tournament, by=SYSTEM)
    mine = mine.press("Finish with the standings as they are")
    assert tournament.rounds.count() == 2
    assert "The tournament is over." in mine.press("Finish with the standings as they are").text


@pytest.mark.slow
def test_the_knockout_can_be_brought_forward(visit, club):
    tournament = make_tournament(club, 6, format="swiss_knockout", round_count=4)
    play_round(tournament)
    page = visit(tournament, "rounds/").press("Go on to the knockout now").press("Draw the semi-finals")
    assert "By the bracket" in page.text


@pytest.mark.slow
def test_a_set_time_is_in_the_tournaments_zone_and_can_be_taken_back(visit, club):
    tournament = make_tournament(club, 4, time_zone="America/Toronto")
    page = visit(tournament).press("Draw round 1").press("Publish and set the time", at="2020-01-01T09:00")
    assert "That time has already passed." in page.text
    assert page.values()["at"] == "2020-01-01T09:00"
    page = page.press("Publish and set the time", at="2090-01-01T09:00")
    assert "It starts by itself at 2090-01-01 09:00." in page.text
    assert Round.objects.get().starts_at == datetime(2090, 1, 1, 14, tzinfo=UTC)
    page.press("Take the time back")
    assert Round.objects.get().starts_at is None


def test_a_round_does_not_end_with_results_missing(visit, club):
    tournament = make_tournament(club, 4)
    start_next_round(tournament)
    page = visit(tournament, "rounds/").press("Finish with the standings as they are")
    assert "still needs results from these tables: 1, 2" in page.text


@pytest.mark.slow
def test_every_link_before_the_first_draw_leads_to_a_page(visit, club):
    tournament = make_tournament(club, 4)
    pages = [visit(tournament, path) for path in ("rounds/", "settings/")]
    links = {element.attrs["href"] for page in pages for element in page.elements if element.tag == "a"}
    assert len(links) > 15
    assert [link for link in links if pages[0].client.get(link).status_code != 200] == []


def test_the_suggested_starting_time_is_soon_in_the_tournaments_zone(visit, club):
    tournament = make_tournament(club, 2, time_zone="America/Toronto")
    visit(tournament).press("Draw round 1").press("Publish and set the time")
    assert 0 < (Round.objects.get().starts_at - datetime.now(UTC)).total_seconds() <= 15 * 60
