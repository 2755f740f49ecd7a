"""The seniors' association of `test_real_events`, over its year."""

import pytest

from accounts.people import create_players
from tests.support.api import Script
from tests.support.tournaments import play_to_the_end
from tournaments.api.tokens import issue_token
from tournaments.models import Tournament


@pytest.mark.slow
def test_each_months_winner_goes_to_the_years_final(club, organiser):
    script, year = Script(issue_token(club, "tests", by=organiser)), "clubs/xichu/series/year/"
    pairs = {name: create_players([f"{name}1", f"{name}2"], club) for name in "WXYZ"}
    scoring = {"tie_breaks": ["level_points", "shared"]}
    script.post("tournaments/", slug="april", name="April", plan=[{"system": "round_robin"}], scoring=scoring)
    rule = {"ranks": "pairs", "points_from": "level_points", "qualify_each": 1}
    script.post("clubs/xichu/series/", slug="year", name="Year", tournaments=["april"], **rule)
    for month, order in {"april": "XYZW", "may": "YWXZ", "june": "XWZY"}.items():
        if month != "april":
            script.post("tournaments/", copy_of="april", slug=month, name=month)
        entries = [{"players": [{"id": str(each.public_id)} for each in pairs[name]]} for name in order]
        script.post(f"tournaments/{month}/entries/batch/", entries=entries)
        play_to_the_end(Tournament.objects.get(slug=month))

    final = Tournament.objects.get(slug=script.post(f"{year}final/")["final"])
    assert {str(entry) for entry in final.entries.all()} == {"X1 / X2", "Y1 / Y2"}
    table = script.rows(f"{year}standings/")
    play_to_the_end(final)
    assert script.rows(f"{year}standings/") == table
