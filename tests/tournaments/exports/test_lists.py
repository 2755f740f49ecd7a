import io
import json
from decimal import Decimal

import pytest
from django.core.management import call_command
from django.utils import translation

from accounts.actors import SYSTEM
from tests.support.tournaments import make_tournament, play_round
from tournaments import exports
from tournaments.formats.presets import FIVE_HANDS
from tournaments.services.entries import NewEntry, add_entries

WHOLE = exports.Names(masked=False)
MAKERS = (exports.entries_table, exports.results_table, exports.standings_table, exports.cross_table_table)
PLAYERS = [
    "=1+1",
    "张三",
    "007",
    "2025",
    "@x",
    "Ann Lee",
    "欧阳娜娜",
    "+86",
    "王和平",
    "李四",
    "赵五",
    "钱六",
]


@pytest.fixture(autouse=True)
def _in_english():
    with translation.override("en"):
        yield


def test_results_have_each_sides_level_and_points(club):
    tournament = make_tournament(club, 3)
    play_round(tournament)
    assert exports.results_table(tournament, WHOLE).rows == [
        [1, 1, 1, "赵建国 / 钱秀英", "K", 2, 18, 2, "孙志强 / 李桂兰", 8, 0, 8, "Played"],
        [1, None, 3, "周卫东 / 吴淑珍", "", Decimal("1.5"), 17, "", "", None, None, None, "Bye"],
    ]


def test_results_have_hand_points_where_those_decide(club):
    tournament = make_tournament(club, 2, scoring=FIVE_HANDS.to_json())
    play_round(tournament)
    (row,) = exports.results_table(tournament, WHOLE).rows
    assert (row[4], row[9]) == (11, 2)


def test_standings_and_the_cross_table(club):
    tournament = make_tournament(club, 3)
    play_round(tournament)
    standings = exports.standings_table(tournament, WHOLE)
    assert standings.headings[4:7] == ["Match points", "Level points", "Wins"]
    assert standings.rows[0] == [1, 1, "赵建国 / 钱秀英", "宿城区", 2, 18, 1, 5, 0, ""]
    assert [row[3:6] for row in exports.cross_table_table(tournament, WHOLE).rows] == [
        [2, 2, 18],
        ["Bye", Decimal("1.5"), 17],
        [1, 0, 8],
    ]


@pytest.mark.parametrize("make", MAKERS)
@pytest.mark.slow
def test_a_masked_name_is_in_no_masked_table(club, players, make):
    players[0].is_masked = True
    players[0].save()
    tournament = make_tournament(club, 2, people=players)
    tournament.entries.filter(number=1).update(name="陈东队")
    play_round(tournament)
    assert "陈东" in str(make(tournament, WHOLE).rows)
    assert "陈东" not in str(make(tournament, exports.Names(masked=True)).rows)


@pytest.mark.slow
@pytest.mark.parametrize("language", ["en", "zh-hans", "zh-hant"])
@pytest.mark.parametrize(("format", "size"), [("swiss", 2), ("individual", 1), ("team", 4)])
def test_an_exported_entry_list_imports_again(club, tmp_path, language, format, size):
    tournament = make_tournament(club, 0, format=format)
    lineups = [PLAYERS[start : start + size] for start in range(0, len(PLAYERS), size)]
    listed = [{"name": "", "players": players, "club": "宿城区"} for players in lineups]
    listed[0] |= {"name": "=队", "seed": 1}
    listed[1] |= {"name": "2025", "club": ""}
    add_entries(tournament, [NewEntry(**entry) for entry in listed], by=SYSTEM)
    if format == "individual":
        listed = [entry | {"name": ""} for entry in listed]
    with translation.override(language):
        tables = [make(tournament, WHOLE) for make in MAKERS]
    for name, content in (("a.csv", exports.csv_bytes(tables[0])), ("a.xlsx", exports.xlsx_bytes(tables))):
        (tmp_path / name).write_bytes(content)
        output = io.StringIO()
        call_command("import_roster", str(tmp_path / name), "--dry-run", stdout=output)
        assert json.loads(output.getvalue())["entries"] == listed
