from tests.support.tournaments import make_tournament, open_tables, start_next_round

CUP = "tournaments/cup/"


def test_every_new_setting_is_written_and_read_back(script):
    scoring = {
        "bye_is_win": True,
        "equal_levels": "first_to_level",
        "extra_hand_counts": False,
        "highest_level": 32,
        "level_cap": False,
        "level_step": 0.1,
        "round_robin_tie_breaks": ["meetings_won", "head_to_head_all", "best_scores", "cut"],
        "forfeits_in_a_row": 1,
        "strike_out_leavers": True,
        "replace_qualifiers": False,
    }
    script.post("tournaments/", name="Cup", slug="cup")
    script.patch(CUP, scoring=scoring)
    assert script.get(CUP)["scoring"].items() >= scoring.items()
    read = script.get(CUP)["scoring"]
    assert script.patch(CUP, scoring=read)["scoring"] == read


def test_duplicate_pairs_choose_a_forfeits_share_and_nothing_else(script):
    script.post("tournaments/", name="Cup", slug="cup", is_duplicate=True)
    assert script.patch(CUP, scoring={"forfeit_share": 0.5})["scoring"]["forfeit_share"] == 0.5
    for scoring in ({"forfeit_share": 1.5}, {"win": 3}):
        assert script.refusal("patch", CUP, {"scoring": scoring})[0] == 400


def test_levels_are_numbers_only_in_a_stage_that_plays_past_ace(script, club):
    tables = {}
    for slug, scoring in (("cup", {"highest_level": 32}), ("plain", {})):
        tournament = make_tournament(club, 2, slug=slug, plan=[{"system": "round_robin", "scoring": scoring}])
        [table] = open_tables(start_next_round(tournament))
        tables[slug] = f"tournaments/{slug}/matches/{table.pk}/result/"
    for slug, levels in (
        ("plain", ["17", "9"]),
        ("plain", ["12", "9"]),
        ("cup", ["33", "9"]),
        ("cup", ["A+", "9"]),
    ):
        assert script.refusal("post", tables[slug], {"levels": levels})[0] == 400
    match = script.post(tables["cup"], levels=["17", "12"])
    assert (match["levels"], match["result"]["level_points"]) == (["17", "Q"], [18, 8])
