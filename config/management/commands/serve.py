from contextlib import suppress
from typing import Any

from django.core.management import CommandParser
from django.db import connection

from config.database import DatabaseCommand
from config.server.embedded_celery import celery_in_threads
from config.server.web import listen, serve_until_stopped


class Command(DatabaseCommand):
    help = "Runs the whole product: pages, sockets, Celery workers and beat."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets the hall's phones in")
        parser.add_argument("--port", type=int, default=8000)

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        with listen(host, port) as listener:
            address = f"http://{host}:{listener.getsockname()[1]}"
            self.stdout.write(f"Guandan is at {address}/")
            connection.close()
            with celery_in_threads(), suppress(KeyboardInterrupt):
                serve_until_stopped(listener)
