"""What `serve` prints at start-up, in both languages because the reader's is not known."""

import io
import sys

import segno
from django.conf import settings

from accounts.setup import first_run_path
from config.server import address

_WHITE_ON_BLACK, _PLAIN = "\x1b[97;40m", "\x1b[0m"


def print_banner(host: str, port: int, *, hall_urls: list[str], demo: bool) -> None:
    here = settings.PUBLIC_URL or address.own_url(host, port)
    lines = [f"Guandan is at / 网址: {here}/"]
    if demo:
        lines.append(f"The demo / 演示比赛: {here}/t/demo/")
    if not settings.PUBLIC_URL:
        lines += _for_phones(host, hall_urls)
    lines.append(f"Data folder / 数据文件夹: {settings.DATA_DIR}")
    lines.append("Keep this window open; Ctrl-C stops the server. / 请勿关闭此窗口；按 Ctrl-C 停止。")
    if path := first_run_path():
        lines += ["", "Create the first organiser (works once) / 创建首位组织者（仅一次有效）:", here + path]
    # The QR code comes first: in a short window it would push the text out of sight.
    if hall_urls:
        _draw_qr_code(f"{settings.PUBLIC_URL or hall_urls[0]}/")
    print("\n".join(lines))


def _for_phones(host: str, hall_urls: list[str]) -> list[str]:
    if address.is_loopback(host):
        return ["To let phones in, use / 如需手机访问，请改用: guandan start (make start)"]
    if not hall_urls:
        return [
            "No network was found. Join the hall's Wi-Fi; the owner's page then shows the address.",
            "未找到网络。连接赛场的 Wi-Fi 后，“网络与备份”页面会显示手机访问的网址。",
        ]
    first, *others = hall_urls
    lines = [f"Phones on the same Wi-Fi / 连接同一 Wi-Fi 的手机请访问: {first}/"]
    if others:
        lines.append(f"If that does not open, try / 如果打不开，请试: {'  '.join(others)}")
    return lines


def _draw_qr_code(url: str) -> None:
    code = segno.make(url, micro=False)
    if sys.stdout.isatty() and (sys.platform == "win32" or sys.stdout.encoding != "utf-8"):
        # Drawn with coloured spaces, since Chinese consoles draw some block characters double width.
        code.terminal(border=1)
        return
    drawing = io.StringIO()
    code.terminal(drawing, border=2, compact=True)
    # On a light terminal the code would be inverted, which some scanners cannot read.
    start, end = (_WHITE_ON_BLACK, _PLAIN) if sys.stdout.isatty() else ("", "")
    print("\n".join(start + row + end for row in drawing.getvalue().splitlines()))
