from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import CommandError
from django.utils import translation

from accounts.models import Club
from core.database import DatabaseCommand
from tournaments.archive import services
from tournaments.models import Tournament


class Command(DatabaseCommand):
    help = "Saves what is public of a tournament or a club, as a site that needs no server."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="a new .zip, or for a tournament as one page .html")
        which = parser.add_mutually_exclusive_group(required=True)
        which.add_argument("--tournament", metavar="SLUG")
        which.add_argument("--club", metavar="SLUG")
        parser.add_argument("--language", choices=dict(settings.LANGUAGES), default=settings.LANGUAGE_CODE)

    def handle(self, *args: Any, **options: Any) -> None:
        file: Path = options["file"]
        endings = (".zip",) if options["club"] else (".zip", ".html")
        if file.suffix not in endings:
            raise CommandError(f"The file's name has to end in {' or '.join(endings)}.")
        if file.exists():
            raise CommandError(f"{file} exists already. Choose another name.")
        with translation.override(options["language"]):
            archive = _archive(options["club"], options["tournament"], file.suffix)
        try:
            file.write_bytes(archive.content)
        except OSError as error:
            raise CommandError(f"{file} could not be written: {error.strerror}.") from error


def _archive(club: str | None, tournament: str | None, ending: str) -> services.Archive:
    try:
        if club:
            return services.club_site(Club.objects.get(slug=club))
        save = services.tournament_site if ending == ".zip" else services.tournament_page
        return save(Tournament.objects.get(slug=tournament))
    except (Club.DoesNotExist, Tournament.DoesNotExist) as error:
        raise CommandError(f"There is no {'club' if club else 'tournament'} {club or tournament}.") from error
