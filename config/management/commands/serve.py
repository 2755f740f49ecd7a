import socket
from contextlib import ExitStack, suppress
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import connection

from config.owner import hall
from config.server import running
from config.server.banner import print_banner
from config.server.embedded_celery import celery_in_threads
from config.server.lost_key import settle_secret_key
from config.server.web import listen, sending_heartbeats, serve_until_stopped
from config.timekeeping import keep_time
from core.damage import damage_report
from core.database import prepare_database, server_lock
from games.services import outages
from tournaments.demo import ensure_demo

DEFAULT_PORT = 8000


class Command(BaseCommand):
    help = "Runs the whole product: pages, sockets, Celery workers and beat."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--host", default="127.0.0.1", help="the address to listen on; for a hall, use `start`"
        )
        parser.add_argument("--port", type=int, default=DEFAULT_PORT)
        parser.add_argument("--demo", action="store_true", help="add a tournament that bots are playing")
        parser.add_argument("--web-only", action="store_true", help="leave Celery to other processes")

    def handle(self, *args: Any, host: str, port: int, demo: bool, web_only: bool, **options: Any) -> None:
        if web_only and not settings.REDIS_URL:
            raise CommandError("--web-only needs REDIS_URL, by which it reaches the other processes.")
        with ExitStack() as stack:
            stack.enter_context(server_lock())
            listener = stack.enter_context(self.listen(host, port))
            port = listener.getsockname()[1]
            if not web_only:
                stack.enter_context(running.announced(host, port))
            prepare_database()
            if damage := damage_report():
                # It starts all the same, so that the results since the last backup can be read.
                self.stderr.write(damage)
                settings.DATABASE_IS_DAMAGED = True
            settle_secret_key()
            keep_time()
            outages.start_up(alone=not web_only)
            if demo:
                ensure_demo()
            hall.note_listener(host, port)
            print_banner(host, port, hall_urls=hall.urls(), demo=demo)
            self.on_ready(host, port)
            connection.close()
            stack.enter_context(sending_heartbeats())
            if not web_only:
                stack.enter_context(celery_in_threads())
            with suppress(KeyboardInterrupt):
                serve_until_stopped(listener)

    def listen(self, host: str, port: int) -> socket.socket:
        return listen(host, port)

    def on_ready(self, host: str, port: int) -> None:
        """A request that is made from now on waits for its answer."""
