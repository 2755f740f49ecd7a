"""Twelve real events' regulations, each run through the API to its prize list. The entries are made up."""

from collections import Counter
from datetime import datetime

import pytest

from tests.support.events import all_meetings, numbered

pytestmark = pytest.mark.slow

HUNDRED = {"level_total": 100, "level_base": 52, "level_step": 4, "level_bye": 68, "level_forfeit_win": 68}
CHAMPION = [{"name": "Champion", "places": 1}]


def test_a_school_union_ranks_by_two_points_and_a_tenth_for_each_level(new_event):
    scoring = {"level_total": 2, "level_base": 2, "level_step": 0.1, "level_cap": False}
    scoring |= {"level_forfeit_win": 2, "level_both_absent": 1, "level_bye": 1}
    event = new_event(
        list("XYABCDEFGHI"),
        plan=[{"system": "swiss", "draw": "lot", "rounds": 3}],
        scoring=scoring | {"tie_breaks": ["level_points", "shared"]},
        prizes=[{"name": "All", "percent": 100}],
    )
    event.start("X A", "Y B", "C D", "E F", "G H")
    assert event.enter("X", "A 2")[1] == [3.2, -1.2]
    event.enter("Y", "3 2")
    assert event.enter("C", "K 8")[1] == [2.5, -0.5]
    assert event.enter("E", outcome="forfeit", won="winner")[1] == [2, 0]
    assert event.enter("G", outcome="both_absent")[1] == [1, 1]
    assert event.points_of("I")[1][0] == 1
    event.finish_round()
    event.play("X B 8 9", "Y C 3 2")
    event.play("X C 8 9", "Y A 2 A")

    rows = event.standings()
    assert event.is_finished
    assert rows["X"]["level_points"] == rows["Y"]["level_points"] == 3
    assert rows["X"]["rank"] == rows["Y"]["rank"]
    totals = [row["level_points"] for row in rows.values()]
    assert totals == sorted(totals, reverse=True)
    assert len(set(event.meetings())) == 15
    assert event.prizes() == {"All": list(rows)}


def test_a_universitys_staff_score_out_of_100_and_pair_those_left_by_no_shows(new_event):
    event = new_event(
        list("XYABCDEFGHIJ"),
        plan=[{"system": "swiss", "rounds": 5, "minutes": 60, "closing_minutes": 3}],
        scoring=HUNDRED | {"equal_levels": "own_hand", "tie_breaks": ["level_points", "wins", "best_scores"]},
        prizes=CHAMPION,
    )
    event.start("A B", "C D", "E F", "X G", "Y H")
    for name in "ACE":
        event.enter(name, outcome="forfeit", won="winner")
    revision = event.get("rounds/1/draw/")["revision"]
    event.post("rounds/1/tables/", sides=event.on_paper("A C")[0])
    assert event.get("rounds/1/draw/")["revision"] != revision
    assert event.enter("A", "9 9", won="winner")[1] == [52, 48]
    assert set(event.sides(event.match_of("A"))) == {"A", "C"}
    assert event.points_of("E")[1] == [68, 0]
    assert event.enter("X", "A 2")[1] == [100, 0]
    assert event.enter("Y", "8 2")[1] == [76, 24]
    event.finish_round()
    assert [event.standings()[name]["forfeits"] for name in "ABCDEF"] == [0, 1, 0, 1, 0, 1]

    event.start("X I", "Y J")
    assert (
        event.refusal(f"matches/{event.match_of('X')['id']}/result/", levels=["7", "7"]) == "winner_required"
    )
    event.enter("X", "7 7", won="winner")
    event.enter("Y", "8 2")
    event.finish_round()
    event.start("X J", "Y I")
    event.enter("J", "7 7", won="winner")
    event.enter("I", "7 7", won="winner")
    event.finish_round()
    x, y = (event.standings()[name] for name in "XY")
    assert (x["level_points"], x["wins"]) == (y["level_points"], y["wins"]) == (200, 2)
    assert (x["tiebreaks"]["best_scores"], y["tiebreaks"]["best_scores"]) == ([100, 52, 48], [76, 76, 48])
    assert (x["rank"] + 1, x["decided_by"]) == (y["rank"], "best_scores")

    event.play_out()
    assert len(event.rounds) == 5
    # A win by two levels is worth 60.
    assert event.prizes() == {"Champion": ["X"]}
    assert event.standings()["X"]["level_points"] == 320


def test_a_medical_school_lets_winners_and_losers_draw_lots_among_themselves(new_event):
    draws = set()
    for seed in (1, 2):
        event = new_event(
            numbered(17),
            plan=[{"system": "swiss", "draw": "lot_within_score", "rounds": 2}],
            scoring=HUNDRED | {"level_bye": 76, "bye": 2, "tie_breaks": ["level_points", "wins", "lot"]},
            prizes=CHAMPION,
            seed=seed,
        )
        names = numbered(16)
        event.start(*(f"{one} {other}" for one, other in zip(names[:8], names[8:], strict=True)))
        assert event.points_of("P17")[1][0] == 76
        for name, level in zip(names[:8], "3456789T", strict=True):
            event.enter(name, f"{level} 2")
        event.finish_round()
        event.play()
        winners = {*names[:8], "P17"}
        assert sum(len(table & winners) == 1 for table in event.tables()) == 1
        best = max(event.standings().values(), key=lambda row: (row["level_points"], row["wins"]))
        assert event.prizes() == {"Champion": [best["entry"]["name"]]}
        draws.add(frozenset(event.meetings()))
    assert len(draws) == 2


def test_a_college_knockout_is_drawn_in_person_and_orders_those_who_go_out_together(new_event):
    names = numbered(24)
    event = new_event(
        names,
        plan=[{"system": "knockout", "part_by": "last_match"}],
        scoring={"equal_levels": "first_to_level"},
        prizes=[{"name": name, "places": places} for name, places in (("1st", 5), ("2nd", 5), ("3rd", 10))],
    )
    on_paper = [f"{one} {other}" for one, other in zip(names[:16:2], names[1:16:2], strict=True)]
    event.start(*on_paper)
    assert event.tables() == [set(table.split()) for table in on_paper]
    assert event.enter("P2", "9 9", won="winner")[0] == [2, 0]
    for name, level in zip(names[2:16:2], "3456789", strict=True):
        event.enter(name, f"{level} 2")
    event.finish_round()
    event.play_out()

    ranks = event.ranks()
    assert sorted(ranks.values()) == list(range(1, 25))
    assert [ranks[name] for name in ("P1", *names[3:16:2])] == list(range(17, 25))
    order = list(ranks)
    assert event.prizes() == {"1st": order[:5], "2nd": order[5:10], "3rd": order[10:20]}


def test_co_operatives_play_a_knockout_and_then_two_round_robins_for_places(new_event):
    placing = {"system": "round_robin"}
    placing["scoring"] = {"tie_breaks": ["match_points", "level_difference", "levels_gained", "cut"]}
    event = new_event(
        [*"ABCDEFGH", *numbered(56)],
        plan=[
            {"system": "knockout"},
            placing | {"takes": {"stage": 1, "places": [1, 4]}},
            placing | {"takes": {"stage": 1, "places": [5, 8]}},
        ],
        prizes=[{"name": "1st", "places": 1}, {"name": "2nd", "places": 3}, {"name": "3rd", "places": 4}],
    )
    for _ in range(4):
        event.play()
    assert [len(event.tables(round)) for round in event.rounds] == [32, 16, 8, 4]
    event.play("A B K 8", "C D 8 5", "E F 5 3", "G H 3 5")
    event.play("B C 9 7", "A D 6 5", "F G 5 3", "E H 3 5")
    event.start("C A", "B D", "G E", "F H")
    assert event.round["stages"] == [2, 3]
    for name, score in {"C": "T 9", "B": "Q 4", "G": "5 3", "H": "5 3"}.items():
        event.enter(name, score)

    rows = event.standings()
    assert list(rows)[:5] == list("BACDH")
    assert [rows[name]["tiebreaks"]["level_difference"] for name in "ABC"] == [5, 5, 2]
    assert rows["B"]["decided_by"] == "levels_gained"
    assert [rows[name]["rank"] for name in "EFG"] == [6, 6, 6]
    assert set(event.meetings()[60:]) == all_meetings("ABCD") | all_meetings("EFGH")

    event.finish_round()
    event.post("stages/3/cut/", entries=event.on_paper("G E F")[0])
    assert event.prizes() == {"1st": ["B"], "2nd": list("ACD"), "3rd": list("HGEF")}


def test_a_university_runs_four_swiss_groups_in_one_hall(new_event):
    names = numbered(24)
    event = new_event(
        names,
        plan=[{"system": "swiss", "rounds": 3, "groups": 4, "deal": "lot"}],
        prizes=[{"name": name, "places": 1, "among": "group"} for name in ("1st", "2nd")],
    )
    on_paper = [f"{one} {other}" for one, other in zip(names[::2], names[1::2], strict=True)]
    event.start(*on_paper)
    assert event.tables() == [set(table.split()) for table in on_paper]
    event.finish_round()
    event.play_out()

    assert [[match["table"] for match in round["matches"]] for round in event.rounds] == [[*range(1, 13)]] * 3
    groups = {name: row["group"] for name, row in event.standings().items()}
    assert [groups[name] for name in names] == [group for group in (1, 2, 3, 4) for _ in range(6)]
    assert len(set(event.meetings())) == 36
    assert all(len({groups[name] for name in table}) == 1 for table in event.meetings())
    assert event.prizes() == {
        "1st": names[::6],
        "2nd": [
            name
            for group in (1, 2, 3, 4)
            for name, row in event.standings().items()
            if (row["group"], row["group_rank"]) == (group, 2)
        ],
    }


@pytest.mark.parametrize(("first", "leader"), [("meetings_won", "P"), ("wins", "Q")])
def test_a_faculty_ranks_teams_by_meetings_or_by_tables(new_event, first, leader):
    event = new_event(
        list("PQRS"),
        players=6,
        format="team",
        team_size=3,
        plan=[{"system": "round_robin"}],
        scoring={"tie_breaks": [first, "level_points", "lot"]},
        prizes=CHAMPION,
    )
    for _ in range(3):
        event.start()
        lost = Counter()
        for match in event.matches():
            better, worse = sorted(event.sides(match))
            lost[better] += 1
            winner = worse if better == "P" and lost[better] == 1 else better
            levels = ["5", "3"][:: -1 if event.sides(match).index(winner) else 1]
            event.post(f"matches/{match['id']}/result/", levels=levels)
        event.finish_round()

    rows = event.standings()
    assert (rows["P"]["wins"], rows["Q"]["wins"]) == (6, 7)
    assert event.prizes() == {"Champion": [leader]}
    assert rows[leader]["tiebreaks"][first] == {"P": 3, "Q": 7}[leader]


def test_a_city_cup_has_batches_on_three_sundays_then_groups_from_pots_then_a_knockout(new_event):
    sundays = ["2027-03-07", "2027-03-14", "2027-03-21"]
    clubs = {name: f"Club {number % 14}" for number, name in enumerate(numbered(42))}
    batches = {"system": "swiss", "rounds": 3, "group_size": 16, "deal": "lot", "apart": "prefer"}
    groups = {"system": "round_robin", "groups": 8, "deal": "pots", "takes": {"stage": 1, "places": [1, 32]}}
    group_order = ["match_points", "head_to_head_all", "level_difference", "levels_gained", "lot"]
    event = new_event(
        [(name, {"club": club}) for name, club in clubs.items()],
        match_minutes=70,
        prizes=[*CHAMPION, {"name": "Runner-up", "places": 1}, {"name": "Third", "places": 2}],
        plan=[
            batches | {"in_turn": True, "dates": sundays},
            groups | {"scoring": {"tie_breaks": group_order}},
            {
                "system": "knockout",
                "minutes": 120,
                "takes": {"stage": 2, "places": [1, 2], "per_group": True},
            },
        ],
        scoring={"win": 1, "draw": 0.5, "bye": 1, "bye_is_win": True, "forfeit_win": 1, "forfeit_loss": -1}
        | {"tie_breaks": ["match_points", "opponent_match_points", "wins", "lot"]},
    )
    event.start()
    first, second = (min(table) for table in event.tables()[:2])
    assert event.enter(first, outcome="forfeit", won="winner")[0] == [1, -1]
    assert event.enter(second, "7 7")[0] == [0.5, 0.5]
    event.finish_round()
    for _ in range(8):
        event.play()
    assert [round["date"] for round in event.rounds] == [day for day in sundays for _ in range(3)]
    batch_table = event.standings()
    assert max(Counter((row["group"], clubs[name]) for name, row in batch_table.items()).values()) == 1
    order = [(row["match_points"], row["tiebreaks"]["opponent_match_points"]) for row in batch_table.values()]
    assert order == sorted(order, reverse=True)

    for _ in range(3):
        event.play()
    group_table = event.standings()
    for start in range(0, 32, 8):
        pot = list(batch_table)[start : start + 8]
        assert sorted(group_table[name]["group"] for name in pot) == list(range(1, 9))
    event.play()
    through = {name for name in list(batch_table)[:32] if group_table[name]["group_rank"] <= 2}
    assert set().union(*event.tables()) == through
    assert all(len({group_table[name]["group"] for name in table}) == 2 for table in event.tables())
    event.play_out()

    assert [minutes_of(round) for round in event.rounds] == [70] * 12 + [120] * 4
    ranks = event.ranks()
    assert list(ranks.values())[:16] == [1, 2, 3, 3, *[5] * 4, *[9] * 8]
    assert list(ranks)[32:] == list(batch_table)[32:]
    assert event.prizes() == {"Champion": ["P1"], "Runner-up": list(ranks)[1:2], "Third": list(ranks)[2:4]}


def minutes_of(started):
    start, end = (datetime.fromisoformat(started[key]) for key in ("started_at", "ends_at"))
    return round((end - start).total_seconds() / 60)


def test_a_seniors_association_ranks_a_month_of_thursdays_by_level_points(new_event):
    thursdays = ["2027-04-01", "2027-04-08", "2027-04-15"]
    event = new_event(
        list("XYABCDEFGH"),
        plan=[{"system": "swiss", "rounds": 6, "dates": thursdays}],
        scoring={"tie_breaks": ["level_points", "shared"]},
        prizes=CHAMPION,
    )
    for first, second in zip("ABCDEF", "BCDEFG", strict=True):
        event.play(f"X {first} J 2", f"Y {second} {'2 3' if second == 'G' else 'A 2'}")

    rows = event.standings()
    assert [round["date"] for round in event.rounds] == [day for day in thursdays for _ in range(2)]
    assert [(rows[name]["level_points"], rows[name]["wins"]) for name in "XY"] == [(132, 6), (137, 5)]
    assert event.prizes() == {"Champion": ["Y"]}


def test_a_districts_seniors_rank_teams_by_the_sum_of_places(new_event):
    teams = {1: "East", 12: "East", 4: "South", 5: "South", 2: "West", 7: "West"}
    teams |= {3: "North", 11: "North", 6: "Hill", 10: "Hill", 8: "Lake", 9: "Lake"}
    event = new_event(
        [(f"P{place}", {"club": teams[place]}) for place in range(1, 13)],
        plan=[{"system": "round_robin", "rounds": 1}],
        club_totals={"by": "places"},
        scoring={"tie_breaks": ["level_points", "lot"]},
        prizes=[{"name": "Teams", "places": 3, "among": "clubs"}],
    )
    event.play(*(f"P{place} P{13 - place} {9 - place} 2" for place in range(1, 7)))

    assert event.ranks() == {f"P{place}": place for place in range(1, 13)}
    totals = [(row["rank"], row["club"], row["total"]) for row in event.get("club-standings/")["results"]]
    assert totals[:3] == [(1, "West", 9), (2, "South", 9), (3, "East", 13)]
    assert event.prizes() == {"Teams": ["West", "South", "East"]}


def test_a_school_draws_its_knockout_afresh_each_round_and_plays_five_hands(new_event):
    scoring = {"basis": "hand_points", "hand_count": 5, "equal_levels": "extra_hand", "lateness": [[10, "2"]]}
    event = new_event(
        numbered(14), plan=[{"system": "knockout", "draw": "lot"}], scoring=scoring, prizes=CHAMPION
    )
    event.start()
    match = event.matches()[0]
    assert event.refusal(f"matches/{match['id']}/result/", hand_points=[2, 1]) == "impossible_hand_points"
    # Level at 6 after five hands, and the sixth is a double down.
    assert event.enter(event.sides(match)[1], hand_points=[9, 6])[0] == [2, 0]
    while True:
        event.finish_round("hand_points", (7, 3))
        if event.is_finished:
            break
        event.start()

    assert [len(event.tables(round)) for round in event.rounds] == [7, 3, 2, 1]
    assert sum(row["byes"] for row in event.standings().values()) == 1
    assert list(event.ranks().values()) == [1, 2, 3, 3, 5, 5, 5, *[8] * 7]
    (champion,) = event.prizes()["Champion"]
    assert event.standings()[champion]["losses"] == 0


def test_a_laboratorys_offices_draw_every_round_beforehand_and_play_past_ace(new_event):
    offices = {f"{office}{number}": office for office in "ABC" for number in (1, 2, 3, 4)}
    event = new_event(
        [(name, {"club": office}) for name, office in offices.items()],
        plan=[{"system": "swiss", "draw": "lot", "rounds": 3, "in_advance": True, "apart": "strict"}],
        scoring={"highest_level": 32, "equal_levels": "last_hand"}
        | {"tie_breaks": ["match_points", "level_difference", "lot"]},
        club_totals={"by": "match_points"},
        prizes=[{"name": "Office", "places": 1, "among": "clubs"}],
    )
    event.start()
    (winner, loser), (level, _) = (sorted(table) for table in event.tables()[:2])
    assert event.enter(winner, "17 9")[0] == [2, 0]
    assert [event.standings()[name]["tiebreaks"]["level_difference"] for name in (winner, loser)] == [8, -8]
    live = event.get("club-standings/")["results"]
    assert [(row["total"], row["then"]) for row in live] == [(2, 8), (0, 0), (0, -8)]
    assert [live[0]["club"], live[2]["club"]] == [offices[winner], offices[loser]]
    assert event.enter(level, "20 20", won="last_hand_winner")[0] == [2, 0]
    event.finish_round()
    event.play_out()

    assert len(set(event.meetings())) == 18
    assert all(len({offices[name] for name in table}) == 2 for table in event.meetings())
    assert event.prizes() == {"Office": ["A"]}
