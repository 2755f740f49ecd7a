import json
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import transaction
from django.utils import translation

from accounts.actors import SYSTEM
from accounts.models import Club
from core.database import prepare_database
from core.errors import Refused
from tournaments.members.reading import read_members
from tournaments.members.services import import_members
from tournaments.rosters.reading import ENCODINGS, MAX_BYTES

_HINT = "\nMend the list, or say who a row is with --who ROW=KEY."


class Command(BaseCommand):
    help = "Adds and updates a club's members from a list (xlsx, xls, CSV or text), and prints them as JSON."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file")
        parser.add_argument("--club", metavar="SLUG")
        parser.add_argument("--dry-run", action="store_true", help="store nothing")
        parser.add_argument("--encoding", default="", choices=ENCODINGS)
        parser.add_argument(
            "--who", action="append", default=[], metavar="ROW=KEY", help="which member a row is, or new"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        if not (options["club"] or options["dry_run"]):
            raise CommandError("Give --club SLUG to import the list, or --dry-run to see how it is read.")
        try:
            with Path(options["file"]).open("rb") as file:
                data = file.read(MAX_BYTES + 1)
        except OSError as error:
            raise CommandError(f"Cannot read {options['file']}: {error.strerror}") from error
        with translation.override("en"):
            try:
                listed = read_members(data, options["encoding"])
                if listed.problems:
                    raise CommandError("\n".join(map(str, listed.problems)))
                report = {
                    "members": [{"name": member.name, **member.details} for member in listed.members],
                    "warnings": list(map(str, listed.warnings)),
                } | (_into_club(data, options) if options["club"] else {})
            except Refused as refusal:
                raise CommandError(f"{refusal}{_HINT if refusal.code == 'ambiguous' else ''}") from refusal
        self.stdout.write(json.dumps(report, ensure_ascii=False))


def _into_club(data: bytes, options: dict[str, Any]) -> dict[str, Any]:
    prepare_database()
    club = Club.objects.filter(slug=options["club"]).first()
    if club is None:
        raise CommandError(f"There is no club with the short name {options['club']}.")
    answers = dict(answer.partition("=")[::2] for answer in options["who"])
    with transaction.atomic():
        plan = import_members(club, data, answers, options["encoding"], by=SYSTEM)
        transaction.set_rollback(options["dry_run"])
    return {"new": len(plan.new), "changed": len(plan.changed), "warnings": list(map(str, plan.warnings))}
