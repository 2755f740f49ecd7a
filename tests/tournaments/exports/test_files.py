import csv
import io
from decimal import Decimal
from urllib.parse import unquote

import pytest
from openpyxl import load_workbook

from tournaments.exports import Table, csv_bytes, download, xlsx_bytes

FORMULAS = ["=1+1", "+86", "-2", "@x", '=HYPERLINK("a")']
LOOKALIKES = ["007", "2025", "1e5", "3-4", "1/2", "12:30", "50%", "3月5日", "May 5", "TRUE", "#N/A", "(5)"]
PLAIN = ["张三", "1队", "May", 'a,"b"', "Ann Lee", "007 队"]


def table_of(*values):
    return Table("名单", ["姓名"], [[value] for value in values])


def csv_cells(*values):
    rows = list(csv.reader(io.StringIO(csv_bytes(table_of(*values)).decode("utf-8-sig"))))
    return [row[0] for row in rows[1:]]


def xlsx_cells(*values):
    sheet = load_workbook(io.BytesIO(xlsx_bytes([table_of(*values)]))).active
    return [(cell.value, cell.data_type) for cell in sheet["A"][1:]]


def test_csv_starts_with_a_byte_order_mark():
    assert csv_bytes(table_of("张三")) == "\ufeff姓名\r\n张三\r\n".encode()


def test_csv_marks_only_the_text_that_would_not_stay_text():
    assert csv_cells(*FORMULAS) == [f"'{name}" for name in FORMULAS]
    assert csv_cells(*LOOKALIKES) == [f'="{name}"' for name in LOOKALIKES]
    assert csv_cells(*PLAIN) == PLAIN
    assert csv_cells("\t=1+1", " @x") == ["'=1+1", "'@x"]


def test_xlsx_keeps_every_name_as_text():
    names = FORMULAS + LOOKALIKES + PLAIN
    assert xlsx_cells(*names) == [(name, "s") for name in names]


def test_numbers_stay_numbers():
    numbers = (7, Decimal("1.50"), Decimal(-1), Decimal("20.00"))
    assert csv_cells(*numbers) == ["7", "1.5", "-1", "20"]
    assert xlsx_cells(*numbers) == [(7, "n"), (1.5, "n"), (-1, "n"), (20, "n")]


@pytest.mark.parametrize("character", ["\x00", "\x0b", "\x1b", "\r\n", "\ud800", "\uffff"], ids=ascii)
def test_a_control_character_becomes_a_space(character):
    assert xlsx_cells(f"a{character}b") == [("a b", "s")]
    assert csv_cells(f"a{character}b") == ["a b"]


def test_the_file_name_is_safe_in_a_header():
    header = download([table_of()], '迎春杯 "A/B"\r\n排名', "csv")["Content-Disposition"]
    assert header.isascii()
    assert unquote(header) == "attachment; filename*=utf-8''迎春杯 _A_B_ 排名.csv"
