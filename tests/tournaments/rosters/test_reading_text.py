import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.errors import Refused
from tournaments.rosters.reading import ENCODINGS, Choices, Kind, read_roster

A, B, C = ["林涛", "何秀英"], ["高峰", "罗敏"], ["郑伟", "梁红"]
FULL = [("飞鹰队", A, "湖滨社区"), ("007", B, "水务局")]
TABLE = "队名,队员1,队员2,单位\n飞鹰队,林涛,何秀英,湖滨社区\n007,高峰,罗敏,水务局\n"


def read(text, **choices):
    return read_roster(text if isinstance(text, bytes) else text.encode(), Choices(**choices)).roster


def entries(text, **choices):
    roster = read(text, **choices)
    assert roster.problems == []
    return [(entry.name, entry.players, entry.club) for entry in roster.entries]


def players(text, **choices):
    return [names for _name, names, _club in entries(text, **choices)]


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "gb18030"]
)
def test_encodings(encoding):
    assert entries(TABLE.encode(encoding)) == FULL
    named = read_roster(TABLE.encode(encoding)).encoding
    assert named in ENCODINGS
    assert entries(TABLE.encode(encoding), encoding=named) == FULL


@pytest.mark.parametrize(
    ("names", "encoding"),
    [
        (["陳志明", "林淑芬"], "big5"),
        (["王大同", "李小文"], "big5"),
        (["陳志明", "林淑芬"], "gb18030"),
        (["周喆", "刘䶮"], "gb18030"),
        (["高峰", "罗敏"], "utf-16-le"),
        (["高峰", "罗敏"], "utf-16-be"),
        (["José Núñez", "Jürgen Müller"], "cp1252"),
        (["José Núñez", "Jürgen Müller"], "utf-8"),
        (["Nguyễn Văn An", "Trần Thị Hà"], "utf-8"),
        (["Иван Петров", "Анна Ким"], "utf-8"),
        (["김민수", "이서연"], "utf-8"),
        (["Ann Lee", "Bo Chan"], "utf-16-le"),
    ],
)
def test_the_encoding_of_a_single_line(names, encoding):
    assert players("/".join(names).encode(encoding)) == [names]


@pytest.mark.slow
@pytest.mark.parametrize("encoding", ["gb18030", "big5"])
def test_short_lists_of_unusual_names_are_read_right_or_get_a_note(encoding):
    lots = random.Random(1)

    def name():
        given = lots.sample("之山川木禾米舟竹言其松果星泉笑茂", 2)
        return lots.choice("王李林周徐朱胡郭何高宋唐") + "".join(given)

    for size in [1, 2, 3, 8] * 50:
        pairs = [[name(), name()] for _ in range(size)]
        roster = read("\n".join(map(",".join, pairs)).encode(encoding))
        if [entry.players for entry in roster.entries] != pairs:
            assert size <= 2
            assert "If the names look wrong" in roster.warnings[0].text


def test_the_encoding_can_be_chosen_for_bytes_that_are_also_valid_utf8():
    assert players("钱叶/谢毛".encode("gb18030"), encoding="gb18030") == [["钱叶", "谢毛"]]


def test_a_damaged_byte_is_refused_and_its_row_named_once_the_encoding_is_chosen():
    data = TABLE.encode().replace("峰".encode(), b"\xe5\xb3")
    with pytest.raises(Refused, match="choose its encoding"):
        read(data)
    with pytest.raises(Refused, match="Row 3 is not valid UTF-8"):
        read(data, encoding="utf-8")


@pytest.mark.parametrize("separator", [";", "\t", "|", "，", "；", ", ", " ", "   ", "、"])
def test_separators(separator):
    assert entries(TABLE.replace(",", separator)) == FULL


@pytest.mark.parametrize(
    "text",
    [
        "sep=^\r\n" + TABLE.replace(",", "^"),
        "秋季赛报名表,,,\n领队:,周平,电话,13800000000\n\n"
        + TABLE
        + ",,,\n合计,2,,\n注：请准时到场\n填表人：周平",
        TABLE.replace("\n", "\r"),
        TABLE.replace("队名,队员1,队员2,单位", "隊伍名稱,選手一,選手二,所屬單位"),
        TABLE.replace("队名,队员1,队员2,单位", "TEAM_NAME,Player A,PLAYER B,Organisation"),
        TABLE.replace("队名,队员1,队员2,单位", "name,player1,player2,club"),
        TABLE.replace("队名,队员1,队员2,单位", "*队名,姓名（必填）,搭档姓名,工作单位"),
        TABLE.replace("队名,队员1,队员2,单位", "队名,队员,,单位"),
        TABLE.replace("队名,队员1,队员2,单位\n", ""),
        TABLE.replace("\n007", "\n队名,队员1,队员2,单位\n007"),
        TABLE.replace("林涛", "林　涛").replace("罗敏", "罗  敏").replace("何秀英", "何 秀 英"),
        TABLE.replace("林涛", "\u200b林涛(队长)\xa0").replace("007", '"=""007"""'),
        "序号,队名,姓名,性别,手机,单位\n1,飞鹰队,林涛,男,13800000001,湖滨社区\n,,何秀英,女,,\n"
        "2,007,高峰,男,,水务局\n,,罗敏,女,,",
        "队名,姓名,单位\n飞鹰队,林涛,湖滨社区\n007,高峰,水务局\n飞鹰队,何秀英,湖滨社区\n007,罗敏,水务局",
        "1,飞鹰队,林涛,男,何秀英,女,13800000001,湖滨社区\n2,007,高峰,男,罗敏,女,13800000002,水务局",
        '队名,队员,单位\n飞鹰队,"林涛\n何秀英",湖滨社区\n007,"高峰,罗敏",水务局',
        "序号 队名 队员1 队员2 单位\n1 飞鹰队 林 涛 何秀英 湖滨社区\n2 007 高 峰 罗 敏 水务局",
        "| 队名 | 队员 | 单位 |\n|---|---|---|\n| 飞鹰队 | 林涛 何秀英 | 湖滨社区 |\n"
        "| 007 | 高峰 罗敏 | 水务局 |",
    ],
)
def test_tables(text):
    assert entries(text) == FULL


@pytest.mark.parametrize(
    ("cell", "names"),
    [
        *[
            (f"林涛{mark}何秀英", A)
            for mark in ["、", "/", "／", "+", "&", "-", "—", " ", "，", "和", " 和 ", "；"]
        ],
        ("高 峰 罗 敏", B),
        ("林 涛  何秀英", A),
        ("欧阳 修 王和平", ["欧阳修", "王和平"]),
        ("林涛13800000001 何秀英(女)", A),
        ("张伟（大） 张伟（小）", ["张伟（大）", "张伟（小）"]),
        ("Mary-Jane O'Neil & Li Na", ["Mary-Jane O'Neil", "Li Na"]),
        ("Ann Lee and Bo Chan", ["Ann Lee", "Bo Chan"]),
        ("Ann Lee 林涛", ["Ann Lee", "林涛"]),
        ("买买提·艾力、007", ["买买提·艾力", "007"]),
    ],
)
def test_two_names_in_a_cell(cell, names):
    assert players(f"队名\t队员\n甲队\t{cell}") == [names]


def test_a_column_for_each_player_keeps_names_whole():
    text = 'team,player 1,player 2\n2025.0,"Lee, Ann",007\nTotal Recall,=1+1,Bo Chan'
    assert entries(text) == [("2025", ["Lee, Ann", "007"], ""), ("Total Recall", ["=1+1", "Bo Chan"], "")]


def test_first_and_last_names_are_one_person():
    assert players("First name,Last name\nAnn,Lee\n涛,林") == [["Ann Lee"], ["林涛"]]


@pytest.mark.parametrize(
    "numbers",
    ["1. |2. |3. ", "1、|2、|3、", "1|2|3", "1 |2 |3 ", "(1)|（2）|3）", "①|②|③", "1️⃣|2️⃣|3️⃣", "一、|二、|三、",
     "第1组：|第二组 |3号 ", "１．|２．|３．", "- |- |- ", "No.1 |#2 |3-", "1，|2，|3，", "||"],
)  # fmt: skip
def test_numbering_styles(numbers):
    lines = [number + " ".join(pair) for number, pair in zip(numbers.split("|"), (A, B, C), strict=True)]
    assert entries("#接龙\n周日掼蛋报名\n时间：12月6日 14:00\n\n" + "\n".join(lines)) == [
        ("", p, "") for p in (A, B, C)
    ]


def test_a_chain_with_remarks():
    roster = read(
        "#接龙\n1. 地点：活动室\n例 张三 李四\n\n1. 林涛 何秀英 已缴费🌹\n"
        "2. 飞鹰队：高峰，罗敏（晚到十分钟） 1号种子\n"
        "3. 郑伟+梁红 水务局 13800000003 下午才能到\n4.\n5.\n请大家准时参加，谢谢"
    )
    assert roster.problems == []
    assert [(e.name, e.players, e.club, e.seed) for e in roster.entries] == [
        ("", A, "", None),
        ("飞鹰队", B, "", 1),
        ("", C, "水务局", None),
    ]
    assert [warning.row for warning in roster.warnings] == [2, 3, 6, 7, 10]


def test_a_chain_copied_as_one_line():
    assert players("周日报名 1.林涛 何秀英 2.高峰 罗敏 3.郑伟 梁红") == [A, B, C]


def test_individuals_may_share_a_name():
    roster = read("姓名\n林涛\n高 峰\n林涛")
    assert [entry.players for entry in roster.entries] == [["林涛"], ["高峰"], ["林涛"]]
    assert [str(w) for w in roster.warnings] == [
        "Row 4: “林涛” is also in row 2. They are taken to be different people."
    ]


def test_a_pair_listed_twice_is_one_entry():
    assert entries(TABLE + "飞鹰队,何秀英,林涛,湖滨社区") == FULL


def test_two_pairs_may_share_a_team_name():
    assert players("队名,队员\n甲队,林涛/何秀英\n甲队,高峰/罗敏\n乙队,郑伟/梁红") == [A, B, C]


@pytest.mark.parametrize(
    "text",
    [
        "队名,队员1,队员2\n甲队,林涛,何秀英\n甲队,高峰,罗敏\n乙队,郑伟,梁红\n乙队,唐军,韩梅",
        "队名,姓名\n甲队,林涛\n,何秀英\n,高峰\n,罗敏\n乙队,郑伟\n,梁红\n,唐军\n,韩梅",
        "队名,领队,第一对,第二对\n甲队,周平,林涛/何秀英,高峰/罗敏\n乙队,周平,郑伟/梁红,唐军/韩梅",
        "1. 甲队：林涛 何秀英 高峰 罗敏\n2. 乙队：郑伟 梁红 唐军 韩梅",
    ],
)
@pytest.mark.parametrize("kind", [None, Kind.TEAM])
def test_teams(text, kind):
    assert entries(text, kind=kind) == [("甲队", A + B, ""), ("乙队", [*C, "唐军", "韩梅"], "")]


def test_the_kind_decides_what_a_row_of_one_name_is():
    text = "单位,姓名\n水务局,林涛\n水务局,何秀英\n电信局,高峰\n电信局,罗敏"
    assert players(text, kind=Kind.PAIR) == [A, B]
    assert len(players(text, kind=Kind.INDIVIDUAL)) == 4
    assert players("林涛\n何秀英\n高峰\n罗敏", kind=Kind.PAIR, pair_up=True) == [A, B]
    assert players("组号,姓名\n1,林涛\n1,何秀英\n2,高峰\n2,罗敏") == [A, B]


def test_seeds():
    roster = read("种子,队员\n2,林涛/何秀英\n,高峰/罗敏\n1号种子,郑伟/梁红")
    assert [entry.seed for entry in roster.entries] == [2, None, 1]


@pytest.mark.parametrize(
    ("text", "row", "cause"),
    [
        (TABLE + "丙队,郑伟,,", 4, "no partner"),
        (TABLE + "丙队,郑伟,梁红 唐军,", 4, "there are 3"),
        (TABLE + "丙队,郑伟,#REF!,", 4, "spreadsheet error"),
        (TABLE + "丙,队,郑伟,梁红,水务局", 4, "do not line up"),
        (TABLE + "丙" * 61 + ",郑伟,梁红,", 4, "longer than 60"),
        ("1. 林涛 何秀英\n2. 高峰罗敏\n3. 郑伟 梁红", 2, "no partner"),
        ("1. 林涛 何秀英\n2. 唐军 高峰 罗敏\n3. 郑伟 梁红", 2, "there are 3"),
        ("种子,队员\n1,林涛/何秀英\n1,高峰/罗敏", 3, "already given in row 2"),
        ("种子,队员\n是,林涛/何秀英", 2, "not a whole number"),
        ("队名,姓名\n甲队,林涛\n甲队,何秀英\n乙队,高峰", 4, "no partner"),
    ],
)
def test_what_is_ambiguous_names_its_row_and_can_be_skipped(text, row, cause):
    (problem,) = read(text).problems
    assert problem.row == row
    assert cause in problem.text
    assert all(other.row is None for other in read(text, skipped_rows=frozenset({row})).problems)


def test_columns_can_be_reassigned():
    assert entries(TABLE, roles={0: "club", 3: "ignore"}) == [("", A, "飞鹰队"), ("", B, "007")]


@pytest.mark.parametrize(
    ("data", "code"),
    [
        (b" \n\n", "empty"),
        (b"x" * (5 * 1024 * 1024 + 1), "too_large"),
        (b"a,b\n" * 10_001, "too_many_rows"),
        (b"Ann\n" * 10_001, "too_many_rows"),
        (b"\x89PNG\r\n\x1a\n" + random.Random(1).randbytes(500), "encoding"),
        (b"<html><table><tr><td>Ann</td></tr></table>", "unreadable"),
        (b'team,players\n"A,Ann/Bo\nB,Cy/Di\nC,Ed/Flo\n', "unreadable"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals(data, code):
    with pytest.raises(Refused) as refusal:
        read(data)
    assert refusal.value.code == code


PIECES = [
    *',;\t\n\n\n "()/-:1①#=\0',
    "1.",
    "林涛",
    "何",
    "甲队",
    "队名",
    "姓名",
    "队员1",
    "种子",
    "合计",
    "Ann",
    "sep=",
]


@pytest.mark.slow
@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=30), st.sampled_from([None, *Kind]))
def test_any_text_gives_entries_or_a_message(pieces, kind):
    try:
        roster = read("".join(pieces), kind=kind)
    except Refused:
        return
    assert roster.entries or roster.problems
    assert all(name.strip() for entry in roster.entries for name in entry.players)


def test_players_come_in_the_order_of_their_labels():
    assert players("队员二,队员一\n何秀英,林涛") == [A]


def test_one_named_pair_does_not_swallow_the_unnamed_ones():
    assert players("队名,队员1,队员2\n甲队,林涛,何秀英\n,高峰,罗敏\n,郑伟,梁红") == [A, B, C]


def test_a_team_name_that_starts_like_numbering():
    assert [name for name, *_ in entries("88 Stars\t林涛\t何秀英\n甲队\t高峰\t罗敏")] == ["88 Stars", "甲队"]


def test_a_code_fence_is_no_player():
    assert players("```\n姓名,单位\n林涛,水务局\n```") == [["林涛"]]


def test_a_header_in_unknown_words_is_no_entry():
    assert players("甲方,乙方\n林涛,何秀英\n高峰,罗敏") == [A, B]


def test_substitutes_are_not_dropped_in_silence():
    (warning,) = read("队员1,队员2,替补\n林涛,何秀英,高峰").warnings
    assert "The reserve “高峰” is left out" in warning.text


def test_two_clubs_may_each_have_a_first_team():
    text = "单位,队名,姓名\n水务局,一队,林涛\n水务局,一队,何秀英\n电信局,一队,高峰\n电信局,一队,罗敏"
    assert entries(text) == [("一队", A, "水务局"), ("一队", B, "电信局")]


def test_a_last_column_with_no_label_is_no_stray_separator():
    assert players("队员1,队员2,单位,\n林涛,何秀英,水务局,已缴费\n高峰,罗敏,水务局,") == [A, B]


@pytest.mark.parametrize(
    "text",
    [
        "代表队,选手\n工会,林涛、何秀英\n工会,高峰、罗敏\n工会,郑伟、梁红\n",
        "序号,队伍,姓名\n1,工会,林涛\n1,工会,何秀英\n2,工会,高峰\n2,工会,罗敏\n3,工会,郑伟\n3,工会,梁红\n",
    ],
)
def test_a_team_that_sends_several_pairs_is_their_club(text):
    assert entries(text, kind=Kind.PAIR) == [("", pair, "工会") for pair in (A, B, C)]


def test_shared_team_names_stay_names_by_chance_or_by_choice():
    text = "队名,选手\n飞鹰队,林涛、何秀英\n飞鹰队,高峰、罗敏\n{},郑伟、梁红\n"
    assert entries(text.format("猛虎队"), kind=Kind.PAIR)[0] == ("飞鹰队", A, "")
    assert entries(text.format("飞鹰队"), kind=Kind.PAIR, roles={0: "name"})[0] == ("飞鹰队", A, "")
