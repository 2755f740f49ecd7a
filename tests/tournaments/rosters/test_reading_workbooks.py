import io
import json
import random
import tracemalloc
import zipfile
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command
from openpyxl import Workbook

from core.errors import Refused
from tests.support.shared_data import shared_file
from tournaments.rosters.reading import Choices, read_roster

EXPECTED = [("飞鹰队", ["林涛", "何秀英"], "水务局"), ("007", ["高峰", "罗敏"], "水务局")]
PLAIN = [["队名", "队员", "单位"], ["飞鹰队", "林涛 何秀英", "水务局"], ["007", "高峰 罗敏", "水务局"]]
OLD_WORKBOOK = Path(__file__).with_name("merged.xls")


def workbook(rows, *merges):
    book = Workbook()
    for row in rows:
        book.active.append(row)
    for merge in merges:
        book.active.merge_cells(merge)
    return book


def saved(book):
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def entries(data, **choices):
    roster = read_roster(data, Choices(**choices)).roster
    assert roster.problems == []
    return [(entry.name, entry.players, entry.club) for entry in roster.entries]


def test_merged_cells_and_a_number_shown_with_zeros():
    rows = [
        ["秋季赛报名表"],
        ["单位", "队名", "姓名"],
        ["水务局", "飞鹰队", "林涛"],
        [None, None, "何秀英"],
        [None, 7, "高峰"],
        [None, None, "罗敏"],
        ["请于周五前交回本表"],
    ]
    book = workbook(rows, "A1:C1", "A3:A6", "B3:B4", "B5:B6", "A7:C7")
    book.active["B5"].number_format = "000"
    assert entries(saved(book)) == EXPECTED


def test_the_same_in_an_old_workbook():
    assert entries(OLD_WORKBOOK.read_bytes()) == EXPECTED


def test_a_header_of_two_rows():
    rows = [
        ["队名", "领队", None, "队员1", None, "队员2", None, "单位"],
        [None, "姓名", "电话", "姓名", "性别", "姓名", "性别"],
        ["飞鹰队", "周平", 13800000000, "林涛", "男", "何秀英", "女", "水务局"],
        ["007", "周平", 13800000000, "高峰", "男", "罗敏", "女", "水务局"],
    ]
    assert entries(saved(workbook(rows, "A1:A2", "B1:C1", "D1:E1", "F1:G1", "H1:H2"))) == EXPECTED


def test_the_sheet_with_the_list_is_found_and_another_can_be_chosen():
    book = workbook([["填表说明"], ["每队两人"]])
    for name, rows in {"旧": PLAIN[:2], "名单": PLAIN, "候补": [PLAIN[0], PLAIN[2]]}.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book["旧"].sheet_state = "hidden"
    assert entries(saved(book)) == EXPECTED
    assert "候补" in read_roster(saved(book)).roster.warnings[0].text
    assert entries(saved(book), sheet="候补") == EXPECTED[1:]


def test_a_cell_in_the_far_corner_costs_nothing():
    book = workbook(PLAIN)
    book.active["XFD1048576"] = "x"
    data = saved(book)
    tracemalloc.start()
    found = entries(data)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert found == EXPECTED
    assert peak < 5_000_000


def test_a_workbook_that_unpacks_to_too_much():
    file = io.BytesIO(saved(workbook(PLAIN)))
    with zipfile.ZipFile(file, "a", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/media/padding", bytes(50 * 1024 * 1024))
    with pytest.raises(Refused, match="50 MB"):
        read_roster(file.getvalue())


def test_too_many_rows():
    with pytest.raises(Refused, match="10,000"):
        read_roster(saved(workbook([[1]] * 10_001)))


@pytest.mark.parametrize("kind", ["xlsx", "xls"])
def test_a_damaged_workbook_is_refused(kind):
    whole = saved(workbook(PLAIN)) if kind == "xlsx" else OLD_WORKBOOK.read_bytes()
    for data in (whole[:700], whole[:8] + random.Random(1).randbytes(3000)):
        with pytest.raises(Refused, match="damaged"):
            read_roster(data)


def test_the_reference_examples(capsys):
    expected = json.loads(shared_file("rosters/expected.json").read_text(encoding="utf-8"))
    for name, listed in expected.items():
        call_command("import_roster", str(shared_file(f"rosters/{name}")), "--dry-run")
        assert json.loads(capsys.readouterr().out)["entries"] == listed, name


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        (None, [], "Cannot read"),
        ("1. 林涛 何秀英\n2. 高峰", [], "Row 2: “高峰” has no partner"),
        ("林涛 何秀英", ["--column", "B=boss"], "write a letter"),
        ("林涛 何秀英", ["--header-row", "9"], "Row 9 is empty"),
    ],
)
def test_the_command_names_the_cause(tmp_path, text, options, cause):
    path = tmp_path / "list.txt"
    if text:
        path.write_text(text, encoding="utf-8")
    with pytest.raises(CommandError, match=cause):
        call_command("import_roster", str(path), "--dry-run", *options)


def test_the_lists_that_clubs_typed(capsys):
    expected = json.loads(shared_file("typed-rosters/expected.json").read_text(encoding="utf-8"))
    for name, case in expected.items():
        path = shared_file(f"typed-rosters/{name}")
        call_command("import_roster", str(path), "--dry-run", "--kind", case["kind"])
        assert json.loads(capsys.readouterr().out)["entries"] == case["entries"], name
