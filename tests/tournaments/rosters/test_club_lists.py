"""Lists as clubs write them, and the promise that nothing in one goes missing unseen."""

import io
import re
import zipfile
from pathlib import Path

import pytest
from openpyxl.styles import Font

from tests.tournaments.rosters.test_reading_workbooks import saved, workbook
from tournaments.rosters.reading import Choices, Kind, read_roster

CASES = Path(__file__).with_name("club_lists.txt").read_text(encoding="utf-8").split("\n=== ")[1:]
WORD = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
A, B = ["林涛", "何秀英"], ["高峰", "罗敏"]


def document(body):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("word/document.xml", f'<document xmlns="{WORD}"><body>{body}</body></document>')
    return file.getvalue()


def word_paragraphs(text):
    return "".join(f"<p><r><t>{line}</t></r></p>" for line in text.split("⏎"))


def word_row(line):
    cells = (
        f'<tc><tcPr><gridSpan val="{cell.count(">") + 1}"/>{"<vMerge/>" * (cell == "^")}</tcPr>'
        f"{word_paragraphs(cell.strip('^>'))}</tc>"
        for cell in line.split("|")
    )
    return f"<tbl><tr>{''.join(cells)}</tr></tbl>"


def read(case):
    head, *lines = case.rstrip("\n").split("\n")
    form, kind, *merges = head.split()
    lines = [line for line in lines if not line.startswith("--> ")]
    if form == "xlsx":
        rows = [[cell.replace("⏎", "\n") or None for cell in line.split("|")] for line in lines]
        data = saved(workbook(rows, *merges))
    elif form == "docx":
        body = "".join(word_row(line) if "|" in line else word_paragraphs(line) for line in lines)
        data = document(body.replace("</tbl><tbl>", ""))
    else:
        data = "\n".join(lines).encode()
    return read_roster(data, Choices(kind=Kind(kind)))


@pytest.mark.slow
@pytest.mark.parametrize("case", CASES, ids=range(len(CASES)))
def test_a_list_is_read_and_all_of_it_is_accounted_for(case):
    reading = read(case)
    roster = reading.roster
    assert roster.problems == []
    found = [f"{entry.name}|{' '.join(entry.players)}|{entry.club}" for entry in roster.entries]
    assert found == re.findall("^--> (.*)", case, re.M)
    noted = {note.row for note in roster.warnings}
    assert {entry.row for entry in roster.listed if entry not in roster.entries} <= noted
    for row, shown in zip(reading.sheet.rows, reading.source, strict=True):
        written = {column: text for column, text in row.cells.items() if column not in row.inherited}
        assert {c: "".join(piece.text for piece in pieces) for c, pieces in shown.cells.items()} == written


@pytest.mark.parametrize(
    "text",
    [
        "1. 林涛 何秀英 {}\n2. 高峰 罗敏",
        "1. 林涛（{}） 何秀英\n2. 高峰 罗敏",
        "1. 林涛 何秀英\n{}\n2. 高峰 罗敏",
        "队员1,队员2,备注\n林涛,何秀英,{}\n高峰,罗敏,",
        "队员1,队员2,性别\n林涛,何秀英,{}\n高峰,罗敏,",
        "队员1,队员2,,\n林涛,何秀英,,{}\n高峰,罗敏,,",
        "序号,队员\n{},林涛/何秀英\n2,高峰/罗敏",
        "序号,队员\n1,林涛/何秀英\n2,高峰/罗敏\n{},",
    ],
)
def test_an_unknown_remark_is_marked_and_gets_a_note_wherever_it_stands(text):
    reading = read_roster(text.format("自备茶水点心").encode(), Choices(kind=Kind.PAIR))
    assert [entry.players for entry in reading.roster.entries] == [A, B]
    assert any("自备茶水点心" in note.text for note in reading.roster.warnings)
    pieces = [piece for row in reading.source for cell in row.cells.values() for piece in cell]
    assert [piece.text for piece in pieces if piece.reason] == ["自备茶水点心"]


def test_hidden_and_struck_rows_are_left_out_with_a_note():
    book = workbook([["队员1", "队员2"], A, B, ["郑伟", "梁红"]])
    book.active.row_dimensions[3].hidden = True
    book.active["A4"].font = book.active["B4"].font = Font(strike=True)
    roster = read_roster(saved(book)).roster
    assert [entry.players for entry in roster.entries] == [A]
    assert [str(note) for note in roster.warnings] == [
        "Row 3: “高峰 / 罗敏” is in a hidden row and is left out.",
        "Row 4: “郑伟 / 梁红” has withdrawn or cancelled, and is left out.",
    ]


def test_a_word_form_is_read_as_it_looks():
    body = (
        "<p><sdt><sdtContent><r><t>林</t></r><r><t>涛</t></r></sdtContent></sdt><r><t>、何秀英</t></r></p>"
        "<p><r><t>高峰、</t></r><del><r><delText>唐军</delText></r></del><ins><r><t>罗敏</t></r></ins></p>"
        "<p><r><rPr><strike/></rPr><t>郑伟、梁红</t></r></p>"
    )
    assert [entry.players for entry in read_roster(document(body)).roster.entries] == [A, B]
