import io
import re
import sys

import pytest
import segno

from config.server.banner import print_banner

HALL = ["http://192.168.1.20:8000", "http://192.168.137.1:8000"]


class Terminal(io.TextIOWrapper):
    def isatty(self):
        return True


@pytest.fixture
def printed(db, monkeypatch):
    def printed(host, hall_urls, encoding="utf-8"):
        terminal = Terminal(io.BytesIO(), encoding)
        with monkeypatch.context() as patch:
            patch.setattr(sys, "stdout", terminal)
            print_banner(host, 8000, hall_urls=hall_urls, demo=False)
        terminal.seek(0)
        return terminal.read()

    return printed


def dark_modules(border):
    return [list(map(bool, row)) for row in segno.make(f"{HALL[0]}/", micro=False).matrix_iter(border=border)]


def test_the_code_is_dark_on_light_in_any_window_and_the_text_follows(printed):
    text = printed("0.0.0.0", HALL)
    lines = re.findall(r"\x1b\[97;40m(.+)\x1b\[0m", text)
    drawn = [[block not in light for block in line] for line in lines for light in ("█▀", "█▄")]
    assert drawn[:-1] == dark_modules(border=2)
    assert f"手机请访问: {HALL[0]}/\nIf that does not open, try / 如果打不开，请试: {HALL[1]}\n" in text
    assert text.splitlines()[-1].startswith("http://127.0.0.1:8000/setup/")


def test_a_gbk_console_gets_a_code_of_spaces(printed):
    lines = printed("0.0.0.0", HALL, "gbk").partition("Guandan is at / 网址")[0].splitlines()
    runs = [re.findall(r"\x1b\[(7|49)m( +)", line) for line in lines]
    drawn = [[colour == "49" for colour, spaces in row for _ in spaces[::2]] for row in runs]
    assert drawn == dark_modules(border=1)


@pytest.mark.parametrize(("host", "advice"), [("127.0.0.1", "guandan start"), ("0.0.0.0", "未找到网络")])
def test_it_says_why_no_phone_can_get_in(printed, host, advice):
    assert advice in printed(host, [])
