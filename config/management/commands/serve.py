from contextlib import ExitStack, suppress
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import connection

from config.server import address
from config.server.banner import print_banner
from config.server.embedded_celery import celery_in_threads
from config.server.lost_key import settle_secret_key
from config.server.web import listen, sending_heartbeats, serve_until_stopped
from config.timekeeping import keep_time
from core.damage import damage_report
from core.database import prepare_database, server_lock
from games.services import outages
from tournaments.demo import ensure_demo


class Command(BaseCommand):
    help = "Runs the whole product: pages, sockets, Celery workers and beat."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets the hall's phones in")
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--demo", action="store_true", help="add a tournament that bots are playing")
        parser.add_argument("--web-only", action="store_true", help="leave Celery to other processes")

    def handle(self, *args: Any, host: str, port: int, demo: bool, web_only: bool, **options: Any) -> None:
        if web_only and not settings.REDIS_URL:
            raise CommandError("--web-only needs REDIS_URL, by which it reaches the other processes.")
        with ExitStack() as stack:
            stack.enter_context(server_lock())
            listener = stack.enter_context(listen(host, port))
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
            port = listener.getsockname()[1]
            hall_urls = address.network_urls(host, port)
            settings.LAN_URL = hall_urls[0] if hall_urls else ""
            print_banner(host, port, hall_urls=hall_urls, demo=demo)
            connection.close()
            stack.enter_context(sending_heartbeats())
            if not web_only:
                stack.enter_context(celery_in_threads())
            with suppress(KeyboardInterrupt):
                serve_until_stopped(listener)
