from typing import Any

from django.conf import settings
from django.core.management import CommandParser

from accounts.one_time import RESCUE_MINUTES, issue_rescue
from core.database import DatabaseCommand


class Command(DatabaseCommand):
    help = "Prints a one-time link that signs in someone who is locked out, and lets them set a password."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("username")
        parser.add_argument(
            "--address", help="where the site is; by default GUANDAN_PUBLIC_URL, or http://127.0.0.1:8000"
        )

    def handle(self, *args: Any, username: str, address: str | None, **options: Any) -> None:
        # A terminal in another encoding hands over bytes that no database can look up.
        link = issue_rescue(username.encode(errors="replace").decode())
        site = address or settings.PUBLIC_URL or "http://127.0.0.1:8000"
        self.stdout.write(site.rstrip("/") + link.path)
        self.stderr.write(f"It works once, within {RESCUE_MINUTES} minutes.", style_func=str)
