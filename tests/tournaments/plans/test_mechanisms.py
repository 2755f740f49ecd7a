"""What a plan can say, beyond what the twelve real events use."""

import pytest

from tests.support.events import all_meetings, numbered
from tournaments.formats.presets import PRESETS

pytestmark = pytest.mark.slow


@pytest.mark.parametrize(
    ("stage", "tables"),
    [
        ({"system": "swiss"}, ["P7 P2", "P1 P3"]),
        ({"system": "swiss", "groups": 2}, ["P7 P2", "P1 P3"]),
        ({"system": "round_robin"}, ["P7 P2", "P1 P3"]),
        ({"system": "knockout"}, ["P7 P2", "P1 P3"]),
        ({"system": "knockout", "draw": "lot"}, ["P7 P2", "P1 P3"]),
        ({"system": "double_knockout"}, ["P7 P2", "P1 P3"]),
        ({"system": "club_match"}, ["P7 P2", "P1 P4"]),
        ({"system": "individual"}, ["P7 P2 P1 P3"]),
    ],
    ids=str,
)
def test_part_of_a_round_is_drawn_on_paper_in_every_system(new_event, stage, tables):
    entries = [(name, {"club": "AB"[number % 2]}) for number, name in enumerate(numbered(8))]
    event = new_event(entries, players=1 if stage["system"] == "individual" else 2, plan=[stage])
    event.start(*tables)
    matches = event.round["matches"]
    assert [" ".join(event.sides(match)) for match in matches[: len(tables)]] == tables
    assert sorted(name for match in matches for name in event.sides(match)) == numbered(8)


def test_a_paper_draw_with_a_mistake_is_refused(new_event):
    event = new_event(numbered(6), plan=[{"system": "swiss", "rounds": 3}])
    assert event.refusal("rounds/", tables=event.on_paper("P1 P2", "P2 P3")) == "repeated_entry"
    assert event.refusal("rounds/", tables=[[]]) == "invalid"
    event.play("P1 P2 5 3")
    assert event.refusal("rounds/", tables=event.on_paper("P2 P1")) == "repeat"


def test_a_tournament_with_no_date_of_its_own_takes_its_first_rounds(new_event):
    event = new_event(numbered(2), plan=[{"system": "swiss", "dates": ["2027-03-07", "2027-03-14"]}])
    assert event.get("")["date"] == "2027-03-07"


def test_each_pair_of_one_club_meets_each_of_the_other(new_event):
    entries = [(f"{club}{number}", {"club": club}) for club in "AB" for number in (1, 2, 3)]
    event = new_event(entries, plan=[{"system": "club_match"}])
    event.play_out()
    assert sorted(map(sorted, event.meetings())) == [[f"A{a}", f"B{b}"] for a in "123" for b in "123"]


def test_two_divisions_share_a_hall_and_each_has_its_own_system(new_event):
    entries = [(name, {"division": name[0]}) for name in (*numbered(4, "M"), *numbered(4, "W"))]
    plan = [{"system": "round_robin", "division": "M"}, {"system": "knockout", "division": "W"}]
    event = new_event(entries, plan=plan)
    event.play_out()
    assert [[match["table"] for match in round["matches"]] for round in event.rounds] == [
        [1, 2, 3, 4],
        [1, 2, 3],
        [1, 2],
    ]
    assert {table for table in event.meetings() if min(table) < "W"} == all_meetings(numbered(4, "M"))


def test_qualifiers_carry_a_share_of_their_points_rounded_half_up(new_event):
    final = {"system": "round_robin", "takes": {"stage": 1, "places": [1, 2], "carry": 0.3325}}
    event = new_event(numbered(4), plan=[{"system": "round_robin"}, final])
    for _ in range(3):
        event.play()
    event.play("P2 P1 5 3")
    # 6 points carry 1.995, and 4 carry 1.33.
    assert [(name, row["match_points"]) for name, row in event.standings().items()][:2] == [
        ("P2", 3.33),
        ("P1", 2),
    ]


def test_an_entry_brings_points_from_elsewhere(new_event):
    event = new_event(["A", ("B", {"carried_match_points": 2.5})], plan=[{"system": "round_robin"}])
    event.play("A B 5 3")
    assert [(name, row["match_points"]) for name, row in event.standings().items()] == [("B", 2.5), ("A", 2)]


def test_a_pair_is_held_at_its_table(new_event):
    event = new_event([*numbered(7), ("Held", {"fixed_table": 3})], plan=[{"system": "swiss", "rounds": 3}])
    event.play_out()
    assert [["Held" in table for table in event.tables(round)].index(True) for round in event.rounds] == [
        2
    ] * 3


@pytest.mark.parametrize(("replace", "finalists"), [(True, {"P1", "P3", "P4"}), (False, {"P1", "P3"})])
def test_a_qualifier_that_withdraws_is_replaced_or_not(new_event, replace, finalists):
    plan = [{"system": "round_robin"}, {"system": "round_robin", "takes": {"stage": 1, "places": [1, 3]}}]
    event = new_event(numbered(4), plan=plan, scoring={"replace_qualifiers": replace})
    for _ in range(3):
        event.play()
    event.post(f"entries/{event.ids['P2']}/withdraw/")
    event.play_out()
    assert set(event.meetings()[6:]) == all_meetings(finalists)


@pytest.mark.parametrize(("rounds_played", "points"), [(1, 8), (3, 10)])
def test_a_round_robin_strikes_out_a_leaver_that_played_under_half(new_event, rounds_played, points):
    event = new_event(numbered(6), plan=[{"system": "round_robin"}], scoring={"strike_out_leavers": True})
    for _ in range(rounds_played):
        event.play()
    event.post(f"entries/{event.ids['P6']}/withdraw/")
    event.play_out()
    assert event.standings()["P1"]["match_points"] == points


@pytest.mark.parametrize(
    ("missed", "status"), [((1, 3), "active"), ((1, 2), "removed"), ((1, 3, 5), "removed")]
)
def test_the_national_book_removes_a_team_for_two_forfeits_in_a_row_or_three(new_event, missed, status):
    event = new_event(
        numbered(8), plan=[{"system": "round_robin"}], scoring=PRESETS["national_teams"].to_json()
    )
    for number in range(1, max(missed) + 1):
        event.start()
        if number in missed:
            (other,) = set(event.sides(event.match_of("P8"))) - {"P8"}
            event.enter(other, outcome="forfeit", won="winner")
        event.finish_round()
    assert event.standings()["P8"]["entry"]["status"] == status


def test_the_jiangsu_book_prefers_early_wins_and_leaves_round_one_out(new_event):
    event = new_event(
        list("XYABCD"), plan=[{"system": "swiss", "rounds": 3}], scoring=PRESETS["jiangsu"].to_json()
    )
    event.play("X A 5 3", "Y B 3 5")
    event.play("X B 5 3", "Y C 5 3")
    event.play("X C 3 5", "Y D 5 3")
    rows = event.standings()
    assert [rows[name]["tiebreaks"]["progressive_without_first"] for name in "XY"] == [8, 6]


def test_the_world_book_counts_head_to_head_among_all_who_are_level(new_event):
    event = new_event(list("ABCD"), plan=[{"system": "round_robin"}], scoring=PRESETS["world"].to_json())
    event.play("A B 5 3", "C D 3 5")
    event.play("A C 5 5", "B D A 2")
    event.play("A D 3 5", "B C 5 5")
    rows = event.standings()
    assert {name: row["tiebreaks"]["head_to_head_all"] for name, row in rows.items()} == {
        "D": None,
        "A": 2,
        "B": 0,
        "C": None,
    }
    assert list(rows) == list("DABC")
