"""A draw made on paper, typed as people type."""

import random

import pytest

from accounts.actors import SYSTEM
from tests.support.tournaments import entry_numbered, make_tournament, play_round, refused
from tournaments.selectors.pairings import pairings_of
from tournaments.services.attendance import withdraw
from tournaments.services.entries import update_entry
from tournaments.services.paper import LONGEST_TEXT, Misread, deal_as_written, draw_as_written, written_draw

PEOPLE = ["张三", "李四", "王五", "赵六", "张三丰", "Ann Lee", "张伟", "钱七", "张伟", "孙八"]


@pytest.fixture
def five(club):
    tournament = make_tournament(club, 5, people=PEOPLE)
    update_entry(entry_numbered(tournament, 2), by=SYSTEM, name="对对胡1队")
    return tournament


def seating(round):
    return [
        (pairing.table, *(entry.number for side in pairing.sides for entry in side))
        for pairing in pairings_of(round)
    ]


def mistakes_in(tournament, text, write=draw_as_written, *arguments):
    rounds = tournament.rounds.count()
    with pytest.raises(Misread) as caught:
        write(tournament, *arguments, text, by=SYSTEM)
    assert tournament.rounds.count() == rounds
    return {mistake.line.number: mistake.problem for mistake in caught.value.mistakes}


@pytest.mark.slow
def test_every_way_of_writing_a_draw_gives_the_same_tables(five):
    round = None
    for text in [
        "1: 3 1\n2: 4 2\nBye: 5",
        "２：４，２\r\n\r\n１：３　１\r\n轮空：５",
        "第一台 3号对1号\n第2桌：4号 对 2号\n5号轮空",
        "台号\t东西方\t南北方\n1\t3\t1\n2\t4\t2\n3\t5\t轮空",
        "1\t3\t张三丰/Ann Lee\t1\t张三/李四\n2\t4\t张伟/钱七\t2\t王五/赵六",
        "3 vs 1\n4-2",
        "1、张三丰对张三\n2、钱七对对对胡1队",
        "Table 1 ann  lee v. 张 三\nTable 2: 张伟 钱七 VS 王五赵六",
        "1. ③①\n2) 4\u200b 2",
    ]:
        round = draw_as_written(five, text, by=SYSTEM, replacing=round)
        assert seating(round) == [(1, 3, 1), (2, 4, 2), (None, 5)], text


def test_each_mistake_is_named_by_its_line(five):
    withdraw(entry_numbered(five, 5), by=SYSTEM)
    lines = {
        "1: 1 9": "No entry has the number 9.",
        "2: 张三峰 2": "“张三峰” is not the name of an entry or a player.",
        "3: 1": "and this line names 1.",
        "4: 1 2": None,
        "4: 3 4": "Table 4 is also on line 4.",
        "6: 2 4": "is already on line 4.",
        "0: 1 2": "Tables are numbered from 1 to 9999.",
        "1 2": "Give a table's number on every line, or on none.",
        "1 2 轮空": "Write the byes like this",
        "7: 1 对 2 对 3": "“对” does not belong here.",
        "Bye: 5": "does not play in this round.",
        "8: 1 " + "9" * 5000: "No entry has the number 999",
    }
    found = mistakes_in(five, "\n".join(lines))
    assert sorted(found) == [number for number, problem in enumerate(lines.values(), 1) if problem]
    for number, problem in enumerate(lines.values(), 1):
        assert (problem or "") in found.get(number, "")


def test_a_name_that_two_entries_have_is_never_guessed(five):
    assert "fits several entries (4, 5)" in mistakes_in(five, "张伟 对 李四")[1]
    assert seating(draw_as_written(five, "5 张伟 对 李四", by=SYSTEM))[0] == (1, 5, 1)


def test_a_line_that_lacks_its_opponent_is_not_read_as_two_entries(five):
    assert list(mistakes_in(five, "1 3 4\n2 5")) == [2]


def test_nothing_and_too_much_are_refused(five):
    with refused("empty"):
        draw_as_written(five, " \n", by=SYSTEM)
    with refused("too_long"):
        draw_as_written(five, "1" * (LONGEST_TEXT + 1), by=SYSTEM)


@pytest.mark.parametrize(
    "stage",
    [
        {"system": "swiss"},
        {"system": "swiss", "draw": "lot", "in_advance": True},
        {"system": "round_robin"},
        {"system": "round_robin", "groups": 2},
        {"system": "knockout"},
        {"system": "knockout", "draw": "lot"},
        {"system": "double_knockout"},
        {"system": "individual"},
    ],
    ids=str,
)
@pytest.mark.slow
def test_every_system_takes_a_part_or_the_whole_and_writes_it_back(club, stage):
    tournament, size = make_tournament(club, 8, plan=[stage]), 4 if stage["system"] == "individual" else 2
    numbers = random.Random(1).sample(range(1, 9), 8)
    tables = [(table, *numbers[start : start + size]) for table, start in enumerate(range(0, 8, size), 1)]
    lines = [f"{table}: {' '.join(map(str, entries))}" for table, *entries in tables]
    round = draw_as_written(tournament, lines[1], by=SYSTEM)
    assert (seating(round)[1], len(seating(round))) == (tables[1], len(tables))
    round = draw_as_written(tournament, "\n".join(lines), by=SYSTEM, replacing=round)
    assert seating(round) == tables
    assert written_draw(round).splitlines() == lines


def test_teams_number_their_meetings(club):
    round = draw_as_written(make_tournament(club, 4, format="team", team_size=2), "2: 3 1", by=SYSTEM)
    assert seating(round)[2:] == [(3, 3, 1), (4, 3, 1)]
    assert written_draw(round) == "2: 3 1"


@pytest.mark.slow
def test_a_table_that_the_bracket_lacks_is_named_and_a_rematch_asks(club):
    knockout, swiss = make_tournament(club, 8, format="knockout"), make_tournament(club, 4)
    play_round(knockout)
    assert "not a match of the bracket" in mistakes_in(knockout, "\n1: 1 2")[2]
    assert list(mistakes_in(knockout, "1: 1 8\n2: 7 2")) == [1, 2]
    play_round(swiss)
    with refused("repeat") as caught:
        draw_as_written(swiss, "2 3", by=SYSTEM)
    assert str(caught.value).startswith("Line 1: ")
    assert seating(draw_as_written(swiss, "2 3", by=SYSTEM, allow_repeats=True))[0] == (1, 2, 3)


def test_groups_are_typed_by_letter_number_or_order(club):
    tournament = make_tournament(club, 4, people=PEOPLE, plan=[{"system": "round_robin", "groups": 2}])
    ids = [entry.pk for entry in tournament.entries.all()]
    for text in ("A: 1 3\nB: 2 4", "Ｂ组：王五、4\nA组 1号 张三丰", "第1组 1 3\nGroup B: 2,4", "1 3\n2 4"):
        deal_as_written(tournament, 1, text, by=SYSTEM)
        assert tournament.stages.get().hand_groups == [ids[::2], ids[1::2]], text
    assert list(mistakes_in(tournament, "A: 1 2\nC: 3\nB: 2\n4", deal_as_written, 1)) == [2, 3, 4]
