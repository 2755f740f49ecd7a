from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError

from core.database import DatabaseCommand
from games.replay import site_keys
from games.replay.files import BadFile, read_whole
from games.replay.trust import clean_fingerprint, fingerprint_of, read_key_list


class Command(DatabaseCommand):
    help = "Lists the keys that sign this site's match records, or changes them."

    def add_arguments(self, parser: ArgumentParser) -> None:
        change = parser.add_mutually_exclusive_group()
        change.add_argument("--new", action="store_true", help="sign with a new key; the old one stays known")
        change.add_argument("--revoke", metavar="FINGERPRINT", help="stop trusting a key that has leaked")
        change.add_argument(
            "--recognise",
            metavar="FILE",
            type=Path,
            help="take a saved list of keys as this site's earlier ones",
        )

    def handle(
        self, *args: Any, new: bool, revoke: str | None, recognise: Path | None, **options: Any
    ) -> None:
        if new:
            site_keys.replace_key()
        elif revoke is not None:
            try:
                site_keys.revoke_key(clean_fingerprint(revoke))
            except ValueError as error:
                raise CommandError(f"--revoke: {error}") from None
        elif recognise:
            try:
                with recognise.open("rb") as source:
                    site_keys.recognise_keys(read_key_list(read_whole(source)))
            except OSError as error:
                raise CommandError(f"cannot read {recognise}: {error.strerror}") from None
            except BadFile as fault:
                raise CommandError(f"{recognise}: {fault}") from None
        for key, status in site_keys.published_keys().items():
            self.stdout.write(f"{fingerprint_of(key)}  {status}")
        # Fails if the current key cannot sign, and brings the folder's copy up to date.
        site_keys.private_key()
