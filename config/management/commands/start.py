import socket
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.core.management import CommandError, CommandParser

from config.management.commands import serve
from config.owner.views.getting_in import opening_path
from config.server import address, desktop, running
from config.server.web import listen
from core.database import prepare_database
from core.datadir import ensure_writable

_EVERY_NETWORK = "0.0.0.0"
_PORTS_TRIED = 20
_BROWSER_SECONDS = 10


class Command(serve.Command):
    help = "Serves the hall's network and opens the browser. Run again, it only opens the browser."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--port", type=int, help="the port to try first; by default the last one, or 8000"
        )
        parser.add_argument("--demo", action="store_true", help="add a tournament that bots are playing")

    def handle(self, *args: Any, **options: Any) -> None:
        ensure_writable(settings.DATA_DIR)
        if server := running.current():
            _show(server)
            return
        print("Starting, please wait. / 正在启动，请稍候。")
        desktop.keep_running()
        port = options["port"]
        if port is None:
            # Printed cards hold the port.
            port = last.port if (last := running.last()) else serve.DEFAULT_PORT
        super().handle(host=_EVERY_NETWORK, port=port, demo=options["demo"], web_only=False)

    def listen(self, host: str, port: int) -> socket.socket:
        if not 0 <= port <= 65535:
            raise CommandError(f"A port is a number up to 65535, unlike {port}.\n端口号不能超过 65535。")
        for candidate in (*range(port, port + _PORTS_TRIED), 0):
            with suppress(CommandError):
                # Windows and macOS would let us share the port with a program that has it on loopback.
                listen("127.0.0.1", candidate).close()
                listener = listen(host, candidate)
                if candidate != port:
                    used = listener.getsockname()[1]
                    print(f"Port {port} is taken, so {used} is used. / 端口 {port} 已被占用，改用 {used}。")
                return listener
        return listen(host, port)  # For its error.

    def on_ready(self, host: str, port: int) -> None:
        desktop.open_browser(_opening_url(host, port))


def _show(server: running.Server) -> None:
    if server.release != running.this_release():
        raise CommandError(
            f"Another copy of Guandan is running on this data: {server.release}. "
            "To use this one, close that one's window and start again.\n"
            "另一份掼蛋程序（可能是旧版本）正在运行。要改用这一份，请先关闭它的窗口，再重新启动。"
        )
    print("Guandan is already running. / 掼蛋程序已在运行。")
    if address.is_loopback(server.host):
        print("It lets no phones in: stop it, and start again. / 它不允许手机访问：请先停止它，再重新启动。")
    # Waits, if the server is still making or upgrading the database.
    prepare_database()
    desktop.open_browser(_opening_url(server.host, server.port)).join(_BROWSER_SECONDS)


def _opening_url(host: str, port: int) -> str:
    return (settings.PUBLIC_URL or address.own_url(host, port)) + opening_path()
