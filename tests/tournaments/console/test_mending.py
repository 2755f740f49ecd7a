"""The pages that mend a round in play."""

import pytest

from accounts.actors import SYSTEM
from tests.support.tournaments import (
    make_tournament,
    meetings,
    play_round,
    start_next_round,
    table_of,
    win_for,
)
from tournaments.scorekeeping.services import add_hand
from tournaments.selectors.pairings import pairings_of
from tournaments.services.results import record_result


@pytest.mark.slow
def test_a_swap_asks_about_the_rematch_and_the_phone_in_turn(visit, club, referee):
    tournament = make_tournament(club, 4)
    play_round(tournament)
    round = start_next_round(tournament)
    add_hand(table_of(round, 1), "02", revision=0)
    page = visit(tournament, user=referee).press("Swap entries or move a table")
    ticked = list(tournament.entries.filter(number__in=[2, 4]).values_list("pk", flat=True))
    page = page.press("Swap the two ticked entries", entry=ticked)
    assert "phone" not in page.text
    page = page.press("Do it anyway", entry=ticked)
    assert "has kept a score on a phone" in page.text
    assert {1, 4} not in meetings(round)
    page = page.press("Do it anyway", entry=ticked, agreed=["repeat", "voids_matches"])
    assert {1, 4} in meetings(round)
    assert "Nobody plays at table 7." in page.press("Move the match", table=7, to=8).text
    page = page.press("Move the match", table=1, to=2).press("Do it anyway")
    assert "The match of table 1 is now at table 2." in page.text


@pytest.mark.slow
def test_the_draft_says_what_it_was_drawn_from_and_what_came_of_it(visit, club):
    tournament = make_tournament(club, 6)
    round = start_next_round(tournament)
    done, kept, typed = pairings_of(round)
    record_result(done, win_for(0), by=SYSTEM)
    add_hand(kept, "02", revision=0)
    page = visit(tournament).press("Draw the next round without waiting")
    assert "It stands at 5 : 2." in page.text
    page = page.press("Make the draft", **{f"score-{typed.pk}": "9"})
    assert "Type the two final levels" in page.text
    page = page.press("Make the draft", **{f"score-{typed.pk}": "9 5"})
    assert "table 3 is still playing. This draw counts it as 9 : 5." in page.text
    assert "Publish" not in page.text
    visit(tournament).press("Pause all tables").press("Resume all tables")
    assert [line.kind for line in tournament.decisions.order_by("-pk")[:2]] == ["resumed", "paused"]
    record_result(kept, win_for(0), by=SYSTEM)
    record_result(typed, win_for(1), by=SYSTEM)
    page = visit(tournament, "rounds/")
    assert "was counted as 9 : 5 and ended 8 : K. That changed the standings." in page.text
    page.press("Keep this draw").press("Publish the pairings")
    assert [each.status for each in tournament.rounds.all()] == ["closed", "published"]
